"""The trace table's columns, shared by the screen, the exports and the marking."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.declarations import PATTERN, UPDATE
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.engine.training.outline import outline
from perceptron_tui.language.digits import Digits
from perceptron_tui.render.working.formulas import Formulas

COUNTER, GIVEN, BEFORE, WORKED, CHANGE, AFTER = range(6)
"""The table's groups of columns. Those that are `WORKED` are the rule's own quantities."""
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
"""How each kind of column is read from a step, given its neuron `j` and its index `i`."""


@dataclass(frozen=True)
class Column:
    key: str
    """Its name in a CSV file, in every language."""
    kind: str
    """A key of `_READ`, or the name of one of the rule's quantities."""
    group: int
    neuron: int = 0
    index: int = 0
    stage: int = PATTERN
    cell: Cell | None = None
    """Where the rule reads or writes it."""

    storing: bool = False
    """It is of a weight that no move changes."""
    names: Sequence[str] = field(default=(), compare=False)
    """Of the neurons or weights that its values are the numbers of, from 1."""

    def __hash__(self) -> int:
        return hash(self.key)

    def written(self, step: Step) -> Value | str | None:
        """As a file has it."""
        value = self.value(step)
        if value and value in range(1, len(self.names) + 1):
            return self.names[int(value) - 1]
        return value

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
        if self.group in (BEFORE, CHANGE, AFTER):
            weight = formulas.weight(self.index, self.neuron)
            if self.group == CHANGE:
                return formulas.dialect.change_in(weight)
            return weight + "'" if self.group == AFTER else weight
        if narrow and f"narrow.{self.kind}" in words:
            name = words(f"narrow.{self.kind}")
        else:
            name = words.term(self.kind)
        neuron, dot, _ = self.key.rpartition(".")
        if not dot:
            return name
        return words("term.column", neuron=neuron, name=name, number=self.neuron + 1)


def columns(problem: Problem) -> list[Column]:
    if "columns" not in problem.derived:
        problem.derived["columns"] = _columns(problem)
    table: list[Column] = problem.derived["columns"]
    return table


def in_course_order(table: Sequence[Column], formulas: Formulas) -> list[Column]:
    """For people: by group, with the weights in the order of the course's notation."""
    rank = {slot: n for n, slot in enumerate(formulas.slots)} if formulas.notation else {}

    def position(column: Column) -> tuple[int, int]:
        if column.group in (BEFORE, CHANGE, AFTER):
            return column.group, rank.get((column.neuron, column.index), 0)
        return column.group, 0

    return sorted(table, key=position)


def change_columns(problem: Problem) -> list[Column]:
    """Each weight's Δw, which the trace has only on request."""
    return [
        replace(column, key=column.key.replace("_new", "_change"), kind="moved", group=CHANGE)
        for column in columns(problem)
        if column.group == AFTER
    ]


def recall_columns(problem: Problem) -> list[Column]:
    """Of a rule that stores its patterns, those that its moves need."""
    written = {entry.cell.name for branch in outline(problem, True) for entry in branch}
    return [
        column for column in columns(problem) if column.kind == "step" or column.kind in written
    ]


def matrix_column(row: int, column: int) -> Column:
    """Of weights that are stored once and for all: neuron `row`'s for neuron `column`'s state."""
    key = f"y{row + 1}.w{column + 1}_new"
    return Column(key, "after", AFTER, row, column + 1, UPDATE, None, storing=True)


def matrix_columns(problem: Problem) -> list[Column]:
    neurons = range(problem.shape.outputs)
    return [matrix_column(row, column) for row in neurons for column in neurons]


def _for_each_neuron(
    problem: Problem, name: str, group: int, stage: int, neurons: Sequence[int]
) -> list[Column]:
    table = []
    for index, j in enumerate(neurons):
        key = f"{problem.shape.neurons[j]}.{name}" if len(neurons) > 1 else name
        table.append(Column(key, name, group, j, index, stage, Cell(name, j)))
    return table


def _worked_columns(problem: Problem) -> list[Column]:
    """For each quantity that some branch of the rule writes, in the order of their stages."""
    shape = problem.shape

    def is_hidden(neuron: int | None) -> bool:
        return (neuron or 0) < shape.first_output

    written = set()
    for branch in (*outline(problem, False), *outline(problem, True)):
        written |= {(entry.cell.name, is_hidden(entry.cell.neuron)) for entry in branch}
    quantities = problem.rule.quantities
    table = []
    for name in sorted(quantities, key=lambda name: quantities[name].stage):
        quantity = quantities[name]
        neurons = [j for j in range(len(shape.neurons)) if (name, is_hidden(j)) in written]
        if quantity.each == "neuron":
            table += _for_each_neuron(problem, name, WORKED, quantity.stage, neurons)
        elif quantity.each == "once" and neurons:
            names = problem.names_for(name)
            table.append(
                Column(name, name, WORKED, stage=quantity.stage, cell=Cell(name), names=names)
            )
    return table


def _input_columns(problem: Problem, taken: set[str]) -> list[Column]:
    """An input whose name is `taken` by another column has its number added."""
    table = []
    for i, name in enumerate(problem.names, 1):
        key = f"{name} (x{i})" if name.casefold() in taken else name
        table.append(Column(key, "input", GIVEN, index=i, cell=Cell("x", None, i)))
    return table


def _columns(problem: Problem) -> list[Column]:
    shape = problem.shape
    rule = problem.rule
    stores = problem.stores
    table = []
    if problem.coding.kind != "none" and rule.presenting:
        outputs = range(shape.first_output, len(shape.neurons))
        table += _for_each_neuron(problem, "target", GIVEN, PATTERN, outputs)
    if problem.scenario.decay != 1:
        table.append(Column("rate", "rate", GIVEN))
    if not stores:
        table += [Column(shape.name(j, i), "before", BEFORE, j, i) for j, i in shape.slots]
    table += _worked_columns(problem)
    only_as_matrix = stores and shape.count > FEW_WEIGHTS
    if rule.learns and not only_as_matrix:
        for j, i in shape.slots:
            key = f"{shape.name(j, i)}_new"
            table.append(Column(key, "after", AFTER, j, i, UPDATE, storing=stores))
    if not rule.presenting:
        counted = ("step", "epoch") if stores else ("step",)
        return [*(Column(kind, kind, COUNTER) for kind in counted), *table]
    counters = [Column(kind, kind, COUNTER) for kind in ("step", "epoch", "pattern")]
    taken = {column.key for column in (*counters, *table)}
    return [*counters, *_input_columns(problem, taken), *table]
