"""How a run ended, and what follows from it."""

from collections.abc import Iterator
from fractions import Fraction

from perceptron_tui.engine.analysis.advice import Tried
from perceptron_tui.engine.analysis.repeats import clashes
from perceptron_tui.engine.analysis.result import Result
from perceptron_tui.engine.analysis.separability import Verdict
from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.settings.records.data_defaults import LEAST_FALL, patience
from perceptron_tui.engine.step import Ending
from perceptron_tui.language.digits import percent
from perceptron_tui.language.words import Words
from perceptron_tui.render.working.formulas import Formulas

_ROLES = {"converged": "good", "cycle": "bad", "limit": "note", "diverged": "bad"}
HUGE_ERROR = 1e15
"""An error this large comes of weights that blew up, and is not worth reporting."""
_MOST_REPEATS_NAMED = 4
_MOST_INPUTS_IN_EQUATION = 4


def role(result: Result) -> str:
    """The colour of the news. Converging is good only if it gets the patterns right."""
    ending = result.ending
    if ending.reason == "max_epochs" and result.problem.rule.choices["stop"] == ("limit",):
        return "note" if result.training.wrong else "good"  # It has no other way to end.
    if ending.outcome == "converged" and result.training.wrong:
        return "note"
    return _ROLES[ending.outcome]


def brief(ending: Ending, words: Words) -> str:
    """`converged, 3 epochs, 2 updates`"""
    outcome = words(f"outcome.{ending.outcome}")
    epochs = words.count("epochs", ending.epochs)
    updates = words.count("updates", ending.updates)
    return f"{outcome}, {epochs}, {updates}"


def repeats_text(problem: Problem, words: Words) -> str:
    """Says which patterns are repeated with another target. Empty if there are none."""
    sets = clashes(problem)
    if not sets:
        return ""
    named = [
        words("repeats.set", others=numbers[:-1], last=numbers[-1])
        for numbers in sets[:_MOST_REPEATS_NAMED]
    ]
    if len(sets) > _MOST_REPEATS_NAMED:
        named.append(words("repeats.more", count=len(sets) - _MOST_REPEATS_NAMED))
    return words("repeats.said", count=len(sets), sets="; ".join(named))


def verdict_text(verdict: Verdict, words: Words) -> str:
    """Says whether the classes are linearly separable."""
    key = {True: "verdict.yes", False: "verdict.no", None: "verdict.unknown"}[verdict.separable]
    text = words("verdict.with_bias" if verdict.with_bias else key)
    limited = verdict.only_of and verdict.separable is not None
    return f"{text} {words(f'verdict.of_{verdict.only_of}')}" if limited else text


def _reason(result: Result) -> str:
    """The ending's reason, made more particular where the catalogs have a message for that."""
    problem = result.problem
    ending = result.ending
    if ending.reason == "max_epochs" and problem.stop == "limit":
        return "as_asked"
    if ending.repeats == ending.epochs:
        return "cycle_of_one"
    if ending.reason == "settled" and result.training.wrong:
        return "settled_wrong"
    if (
        ending.reason == "tolerance"
        and problem.scenario.tolerance is None
        and problem.goal != "flat"
    ):
        return "learnt" if problem.coding.graded else "fitted"
    return ending.reason


def flat_facts(problem: Problem) -> dict[str, object]:
    """What it takes for the error to count as having stopped falling."""
    return {"fall": percent(LEAST_FALL), "patience": patience(problem)}


def ending_text(result: Result, formulas: Formulas, counts: bool = True) -> tuple[str, str]:
    """What happened, and then what follows from it. `counts` are of the right and wrong answers."""
    words = formulas.words
    digits = formulas.digits
    problem = result.problem
    ending = result.ending
    reason = _reason(result)
    has_error = problem.rule.lowers_error and reason != "diverged"
    least = problem.rule.least_error(problem) if has_error else None
    what = words(
        f"ending.{reason}",
        epochs=words.count("epochs", ending.epochs),
        steps=words.count("steps", ending.steps),
        updates=words.count("updates", ending.updates),
        epoch=ending.epochs,
        step=ending.steps,
        repeats=ending.repeats,
        run=len(problem.order),
        during=digits(result.run.errors[-1]) if has_error else "",
        error=digits(result.training.error) if has_error else "",
        least="" if least is None else digits(least),
        tolerance=problem.tolerance,
        **flat_facts(problem),
        count=len(result.training.wrong),
        total=len(problem.training),
    )
    more = list(_findings(result, words))
    if least is not None and ending.reason != "settled":
        more.append(words("ending.least", error=digits(result.training.error), least=digits(least)))
    if not problem.rate and problem.rule.learns:
        more.append(words("ending.frozen"))
    if counts and result.training.wrong and reason not in ("diverged", "settled_wrong"):
        wrong = len(result.training.wrong)
        more.append(words("ending.wrong", count=wrong, total=len(problem.training)))
    more += _about_mistakes(result, reason, words)
    more += _advice(result, formulas)
    if reason != "diverged":
        more += _equations(result, formulas)
    more += _about_control(result, formulas, has_error, counts)
    return what, " ".join(more)


def _about_mistakes(result: Result, reason: str, words: Words) -> Iterator[str]:
    problem = result.problem
    if not result.training.wrong:
        set_by_hand = problem.stop == "limit" and not problem.rule.learns
        if set_by_hand and problem.coding.graded:
            yield words("manual.solved")
        return
    if repeats := repeats_text(problem, words):
        yield repeats
    if result.verdict and reason != "diverged":
        yield verdict_text(result.verdict, words)


def _about_control(
    result: Result, formulas: Formulas, has_error: bool, counts: bool
) -> Iterator[str]:
    control = result.control
    if not control:
        return
    if has_error and control.error < HUGE_ERROR:
        yield formulas.words(
            "ending.both_errors",
            training=formulas.digits(result.training.error),
            control=formulas.digits(control.error),
        )
        if lowest := result.lowest_control:
            yield formulas.words(
                "ending.lowest" if lowest.every == 1 else "ending.lowest_of_some",
                epoch=lowest.epoch,
                error=formulas.digits(lowest.error),
                every=lowest.every,
            )
    if counts and result.problem.coding.graded:
        total = len(control.sample)
        right = total - len(control.wrong)
        accuracy = percent(control.accuracy)
        yield formulas.words("ending.control", right=right, total=total, accuracy=accuracy)


def _findings(result: Result, words: Words) -> Iterator[str]:
    """What the rule itself has to report, such as the memory that it recalled."""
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
    short = problem.shape.single and len(problem.names) <= _MOST_INPUTS_IN_EQUATION
    return equation_texts(result, formulas) if short and not problem.coding.graded else []


def _advice(result: Result, formulas: Formulas) -> Iterator[str]:
    advice = result.advice
    words = formulas.words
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
