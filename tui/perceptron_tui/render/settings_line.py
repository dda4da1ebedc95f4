"""A run's settings in a few words."""

from perceptron_tui.render.working.formulas import Formulas


def settings_text(formulas: Formulas) -> str:
    """The settings that a reader needs to follow the table."""
    problem, words = formulas.problem, formulas.words
    name = problem.learner.name
    parts = [
        words(f"rule.{name}") if f"rule.{name}" in words else words.text(name),
        words(
            "header.symbol" if "rate" in formulas.symbols else "header.rate",
            name=words.term("rate"),
            rate=formulas.digits.full(problem.rate),
        )
        * problem.learner.learns,
        decay_text(formulas, "header"),
        *own_settings(formulas, "{} {}"),
        words("header.frozen") * problem.learner.frozen_bias,
        formulas.decision,
    ]
    if problem.scale != "none":
        parts.append(words("header.scaled"))
    if problem.scenario.arithmetic == "float":
        parts.append(words("header.float"))
    return ", ".join(filter(None, parts))


def decay_text(formulas: Formulas, table: str) -> str:
    decay = formulas.problem.scenario.decay
    key = f"{table}.decay_t" if isinstance(decay, str) else f"{table}.decay"
    return "" if decay == 1 else formulas.words(key, decay=decay)


def own_settings(formulas: Formulas, form: str) -> list[str]:
    """Those that the learner itself declares."""
    learner, term, full = formulas.problem.learner, formulas.words.term, formulas.digits.full
    shown = (name for name in learner.settings if name not in learner.unshown)
    return [form.format(term(name), full(getattr(learner, name))) for name in shown]
