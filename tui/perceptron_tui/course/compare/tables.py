"""An experiment's tables by name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import ceil
from operator import methodcaller
from statistics import fmean, median
from typing import NamedTuple

from perceptron_tui.course.compare.experiment import Comparison, Group, ScoredPocket, Trial
from perceptron_tui.engine.analysis.answers import Answers
from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.patterns import Label, Value
from perceptron_tui.engine.data.shape import MAX_WEIGHTS, Shape, Weights
from perceptron_tui.language.digits import Digits, percent
from perceptron_tui.language.words import Words
from perceptron_tui.render.tables.answers import FEW_INPUTS, input_fields, truth_field
from perceptron_tui.render.tables.choice import check_table
from perceptron_tui.render.tables.listing import Field, Listing
from perceptron_tui.render.working.formulas import Formulas

FINDINGS = ("reached", "memory", "energy", "recalled", "wins")
"""What some rules have to report, besides their scores."""
Facts = dict[str, object]


def _settings_text(group: Group) -> str:
    return " ".join(f"{key}={value}" for key, value in group.settings)


def group_name(group: Group, words: Words) -> str:
    return words.text(_settings_text(group)) or words("compare.as_given")


def mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def share_recalled(group: Group) -> float | None:
    """Of the runs, those that end on the memory that their probe was made from, if it was."""
    return mean([trial.findings.get("recalled") for trial in group.trials])


def summary(group: Group) -> Facts:
    """A run that fails early is not a quick one, and one that diverges has no scores."""
    trials = group.trials
    finished = [trial.ending for trial in trials if trial.finished]
    scored = [trial for trial in trials if trial.ending.outcome != "diverged"]
    # A run that converged has its best weights at the end. Leaving it out would bias the means.
    best: list[ScoredPocket | Trial] = []
    if any(trial.pocket for trial in scored):
        best = [trial.pocket or trial for trial in scored]
    return {
        "runs": len(trials),
        "converged": sum(trial.ending.outcome == "converged" for trial in trials),
        "diverged": len(trials) - len(scored),
        "epochs": mean([ending.epochs for ending in finished]),
        "updates": mean(group.updates),
        "wrong": mean([trial.wrong for trial in scored]),
        "error": mean([trial.error for trial in scored]),
        "control_accuracy": mean([trial.accuracy for trial in scored]),
        "control_error": mean([trial.control_error for trial in scored]),
        "median_updates": median(group.updates) if finished else None,
        "pocket_wrong": mean([weights.wrong for weights in best]),
        "pocket_control_accuracy": mean([weights.accuracy for weights in best]),
        "classified_accuracy": mean([trial.classified_accuracy for trial in scored]),
        **({"recalled": share_recalled(group)} if group.problem.stores else {}),
    }


def facts(trial: Trial) -> Facts:
    ending = trial.ending
    return {
        "seed": trial.seed,
        "outcome": ending.outcome,
        "epochs": ending.epochs,
        "steps": ending.steps,
        "updates": ending.updates,
        "wrong": trial.wrong,
        "error": trial.error,
        "control_accuracy": trial.accuracy,
        "control_error": trial.control_error,
        **{key: trial.findings[key] for key in FINDINGS if key in trial.findings},
    }


def later_facts(trial: Trial) -> Facts:
    """Those that follow the weights."""
    pocket = trial.pocket
    return {
        "pocket_wrong": pocket and pocket.wrong,
        "pocket_control_accuracy": pocket and pocket.accuracy,
        "pocket_step": pocket and pocket.step,
        "pocket_complete": pocket and pocket.complete,
        "classified_accuracy": trial.classified_accuracy,
    }


def cell(key: str, value: object, words: Words) -> str:
    if isinstance(value, Group):
        return group_name(value, words)
    if key == "outcome":
        return words(f"outcome.{value}")
    if key == "reached" and value:
        return words(f"reached.{value}")
    if key == "recalled" and isinstance(value, bool):
        return words("tables.yes" if value else "tables.no")
    if isinstance(value, dict):
        return "/".join(map(str, value.values()))
    if not isinstance(value, float):
        return str(value)
    if key.endswith("accuracy") or key == "recalled":
        return percent(value)
    return f"{value:.4g}" if key.endswith("error") else exact_text(round(value, 2))


def facts_listing(rows: Sequence[Facts], words: Words) -> Listing:
    """Of the columns that have something in them."""
    every_key = dict.fromkeys(key for row in rows for key in row)
    keys = [key for key in every_key if any(row.get(key) is not None for row in rows)]
    if "diverged" in keys and not any(row["diverged"] for row in rows):
        keys.remove("diverged")
    fields = [
        Field(
            key,
            words(f"compare.{key}"),
            methodcaller("get", key),
            show=partial(cell, key, words=words),
            write=_settings_text if key == "setting" else None,
        )
        for key in keys
    ]
    return Listing(fields, rows, left=1 if "setting" in keys else 0)


def _trials(comparison: Comparison) -> Iterator[tuple[Group, Trial]]:
    return ((group, trial) for group in comparison.groups for trial in group.trials)


def _with_weights(
    comparison: Comparison,
    words: Words,
    keys: Sequence[str],
    weights: Callable[[Trial], Mapping[str, Weights]],
) -> Listing:
    """A numbered row for each run, with the facts of `keys` and then some sets of weights.

    `weights` gives each set under the suffix of its columns' names, such as `_start`.
    """
    rows: list[Facts] = []
    weight_cells: list[dict[tuple[str, str], Value]] = []
    for number, (group, trial) in enumerate(_trials(comparison), 1):
        known = facts(trial) | later_facts(trial)
        if not trial.pocket:
            known |= {"pocket_wrong": trial.wrong, "pocket_control_accuracy": trial.accuracy}
        setting = group if group.settings else None
        rows.append({"setting": setting, "run": number, **{key: known[key] for key in keys}})
        cells = {}
        for suffix, values in weights(trial).items():
            for j, i in trial.shape.slots:
                cells[suffix, trial.shape.name(j, i)] = values[j][i]
        weight_cells.append(cells)
    listing = facts_listing(rows, words)
    fields = list(listing.fields)
    first_group = comparison.groups[0]
    digits = Digits(first_group.problem, words.ascii)
    # Runs with different networks have different weights, and each weight gets a column.
    names = dict.fromkeys(name for cells in weight_cells for _, name in cells)
    for number, suffix in enumerate(weights(first_group.trials[0]), 1):
        for name in names:
            heading = words("compare.at_start", name=name) if suffix else name
            value = methodcaller("get", (suffix, name))
            fields.append(Field(name + suffix, heading, value, digits, group=number))
    records = [row | cells for row, cells in zip(rows, weight_cells, strict=True)]
    return Listing(fields, records, left=listing.left)


class _Sample(NamedTuple):
    place: int
    row: tuple[int, ...]
    truth: Label


def classified_listing(comparison: Comparison, words: Words, most: int | None = None) -> Listing:
    """A row for each new input, and a column for the answer of each of the first `most` runs."""
    new = comparison.new
    problem = comparison.groups[0].problem
    assert new
    formulas = Formulas(problem, words)
    trials = list(_trials(comparison))

    def answers(number: int, group: Group, trial: Trial) -> Field:
        classes = group.problem.coding.classes
        digits = Digits(group.problem, words.ascii)

        def show(sample: _Sample) -> str:
            value = trial.classified[sample.place]
            if not classes:
                return digits.vector(value) if isinstance(value, tuple) else digits(value)
            if value is None:
                return words("class.none")
            return words.label(value if value in classes else None)

        return Field(
            f"run{number}",
            words("compare.run_number", number=number),
            value=lambda sample: sample,  # Its answer may be `None`, which is not a blank.
            show=show,
            write=lambda sample: trial.classified[sample.place],
            group=1,
        )

    fields = [Field("", "#", lambda sample: sample.place + 1)]
    fields += input_fields(formulas, new.unit, new.width <= FEW_INPUTS)
    if Answers(problem, new, problem.start).labelled:
        fields.append(truth_field(formulas))
    for number, (group, trial) in enumerate(trials[:most], 1):
        fields.append(answers(number, group, trial))
    notes = []
    runs = len(comparison.groups[0].trials)
    groups_shown = comparison.groups[: ceil(most / runs)] if most else comparison.groups
    for n, group in enumerate(groups_shown):
        if group.settings:
            span = {"count": runs, "first": n * runs + 1, "last": (n + 1) * runs}
            notes.append(words("compare.which", name=group_name(group, words), **span))
    if most and len(trials) > most:
        notes.append(words("compare.first_runs", shown=most, total=len(trials)))
    records = (_Sample(i, new.rows[i], new.labels[i]) for i in range(len(new)))
    return Listing(fields, records, notes)


def pocket_notes(comparison: Comparison, words: Words) -> list[str]:
    pockets = [trial.pocket for _, trial in _trials(comparison)]
    notes = []
    if None in pockets:
        notes.append(words("compare.pocket_converged"))
    if any(pocket and not pocket.complete for pocket in pockets):
        notes.append(words("compare.pocket_some"))
    return notes


def lists_weights(shape: Shape) -> bool:
    """Only a Hopfield network can have more, and a row for each run could not hold them."""
    return shape.count <= MAX_WEIGHTS


def comparison_tables(groups: Sequence[Group], classifying: bool) -> list[str]:
    """Those that these settings have."""
    names = ["summary"]
    if all(lists_weights(group.problem.shape) for group in groups):
        names.append("weights")
    if all(group.problem.rule.mistake_driven for group in groups):
        names.append("pocket")
    if classifying:
        names.append("classified")
    return names


def _start_and_end(trial: Trial) -> dict[str, Weights]:
    return {"_start": trial.start, "": trial.ending.weights}


def _best_weights(trial: Trial) -> dict[str, Weights]:
    return {"": (trial.pocket or trial.ending).weights}


def comparison_listing(comparison: Comparison, words: Words, name: str) -> Listing:
    groups = comparison.groups
    check_table(name, comparison_tables(groups, comparison.new is not None))
    if name == "summary":
        return facts_listing([{"setting": group, **summary(group)} for group in groups], words)
    if name == "classified":
        return classified_listing(comparison, words)
    if name == "weights":
        keys = ["seed", "outcome", "epochs", "updates"]
        return _with_weights(comparison, words, keys, _start_and_end)
    keys = ["seed", "pocket_step", "pocket_wrong", "pocket_control_accuracy"]
    best = _with_weights(comparison, words, keys, _best_weights)
    return Listing(best.fields, best.records, pocket_notes(comparison, words), best.left)
