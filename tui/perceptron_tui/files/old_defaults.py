"""A place that version 0.2.0 saved gets that version's defaults written in, so that its run is
the one that was left."""

from contextlib import suppress
from dataclasses import replace
from statistics import fmean

from perceptron_tui.engine.data.exact_text import significant
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.records.data_defaults import are_measured
from perceptron_tui.files.scenario.document import Document


def with_old_defaults(document: Document) -> Document:
    document = _without_defaults_for_data(document)
    if document.values.get("rule") in ("delta", "backprop"):
        with suppress(Fault):  # If its data cannot be read, opening it will say so.
            document = _with_tolerance_in_the_datas_units(_with_targets_scaled(document))
    return document


def _with(document: Document, **edits: object) -> Document:
    return replace(document, edits={**document.edits, **edits})


def _without_defaults_for_data(document: Document) -> Document:
    values = document.values
    is_small = "patterns" in values and not are_measured(values["patterns"])
    if is_small or values.get("weights", "random") != "random":
        return document
    if values.get("rule") == "backprop" and not document.has_rate_for_network:
        return _with(document, defaults="textbook")
    if values.get("rule") == "competitive" and not values.keys() & {"scale", "rate"}:
        return _with(document, scale="none")
    return document


def _with_targets_scaled(document: Document) -> Document:
    """Quantities that were out of the output's reach were scaled even in a hand exercise."""
    if not document.values.keys() >= {"weights", "rate"}:
        return document
    if document.problem.coding.kind != "numbers" or document.problem.coding.scales:
        return document
    scaled = _with(document, targets="scaled")
    return scaled if scaled.problem.coding.scales else document


def _with_tolerance_in_the_datas_units(document: Document) -> Document:
    """It was in those of the scaled targets."""
    tolerance = document.values.get("tolerance")
    if not (tolerance and document.problem.coding.scales):
        return document
    factor = fmean(document.problem.coding.squared_units)
    return _with(document, tolerance=significant(float(tolerance) * factor, digits=12))
