"""How a run ended, and what follows from it."""

from collections.abc import Iterator
from fractions import Fraction

from perceptron_tui.engine.analysis.advice import Tried
from perceptron_tui.engine.analysis.result import Result
from perceptron_tui.engine.analysis.separability import Verdict
from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.step import Ending
from perceptron_tui.language.digits import percent
from perceptron_tui.language.words import Words
from perceptron_tui.render.repeats import repeats_text
from perceptron_tui.render.working.formulas import Formulas

_ROLES = {"converged": "good", "cycle": "bad", "limit": "note", "diverged": "bad"}


def role(result: Result) -> str:
    """Converging is good news only if it gets the patterns right."""
    ending, problem = result.ending, result.problem
    if ending.reason == "max_epochs" and problem.learner.choices["stop"] == ("limit",):
        return "note" if result.training.wrong else "good"  # It has no other way to end.
    return (
        "note"
        if ending.outcome == "converged" and result.training.wrong
        else _ROLES[ending.outcome]
    )


def brief(ending: Ending, words: Words) -> str:
    """`converged, 3 epochs, 2 updates`"""
    counts = words.count("epochs", ending.epochs), words.count("updates", ending.updates)
    return ", ".join((words(f"outcome.{ending.outcome}"), *counts))


def verdict_text(verdict: Verdict, words: Words) -> str:
    key = {True: "verdict.yes", False: "verdict.no", None: "verdict.unknown"}[verdict.separable]
    text = words("verdict.with_bias" if verdict.with_bias else key)
    limited = verdict.only_of and verdict.separable is not None
    return f"{text} {words(f'verdict.of_{verdict.only_of}')}" if limited else text


def _reason(result: Result) -> str:
    problem, ending = result.problem, result.ending
    if ending.reason == "max_epochs" and problem.stop == "limit":
        return "as_asked"
    if ending.repeats == ending.epochs:
        return "cycle_of_one"
    if ending.reason == "settled" and result.training.wrong:
        return "settled_wrong"
    if ending.reason == "tolerance" and problem.scenario.tolerance is None:
        return "learnt" if problem.coding.graded else "fitted"
    return ending.reason


def ending_text(result: Result, formulas: Formulas) -> tuple[str, str]:
    """What happened, and then what follows from it."""
    words, digits = formulas.words, formulas.digits
    problem, ending, reason = result.problem, result.ending, _reason(result)
    smooth = problem.learner.lowers_error and reason != "diverged"
    least = problem.learner.least_error(problem) if smooth else None
    what = words(
        f"ending.{reason}",
        epochs=words.count("epochs", ending.epochs),
        steps=words.count("steps", ending.steps),
        updates=words.count("updates", ending.updates),
        epoch=ending.epochs,
        step=ending.steps,
        repeats=ending.repeats,
        run=len(problem.order),
        during=digits(result.run.errors[-1]) if smooth else "",
        error=digits(result.training.error) if smooth else "",
        least="" if least is None else digits(least),
        tolerance=problem.tolerance,
        count=len(result.training.wrong),
        total=len(problem.training),
    )
    more = list(_findings(result, words))
    if least is not None and ending.reason != "settled":
        more.append(words("ending.least", error=digits(result.training.error), least=digits(least)))
    if not problem.rate and problem.learner.learns:
        more.append(words("ending.frozen"))
    if result.training.wrong and reason not in ("diverged", "settled_wrong"):
        more.append(
            words("ending.wrong", count=len(result.training.wrong), total=len(problem.training))
        )
    more += filter(None, [repeats_text(problem, words)] if result.training.wrong else [])
    if problem.coding.graded and problem.stop == "limit" and not problem.learner.learns:
        more += [words("manual.solved")] * (not result.training.wrong)
    if result.verdict and result.training.wrong and reason != "diverged":
        more.append(verdict_text(result.verdict, words))
    more += _advice(result, formulas)
    if reason != "diverged":
        more += _equations(result, formulas)
    if result.control and smooth and result.control.error < 1e15:
        errors = {"training": result.training.error, "control": result.control.error}
        more.append(words("ending.both_errors", **{k: digits(e) for k, e in errors.items()}))
    if result.control and problem.coding.graded:
        total, missed = len(result.control.sample), len(result.control.wrong)
        accuracy = percent(result.control.accuracy)
        more.append(words("ending.control", right=total - missed, total=total, accuracy=accuracy))
    return what, " ".join(more)


def _findings(result: Result, words: Words) -> Iterator[str]:
    facts = {
        key: [f"{k}: {v}" for k, v in value.items()] if isinstance(value, dict) else value
        for key, value in result.findings.items()
    }
    return (words(f"finding.{code}", **facts) for code in result.findings.get("findings", ()))


def equation_texts(result: Result, formulas: Formulas) -> list[str]:
    key = "ending.original_rounded" if result.problem.recipe.rounded_to else "ending.original"
    equations = formulas.in_original_units(result.ending.weights)
    return [formulas.words(key, equation=equation) for equation in equations]


def _equations(result: Result, formulas: Formulas) -> list[str]:
    """Only a short one goes in the ending. The full results have them all."""
    problem = result.problem
    short = problem.shape.single and len(problem.names) <= 4 and not problem.coding.graded
    return equation_texts(result, formulas) if short else []


def _advice(result: Result, formulas: Formulas) -> Iterator[str]:
    advice, words = result.advice, formulas.words
    if longer := advice.stuck or advice.slow:
        epochs = words.count("epochs", longer.epochs)
        yield words("advice.stuck", epochs=epochs, error=formulas.digits(longer.error))
    if advice.bipolar:
        yield words(f"advice.bipolar_{advice.bipolar}")
    if advice.dead:
        yield words("advice.dead", count=len(advice.dead), neurons=advice.dead)
    if advice.twins:
        yield words("advice.twins")
    for tried in advice.helps:
        yield words(
            "advice.converges" if tried.converged else "advice.improves",
            settings=words("formula.and").join(_settings(tried, words)),
            epoch=tried.epochs,
            error=formulas.digits(tried.error),
        )


def _settings(tried: Tried, words: Words) -> Iterator[str]:
    for key, value in tried.settings.items():
        text = exact_text(value) if isinstance(value, Fraction) else str(value)
        yield words("advice.setting", key=key, value=list(value) if key == "hidden" else text)
