"""The trace table's columns, shared by the screen, the exports and the marking."""

from collections.abc import Callable
from dataclasses import dataclass

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.step import Step
from perceptron_tui.text.digits import Digits
from perceptron_tui.text.working.calculation import ERROR, NET, OUTPUT, PATTERN, UPDATE
from perceptron_tui.text.working.formulas import Formulas

_READ: dict[str, Callable[[Step, int, int], Value]] = {
    "step": lambda step, j, i: step.number,
    "epoch": lambda step, j, i: step.epoch,
    "pattern": lambda step, j, i: step.pattern,
    "input": lambda step, j, i: step.x[i],
    "target": lambda step, j, i: step.target[i],
    "before": lambda step, j, i: step.before[j][i],
    "net": lambda step, j, i: step.net[j],
    "output": lambda step, j, i: step.output[j],
    "error": lambda step, j, i: step.target[i] - step.output[j],
    "delta": lambda step, j, i: step.delta[j],
    "after": lambda step, j, i: step.after[j][i],
}
_STAGES = {"net": NET, "output": OUTPUT, "error": ERROR, "delta": ERROR, "after": UPDATE}
_GROUPS = (
    ("step", "epoch", "pattern"),
    ("input", "target"),
    ("before",),
    ("net", "output", "error", "delta"),
    ("after",),
)
KINDS = tuple(_READ)
"""In the order in which they are worked out."""
GROUP = {kind: index for index, kinds in enumerate(_GROUPS) for kind in kinds}


@dataclass(frozen=True)
class Column:
    key: str
    """Its name in a CSV file, in every language."""
    kind: str
    neuron: int = 0
    index: int = 0

    @property
    def stage(self) -> int:
        return _STAGES.get(self.kind, PATTERN)

    def value(self, step: Step) -> Value:
        return _READ[self.kind](step, self.neuron, self.index)

    def shown(self, step: Step, digits: Digits) -> str:
        value = self.value(step)
        return digits.marked(digits.net(value)) if self.kind == "net" else digits(value)

    def heading(self, formulas: Formulas, narrow: bool = False) -> str:
        if self.kind == "input":
            return formulas.names[self.index - 1]
        if self.kind in ("before", "after"):
            return formulas.problem.shape.name(self.neuron, self.index) + (
                "'" if self.kind == "after" else ""
            )
        neuron, dot, _ = self.key.rpartition(".")
        table = "narrow" if narrow and f"narrow.{self.kind}" in formulas.words else "term"
        return neuron + dot + formulas.words(f"{table}.{self.kind}")


def columns(problem: Problem) -> list[Column]:
    shape = problem.shape
    neurons = range(len(shape.neurons))
    taught = neurons[shape.first_output :] if problem.coding.kind != "none" else range(0)

    def each(kind: str, among: range, named: bool) -> list[Column]:
        return [
            Column(f"{shape.neurons[j]}.{kind}" if named else kind, kind, j, j - among.start)
            for j in among
        ]

    worked = [
        *each("target", taught, shape.outputs > 1),
        *(Column(shape.name(j, i), "before", j, i) for j, i in shape.slots),
        *each("net", neurons, not shape.single),
        *each("output", neurons, not shape.single),
        *each("error", taught, shape.outputs > 1),
        *each("delta", neurons if problem.activation == "sigmoid" else range(0), not shape.single),
        *(Column(f"{shape.name(j, i)}_new", "after", j, i) for j, i in shape.slots),
    ]
    counters = [Column(kind, kind) for kind in ("step", "epoch", "pattern")]
    taken = {column.key for column in (*counters, *worked)}
    inputs = [
        Column(f"{name} (x{i})" if name.casefold() in taken else name, "input", 0, i)
        for i, name in enumerate(problem.names, 1)
    ]
    return [*counters, *inputs, *worked]
