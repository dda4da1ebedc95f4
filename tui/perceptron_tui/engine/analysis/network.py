"""All that it takes, besides the weights, for another run to answer as this one does."""

from fractions import Fraction

from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.settings.keys import SETTINGS, ignored_by

NETWORK_KEYS = (
    *(key for key in SETTINGS if SETTINGS[key].reshapes and key not in ("generate", "patterns")),
    *("outputs", "scale", "threshold", "tie", "band", "loss", "winner", "defaults"),
)
"""Those that decide which weights there are, how they answer, and how an answer is scored."""


def network_settings(problem: Problem) -> dict[str, object]:
    """The `NETWORK_KEYS` that it has, with each default that giving weights could change."""
    scenario = problem.scenario
    rule = problem.rule
    values = {**vars(scenario), **scenario.own} | {
        "rule": rule.name,
        "hidden": problem.shape.hidden,
        "activation": scenario.activation or problem.activation,
        "bias": scenario.bias or "none",
        "outputs": problem.outputs,
        "tie": problem.tie,
        "scale": problem.scale,
        "targets": problem.settled.targets,
        "classes": scenario.classes or None,
    }
    if "loss" in rule.options:
        values["loss"] = rule.option(scenario, "loss")
    ignored = ignored_by(type(rule))
    taken = [key for key in NETWORK_KEYS if key not in ignored]
    return {key: values[key] for key in taken if values.get(key) is not None}


def scalings(problem: Problem) -> dict[str, list[tuple[Fraction, ...]]]:
    """(centre, spread) for each scaled input, and (middle, factor, centre) for each target."""
    return {
        "input_scaling": list(problem.recipe.scaling),
        "target_scaling": list(problem.coding.scales),
    }
