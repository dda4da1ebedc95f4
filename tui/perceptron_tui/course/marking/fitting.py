"""Looks for the conventions under which a table is wholly right, as a program's often is."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from perceptron_tui.course.marking.hand import TRUSTED_DIGITS
from perceptron_tui.course.marking.submission import Submission, cell_value
from perceptron_tui.course.marking.verdicts import Mark, Slip
from perceptron_tui.engine.data.exact_text import decimal_places, significant
from perceptron_tui.engine.data.patterns import Number, Value
from perceptron_tui.engine.data.scenario import GivenWeights
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.settings.keys import ignored_by
from perceptron_tui.language.digits import Digits
from perceptron_tui.render.working.columns import AFTER, BEFORE, CHANGE, GIVEN, Column, columns

Settings = dict[str, Any]
Values = list[dict[Column, Number]]
Setting = tuple[str, object]
"""A key of the scenario, and a value to try for it."""
MOST_CHANGES = 5
"""Settings that are changed at once."""
MOST_TRIALS = 150
"""Times that a table is marked again, before the search is given up."""
LEAST_RATE = Fraction(1, 10_000)
MOST_RATE = 10
"""Of those that a course uses."""
_LONGEST_RUN = 10_000
"""Steps. No table is longer, so a longer run is not followed to its end."""
_NEED_BIPOLAR = (("tie", "undecided"), ("update", "target"))
_SETTLED_BY_PROBLEM = ("tie", "update", "activation", "outputs", "rate")
"""The scenario may leave these to the rule's defaults."""


class _Lead(NamedTuple):
    """Changes that take the table further, with the problem that they make and its marking."""

    changes: Settings
    problem: Problem
    mark: Mark


def _conventions(problem: Problem) -> Iterator[Setting]:
    """Every one that books and programs differ on, the commonest first."""
    rule = problem.rule
    for tie in rule.choices["tie"]:
        yield "tie", tie
    yield "arithmetic", "float" if problem.exact else "exact"
    yield "outputs", "binary" if problem.coding.low else "bipolar"
    for update in rule.choices["update"]:
        yield "update", update
    for bias in (1, -1, "none"):
        yield "bias", bias
    yield "batch", not problem.scenario.batch
    for order in rule.choices["order"]:
        if order in ("restart", "together"):
            yield "order", order
    for activation in rule.choices["activation"]:
        yield "activation", activation
    for key, option in rule.options.items():
        for choice in option.choices:
            yield key, _flag(choice)
    yield from {"threshold": 0, "band": 0, "momentum": 0, "decay": 1}.items()


def _flag(choice: str) -> str | bool:
    return {"true": True, "false": False}.get(choice, choice)


def _likely_rates(problem: Problem, slip: Slip) -> Iterator[Value]:
    """For a wrong weight: the rate that would give it, to one figure or two; and usual ones."""
    column = slip.column
    written = cell_value(slip.written)
    if written is None or column.group not in (BEFORE, CHANGE, AFTER):
        return
    old = Fraction(slip.right.before[column.neuron][column.index])
    right_change = Fraction(slip.right.after[column.neuron][column.index]) - old
    if right_change:
        written_change = written if column.group == CHANGE else written - old
        rate = written_change / right_change * problem.rate
        if LEAST_RATE <= rate <= MOST_RATE:
            yield significant(rate, 1)
            yield significant(rate, 2)
    yield from (1, problem.rate * 2, Fraction(problem.rate) / 2)


def _starting_weights(problem: Problem, first_row: dict[Column, Number]) -> object:
    """As a scenario gives them, if the row has them all."""
    shape = problem.shape
    start = {
        (column.neuron, column.index): value
        for column, value in first_row.items()
        if column.group == BEFORE
    }
    if set(start) != set(shape.slots):
        return None
    weights = [[start.get((j, i), 0) for i in range(width)] for j, width in enumerate(shape.widths)]
    named = shape.by_name(weights)
    return named.get("", named)


def _order_of_patterns(problem: Problem, rows: Values) -> tuple[int, ...] | None:
    """If the first rows have each pattern's inputs once."""
    sample = problem.training
    if len(rows) < len(sample):
        return None
    numbers = {sample.x(i)[1:]: number for i, number in enumerate(sample.numbers)}
    order = []
    for row in rows[: len(sample)]:
        inputs = tuple(value for column, value in row.items() if column.kind == "input")
        order.append(numbers.get(inputs, 0))
    return tuple(order) if sorted(order) == list(sample.numbers) else None


def _read_off(problem: Problem, rows: Values, slip: Slip) -> Iterator[Setting]:
    """Settings that the table itself suggests, at its first wrong cell."""
    for rate in _likely_rates(problem, slip):
        yield "rate", rate
    if weights := _starting_weights(problem, rows[0]):
        yield "weights", weights
    yield "weights", "zeros"
    if slip.column.group <= GIVEN and (order := _order_of_patterns(problem, rows)):
        yield "order", order
    if places := _fewer_decimals(problem, rows):
        yield "decimals", places


def _numbers(submission: Submission) -> Values:
    return [
        {c: value for c, text in cells.items() if (value := cell_value(text)) is not None}
        for _, cells in submission.rows
    ]


def _fewer_decimals(problem: Problem, rows: Values) -> int | None:
    if not problem.rule.smooth:
        return None
    most_places = 0
    for row in rows:
        for column, value in row.items():
            if column.group > GIVEN and column.kind != "draw":
                tidy = round(Fraction(value), TRUSTED_DIGITS)
                most_places = max(most_places, decimal_places(tidy.denominator) or 0)
    return most_places if 2 <= most_places < Digits(problem).places else None


def decimals_written(problem: Problem, submission: Submission) -> int | None:
    """If a table is worked to fewer than were asked for, but at least two."""
    return _fewer_decimals(problem, _numbers(submission))


def _changed(problem: Problem, changes: Settings, steps: int) -> Run | None:
    """The run with those changes, cut off at `steps`. `None` if they make no sense."""
    scenario = problem.settled
    rule = problem.rule
    shared = {key: value for key, value in changes.items() if key not in rule.own_keys()}
    of_rule = {key: value for key, value in changes.items() if key not in shared}
    weights = shared.pop("weights", scenario.weights)
    if isinstance(weights, dict):
        weights = GivenWeights({"": weights} if problem.shape.single else weights)
    if shared.get("bias") == "none":
        shared["bias"] = 0
    if isinstance(weights, GivenWeights):
        weights = replace(weights, loose=True)
    shared["weights"] = weights
    shared["max_steps"] = min(steps, scenario.max_steps or steps)
    with suppress(Fault):
        return Run(prepare(replace(scenario, own={**scenario.own, **of_rule}, **shared)))
    return None


def _place(mark: Mark) -> tuple[float, ...]:
    """How far a table gets before its first wrong cell."""
    column = mark.slips[0].column
    step = mark.slips[0].right
    order = [entry.cell for entry in step.working]
    return step.number, column.group, order.index(column.cell) if column.cell in order else 0


def _value_in(run: Run, number: int, column: Column) -> Value | None:
    """A weight needs no working, which takes most of a step's time."""
    if column.group not in (BEFORE, AFTER) or run.problem.stores:
        return column.value(run.step(number))
    if run.reach(number) < number:
        raise IndexError(number)
    weights = run.weights_at(number if column.group == AFTER else number - 1)
    return weights[column.neuron][column.index]


def _nearer(run: Run, mark: Mark) -> bool:
    """A quick test: do these settings bring the first wrong cell nearer to what is written?"""
    slip = mark.slips[0]
    number = slip.right.number
    written = cell_value(slip.written)
    if written is None or mark.by_epoch:
        return written is not None
    try:
        old = slip.column.value(slip.right)
        new = _value_in(run, number, slip.column)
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
    """The fewest changed settings under which the table has no slip, if any are found.

    Settings are changed one at a time, and a change is built on only if the table gets further
    with it. Say that `first` has a slip in step 2, and that `tie: low` puts it off to step 5. Then
    each other change is tried on top of that one, until `{"tie": "low", "rate": 1}` leaves none.
    `mark` marks the table against another run, as far as its first slip.
    """
    problem = run.problem
    rows = _numbers(submission)
    if not rows:
        return None
    # Other settings may take longer, and a row may be a whole epoch.
    steps = min(run.finish().steps, _LONGEST_RUN) * 2 + 3 * len(rows) * problem.epoch_length
    needed = {column for column in rows[0] if column.group != CHANGE} & set(columns(problem))
    trials = 0
    queue = deque([_Lead({}, problem, first)])  # Those with the fewest changes come first.
    while queue:
        lead = queue.popleft()
        for key, changes in _one_more_change(lead, rows):
            other = _changed(problem, changes, steps)
            if not other or not (key == "decimals" or _nearer(other, lead.mark)):
                continue
            trials += 1
            if trials > MOST_TRIALS:
                return None
            if not needed <= set(columns(other.problem)):
                continue
            try:
                trial = mark(other)
            except (ArithmeticError, Fault):  # A rule of one's own may not work under them.
                continue
            if not trial.slips:
                fewest = _fewest(problem, changes, steps, mark)
                return None if _explains_nothing(problem, fewest, trial) else fewest
            if _gets_further(trial, lead.mark, key):
                queue.append(_Lead(changes, other.problem, trial))
    return None


def _one_more_change(lead: _Lead, rows: Values) -> Iterator[tuple[str, Settings]]:
    """Each setting that is worth trying next: its key, and the lead's changes with it added."""
    problem = lead.problem
    ignored = ignored_by(type(problem.rule))
    for key, value in (*_conventions(problem), *_read_off(problem, rows, lead.mark.slips[0])):
        if key in lead.changes or key in ignored or value == _value(problem, key):
            continue
        changes = lead.changes | {key: value}
        if (key, value) in _NEED_BIPOLAR and not problem.coding.low:
            changes["outputs"] = "bipolar"
        if len(changes) <= MOST_CHANGES:
            yield key, changes


def _gets_further(trial: Mark, earlier: Mark, changed_key: str) -> bool:
    if changed_key == "bias":  # One new weight can show two conventions: x0's sign, and the rate.
        return _place(trial) >= _place(earlier)
    return _place(trial) > _place(earlier)


def _explains_nothing(problem: Problem, changes: Settings, trial: Mark) -> bool:
    """Any table that stands still fits some weights or some rate."""
    stands_still = problem.rule.learns and not trial.changing
    return stands_still and ("weights" in changes or "rate" in changes)


def _value(problem: Problem, key: str) -> object:
    """That the setting has now."""
    if key in problem.rule.own_keys():
        return problem.rule.option(problem.scenario, key)
    owner = problem if key in _SETTLED_BY_PROBLEM else problem.scenario
    value = getattr(owner, key, 0)
    return "none" if key == "bias" and not value else value


def _fewest(
    problem: Problem, changes: Settings, steps: int, mark: Callable[[Run], Mark]
) -> Settings:
    """A later change may have made an earlier one needless."""
    for key in list(changes)[:-1]:
        rest = {other: value for other, value in changes.items() if other != key}
        if (run := _changed(problem, rest, steps)) and not mark(run).slips:
            changes = rest
    return changes
