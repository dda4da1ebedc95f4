"""Looks for the conventions under which a table is wholly right, as a program's often is."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from perceptron_tui.course.marking.submission import Submission, cell_value
from perceptron_tui.course.marking.verdicts import Mark, Slip
from perceptron_tui.engine.data.exact_text import decimal_places, significant
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.scenario import GivenWeights
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.keys import ignored_by
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.language.digits import Digits
from perceptron_tui.render.working.columns import BEFORE, CHANGE, GIVEN, Column, columns

Settings = dict[str, Any]
Values = list[dict[Column, Number]]
MOST_CHANGES, MOST_TRIALS = 5, 150
LEAST_RATE, MOST_RATE = Fraction(1, 10_000), 10
"""Of those that a course uses."""


def _conventions(problem: Problem) -> Iterator[tuple[str, Any]]:
    """The commonest first."""
    learner = problem.learner
    yield from (("tie", own) for own in learner.choices["tie"])
    yield "arithmetic", "exact" if not problem.exact else "float"
    yield "outputs", "binary" if problem.coding.low else "bipolar"
    yield from (("update", own) for own in learner.choices["update"])
    yield from (("bias", own) for own in (1, -1, "none"))
    yield "batch", not problem.scenario.batch
    yield from (
        ("order", own) for own in learner.choices["order"] if own in ("restart", "together")
    )
    yield from (("activation", own) for own in learner.choices["activation"])
    for key, own in learner.options.items():
        yield from ((key, _flag(choice)) for choice in own.choices)
    yield from {"threshold": 0, "band": 0, "momentum": 0, "decay": 1}.items()


def _flag(choice: str) -> str | bool:
    return {"true": True, "false": False}.get(choice, choice)


def _read_off(problem: Problem, rows: Values, slip: Slip) -> Iterator[tuple[str, Any]]:
    """Settings that the table itself suggests, at its first wrong cell."""
    step, column, written = slip.right, slip.column, cell_value(slip.written)
    if (
        written is not None
        and column.group >= BEFORE
        and column.kind in ("before", "moved", "after")
    ):
        j, i = column.neuron, column.index
        old = Fraction(step.before[j][i]) * (column.group != CHANGE)
        if due := Fraction(step.after[j][i]) - Fraction(step.before[j][i]):
            rate = (written - old) / due * problem.rate
            yield from (
                ("rate", significant(rate, n)) for n in (1, 2) if LEAST_RATE <= rate <= MOST_RATE
            )
        yield from (("rate", own) for own in (1, problem.rate * 2, Fraction(problem.rate) / 2))
    start = {(c.neuron, c.index): value for c, value in rows[0].items() if c.group == BEFORE}
    if set(start) == set(problem.shape.slots):
        own = [[start.get((j, i), 0) for i in range(n)] for j, n in enumerate(problem.shape.widths)]
        named = problem.shape.by_name(own)
        yield "weights", named.get("", named)
    yield "weights", "zeros"
    sample = problem.training
    if column.group <= GIVEN and len(sample) <= len(rows):
        numbers = {sample.x(i)[1:]: number for i, number in enumerate(sample.numbers)}
        inputs = (tuple(v for c, v in row.items() if c.kind == "input") for row in rows)
        order = [numbers.get(x, 0) for x, _ in zip(inputs, sample.numbers, strict=False)]
        if sorted(order) == list(sample.numbers):
            yield "order", tuple(order)
    if places := _fewer_decimals(problem, rows):
        yield "decimals", places


def _numbers(submission: Submission) -> Values:
    return [
        {c: value for c, text in cells.items() if (value := cell_value(text)) is not None}
        for _, cells in submission.rows
    ]


def _fewer_decimals(problem: Problem, rows: Values) -> int | None:
    worked = (
        value
        for row in rows
        for column, value in row.items()
        if column.group > GIVEN and column.kind != "draw"
    )
    places = max(
        (decimal_places(round(Fraction(value), 12).denominator) or 0 for value in worked), default=0
    )
    return places if problem.learner.smooth and 2 <= places < Digits(problem).places else None


def decimals_written(problem: Problem, submission: Submission) -> int | None:
    """If a table is worked to fewer than were asked for, but at least two."""
    return _fewer_decimals(problem, _numbers(submission))


def _changed(problem: Problem, changes: Settings, steps: int) -> Run | None:
    """`None` if they make no sense. A run far longer than the table need not be finished."""
    scenario, learner = problem.settled, problem.learner
    shared = {key: value for key, value in changes.items() if key not in learner.own_keys()}
    own = {**scenario.own, **{key: changes[key] for key in changes.keys() - shared.keys()}}
    weights = shared.pop("weights", scenario.weights)
    if isinstance(weights, dict):
        weights = GivenWeights({"": weights} if problem.shape.single else weights)
    if shared.get("bias") == "none":
        shared["bias"] = 0
    shared["weights"] = (
        replace(weights, loose=True) if isinstance(weights, GivenWeights) else weights
    )
    shared["max_steps"] = min(steps, scenario.max_steps or steps)
    with suppress(Fault):
        return Run(prepare(replace(scenario, own=own, **shared)))
    return None


def _place(mark: Mark) -> tuple[float, ...]:
    """How far a table gets before its first wrong cell."""
    column, step = mark.slips[0].column, mark.slips[0].right
    order = [entry.cell for entry in step.working]
    return step.number, column.group, order.index(column.cell) if column.cell in order else 0


def _nearer(run: Run, mark: Mark) -> bool:
    """A quick test: do these settings bring the first wrong cell nearer to what is written?"""
    slip = mark.slips[0]
    number, written = slip.right.number, cell_value(slip.written)
    if written is None or mark.by_epoch:
        return written is not None
    try:
        old, new = (slip.column.value(step) for step in (slip.right, run.step(number)))
    except IndexError:  # The table goes on past the run's end.
        return True
    except (ArithmeticError, Fault):
        return False
    if old is None or new is None or old == new:
        return False
    return abs(Fraction(new) - written) <= abs(Fraction(old) - written)


def find_fit(
    run: Run, submission: Submission, first: Mark, mark: Callable[[Run], Mark]
) -> Settings | None:
    """A change is kept only if the table gets further with it. `mark` stops at the first slip."""
    problem = run.problem
    rows = _numbers(submission)
    if not rows:
        return None
    steps = min(run.finish().steps, 10_000) * 2 + 3 * len(rows) * problem.epoch_length
    needed = {column for column in rows[0] if column.group != CHANGE} & set(columns(problem))
    ignored, trials = ignored_by(type(problem.learner)), 0
    reached: list[tuple[Settings, Problem, Mark]] = [({}, problem, first)]
    for changes, now, found in reached:  # It grows as it is read, so the fewest come first.
        for key, value in (*_conventions(now), *_read_off(now, rows, found.slips[0])):
            if key in changes or key in ignored or value == _value(now, key):
                continue
            wider = changes | {key: value}
            if (key, value) in (("tie", "undecided"), ("update", "target")) and not now.coding.low:
                wider |= {"outputs": "bipolar"}
            other = _changed(problem, wider, steps) if len(wider) <= MOST_CHANGES else None
            if not other or not (key == "decimals" or _nearer(other, found)):
                continue
            if (trials := trials + 1) > MOST_TRIALS:
                return None
            if not needed <= set(columns(other.problem)):
                continue
            try:
                own = mark(other)
            except (ArithmeticError, Fault):  # A rule of one's own may not work under them.
                continue
            if not own.slips:
                fewest = _fewest(problem, wider, steps, mark)
                # Any table that stands still fits some weights or some rate. That explains nothing.
                idle = problem.learner.learns and not own.changing
                return None if idle and fewest.keys() & {"weights", "rate"} else fewest
            # One new weight can show two conventions: the sign of x0, and the rate.
            if _place(own) > _place(found) or (key == "bias" and _place(own) == _place(found)):
                reached.append((wider, other.problem, own))
    return None


def _value(problem: Problem, key: str) -> Any:
    if key in problem.learner.own_keys():
        return problem.learner.option(problem.scenario, key)
    owner = (
        problem if key in ("tie", "update", "activation", "outputs", "rate") else problem.scenario
    )
    value = getattr(owner, key, 0)
    return "none" if key == "bias" and not value else value


def _fewest(
    problem: Problem, changes: Settings, steps: int, mark: Callable[[Run], Mark]
) -> Settings:
    """A later change may have made an earlier one needless."""
    for key in list(changes)[:-1]:
        rest = {own: value for own, value in changes.items() if own != key}
        if (run := _changed(problem, rest, steps)) and not mark(run).slips:
            changes = rest
    return changes
