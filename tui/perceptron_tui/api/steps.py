"""A step as Python sees it: flat where there is one neuron, and printable."""

from typing import Any

from perceptron_tui.api.errors import words
from perceptron_tui.engine import step as record
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.render.lines import plain
from perceptron_tui.render.working.calculation import Working
from perceptron_tui.render.working.formulas import Formulas


def plain_weights(problem: Problem, weights: Weights) -> Any:
    """Weights as the caller sees them: no w0 without a bias, and a lone neuron's in one row."""
    rows = tuple(row if problem.shape.biased else row[1:] for row in weights)
    return rows[0] if problem.shape.single else rows


def _flat(values: tuple[Any, ...]) -> Any:
    """Several values as a tuple, one by itself, and none as `None`."""
    if not values:
        return None
    return values[0] if len(values) == 1 else values


class Step:
    """One pattern's presentation. Each of the rule's quantities is an attribute too."""

    def __init__(self, problem: Problem, step: record.Step) -> None:
        self._problem = problem
        self._step = step
        self.number = step.number
        self.epoch = step.epoch
        self.pattern = step.pattern or None
        self.inputs = step.x[1:]
        self.target = _flat(step.target) if problem.coding.kind != "none" else None
        self.before = plain_weights(problem, step.before)
        self.after = plain_weights(problem, step.after)
        self.mistake = step.mistake
        self.updated = step.updated
        for name, kind in problem.rule.quantities.items():
            if kind.each != "weight":
                values = tuple(problem.named(name, value) for value in step.of(name))
                setattr(self, name, _flat(values))
            elif name in step.kept and name not in ("w", "held"):
                setattr(self, name, plain_weights(problem, step.kept[name]))

    def __repr__(self) -> str:
        say = words()
        title, *rest = map(plain, Working(Formulas(self._problem, say), self._step).whole())
        return "\n".join([f"{say('header.step', step=self.number)}. {title}", *rest])
