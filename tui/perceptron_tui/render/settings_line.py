"""A run's settings in a few words."""

import perceptron_tui.engine.settings.records.data_defaults as for_data
from perceptron_tui.render.working.formulas import Formulas


def settings_text(formulas: Formulas) -> str:
    """The settings that a reader needs to follow the table."""
    problem = formulas.problem
    words = formulas.words
    name = problem.rule.name
    parts = [words(f"rule.{name}") if f"rule.{name}" in words else words.text(name)]
    digits = formulas.digits
    if for_data.are_used(problem.scenario):  # Nothing else would say what was chosen.
        sizes = (problem.shape.inputs, *problem.shape.hidden, problem.shape.outputs)
        parts[0] += " " + "-".join(map(str, sizes))
    if problem.rule.learns and "rate" in formulas.symbols:
        parts.append(digits.equation(words.term("rate"), digits.given(problem.rate)))
    elif problem.rule.learns:
        parts.append(words("header.rate", rate=digits.full(problem.rate)))
    parts.append(decay_text(formulas, "header"))
    parts += [f"{setting} {value}" for setting, value in rule_settings(formulas)]
    if problem.rule.settings_after(1):
        parts.append(words("header.shrinking"))
    if problem.stores and problem.cut:
        parts.append(words("chart.threshold", value=digits.full(problem.cut)))
    if problem.rule.frozen_bias:
        parts.append(words("header.frozen"))
    parts.append(formulas.decision)
    if problem.scale != "none":
        parts.append(words("header.scaled"))
    if problem.scenario.arithmetic == "float":
        parts.append(words("header.float"))
    return ", ".join(filter(None, parts))


def decay_text(formulas: Formulas, table: str) -> str:
    """How the rate falls, if it does, in the wording of that table of the catalogs."""
    decay = formulas.problem.scenario.decay
    key = f"{table}.decay_t" if isinstance(decay, str) else f"{table}.decay"
    return "" if decay == 1 else formulas.words(key, decay=decay)


def rule_settings(formulas: Formulas) -> list[tuple[str, str]]:
    """The name and value of each setting that the rule itself declares."""
    rule = formulas.problem.rule
    return [
        (formulas.words.term(name), formulas.digits.full(rule.settings[name]))
        for name in rule.settings
        if name not in rule.unshown
    ]
