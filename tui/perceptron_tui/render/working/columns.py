"""The trace table's columns, shared by the screen, the exports and the marking."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.declarations import PATTERN, UPDATE
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.recorder import outline
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.language.digits import Digits
from perceptron_tui.render.working.formulas import Formulas

COUNTER, GIVEN, BEFORE, WORKED, CHANGE, AFTER = range(6)
"""The table's groups of columns. Those that are `WORKED` are the learner's own quantities."""
FEW_WEIGHTS = 36
"""Past this, weights that are stored once and for all are shown only as a matrix."""
_READ: dict[str, Callable[[Step, int, int], Value]] = {
    "step": lambda step, j, i: step.number,
    "epoch": lambda step, j, i: step.epoch,
    "pattern": lambda step, j, i: step.pattern,
    "mistakes": lambda step, j, i: step.mistakes,
    "rate": lambda step, j, i: step.rate,
    "input": lambda step, j, i: step.x[i],
    "target": lambda step, j, i: step.target[i],
    "before": lambda step, j, i: step.before[j][i],
    "after": lambda step, j, i: step.after[j][i],
    "moved": lambda step, j, i: step.after[j][i] - step.before[j][i],
}


@dataclass(frozen=True)
class Column:
    key: str
    """Its name in a CSV file, in every language."""
    kind: str
    group: int
    neuron: int = 0
    index: int = 0
    stage: int = PATTERN
    cell: Cell | None = None
    """Where the learner reads or writes it."""

    storing: bool = False
    """It is of a weight that no move changes."""
    names: Sequence[str] = field(default=(), compare=False)
    """Of the neurons or weights that its values are the numbers of, from 1."""

    def __hash__(self) -> int:
        return hash(self.key)

    def written(self, step: Step) -> Value | str | None:
        """As a file has it."""
        value = self.value(step)
        return (
            self.names[int(value) - 1]
            if value and value in range(1, len(self.names) + 1)
            else value
        )

    def number_of(self, name: str) -> int:
        """Of a neuron or weight that it may name, or else 0."""
        name = name.strip().casefold()
        return self.names.index(name) + 1 if name in self.names else 0

    def value(self, step: Step) -> Value | None:
        """`None` if this step did not work it out."""
        if self.group == WORKED and self.cell:
            return step.values.get(self.cell)
        if not step.pattern and (self.storing or self.kind in ("pattern", "input", "target")):
            return None
        return _READ[self.kind](step, self.neuron, self.index)

    def shown(self, step: Step, digits: Digits) -> str:
        value = self.written(step) if self.names else self.value(step)
        if value is None or isinstance(value, str):
            return value or ""
        if self.group == GIVEN or (self.group == BEFORE and step.number == 1):
            return digits.full(value)
        return digits.marked(digits.net(value)) if self.kind == "net" else digits(value)

    def heading(self, formulas: Formulas, narrow: bool = False) -> str:
        words = formulas.words
        if self.kind == "input":
            return formulas.names[self.index - 1]
        if self.group == CHANGE:
            neuron, dot, name = formulas.weight(self.index, self.neuron).rpartition(".")
            return words.signs(f"{neuron}{dot}Δ{name}")
        if self.group in (BEFORE, AFTER):
            return formulas.weight(self.index, self.neuron) + "'" * (self.group == AFTER)
        neuron, dot, _ = self.key.rpartition(".")
        short = narrow and f"narrow.{self.kind}" in words
        name = words(f"narrow.{self.kind}") if short else words.term(self.kind)
        return (
            words("term.column", neuron=neuron, name=name, number=self.neuron + 1) if dot else name
        )


def columns(problem: Problem) -> list[Column]:
    if "columns" not in problem.derived:
        problem.derived["columns"] = _columns(problem)
    return problem.derived["columns"]  # type: ignore[no-any-return]


def in_course_order(table: Sequence[Column], formulas: Formulas) -> list[Column]:
    """For people: by group, with the weights in the order of the course's notation."""
    rank = {slot: n for n, slot in enumerate(formulas.slots)} if formulas.notation else {}
    weights = (BEFORE, CHANGE, AFTER)
    return sorted(
        table, key=lambda c: (c.group, rank.get((c.neuron, c.index), 0) * (c.group in weights))
    )


def change_columns(problem: Problem) -> list[Column]:
    """Each weight's Δw, which the trace has only on request."""
    return [
        replace(c, key=c.key.replace("_new", "_change"), kind="moved", group=CHANGE)
        for c in columns(problem)
        if c.group == AFTER
    ]


def recall_columns(problem: Problem) -> list[Column]:
    """Of a rule that stores its patterns, those that its moves need."""
    written = {entry.cell.name for way in outline(problem, True) for entry in way}
    return [c for c in columns(problem) if c.kind == "step" or c.kind in written]


def matrix_column(row: int, column: int) -> Column:
    """Of weights that are stored once and for all: neuron `row`'s for neuron `column`'s state."""
    key = f"y{row + 1}.w{column + 1}_new"
    return Column(key, "after", AFTER, row, column + 1, UPDATE, None, storing=True)


def matrix_columns(problem: Problem) -> list[Column]:
    neurons = range(problem.shape.outputs)
    return [matrix_column(row, column) for row in neurons for column in neurons]


def _columns(problem: Problem) -> list[Column]:
    shape, first = problem.shape, problem.shape.first_output
    neurons = range(len(shape.neurons))
    written = {
        (entry.cell.name, (entry.cell.neuron or 0) < first)
        for way in (*outline(problem, False), *outline(problem, True))
        for entry in way
    }

    def each(name: str, group: int, stage: int, among: list[int]) -> list[Column]:
        return [
            Column(
                f"{shape.neurons[j]}.{name}" if len(among) > 1 else name,
                name,
                group,
                j,
                n,
                stage,
                Cell(name, j),
            )
            for n, j in enumerate(among)
        ]

    learner = problem.learner
    taught = list(neurons[first:]) if problem.coding.kind != "none" and learner.presenting else []
    worked = each("target", GIVEN, PATTERN, taught)
    worked += [Column("rate", "rate", GIVEN)] * (problem.scenario.decay != 1)
    stores = problem.stores
    slots = () if stores and len(shape.slots) > FEW_WEIGHTS else shape.slots
    worked += [Column(shape.name(j, i), "before", BEFORE, j, i) for j, i in slots if not stores]
    for name, own in sorted(problem.learner.quantities.items(), key=lambda item: item[1].stage):
        among = [j for j in neurons if (name, j < first) in written]
        if own.each == "neuron":
            worked += each(name, WORKED, own.stage, among)
        elif own.each == "once" and among:
            worked.append(
                Column(
                    name, name, WORKED, 0, 0, own.stage, Cell(name), False, problem.names_for(name)
                )
            )
    worked += [
        Column(f"{shape.name(j, i)}_new", "after", AFTER, j, i, UPDATE, None, stores)
        for j, i in slots
    ] * learner.learns
    if not learner.presenting:
        return [Column("step", "step", COUNTER), *worked]
    counters = [Column(kind, kind, COUNTER) for kind in ("step", "epoch", "pattern")]
    taken = {column.key for column in (*counters, *worked)}
    inputs = [
        Column(
            f"{name} (x{i})" if name.casefold() in taken else name,
            "input",
            GIVEN,
            0,
            i,
            cell=Cell("x", None, i),
        )
        for i, name in enumerate(problem.names, 1)
    ]
    return [*counters, *inputs, *worked]
