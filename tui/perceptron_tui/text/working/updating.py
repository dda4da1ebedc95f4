"""The last part of a step's working: how each weight changes."""

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.shape import Weights
from perceptron_tui.engine.step import Step
from perceptron_tui.text.lines import Line
from perceptron_tui.text.working.equations import Equations


def weight_rows(out: Equations, weights: Weights, rows: int) -> list[Line]:
    shape, digits = out.formulas.problem.shape, out.formulas.digits
    return out.each(
        shape.slots, lambda j, i: out.row(shape.name(j, i), digits(weights[j][i])), rows
    )


class Updating:
    def __init__(self, out: Equations, step: Step) -> None:
        self._out, self._step = out, step
        self._problem, self._words = out.formulas.problem, out.formulas.words

    @property
    def _idle(self) -> bool:
        """Nothing changes, and writing it out would not show why."""
        plain = self._problem.update == "error" and self._problem.shape.single
        return not (self._step.updated or self._step.batch or plain)

    def lines(self, rows: int) -> list[Line]:
        head, step, slots = self.head(), self._step, self._problem.shape.slots
        if self._idle:
            return head + weight_rows(self._out, step.after, rows - len(head))
        if step.updated and not step.batch and not self._problem.method.smooth:
            slots = tuple((j, i) for j, i in slots if step.delta[j])
        if len(slots) > rows:
            slots = (
                tuple((j, i) for j, i in slots if step.after[j][i] != step.before[j][i]) or slots
            )
        return head + self._out.each(slots, self.weight, rows - len(head))

    def head(self) -> list[Line]:
        out, step, words = self._out, self._step, self._words
        if self._idle:
            return [
                [(words("working.zero_change" if step.mistake else "working.no_change"), "good")]
            ]
        if not step.batch:
            return out.row(words("term.new_w"), f"w + {out.formulas.change}")
        total = words.signs(f"Δw + {out.formulas.change}")
        if step.ends_epoch:
            return out.row(words("term.new_w"), f"w + ({total})")
        return out.row(words.signs("Δw"), total, [(f"  {words('working.batch')}", "dim")])

    def weight(self, neuron: int, index: int) -> list[Line]:
        out, step, shape = self._out, self._step, self._problem.shape
        if self._idle:
            return self.head()
        name, old = shape.name(neuron, index), step.before[neuron][index]
        rate, x = self._problem.how.rate, step.inputs_of(shape, neuron)[index]
        change = out.formulas.times.join(map(out.operand, (rate, step.delta[neuron], x)))
        if step.batch:
            total = step.batch[neuron][index]
            change = f"{out.operand(total - rate * step.delta[neuron] * x, True)} + {change}"
            if not step.ends_epoch:
                tail = out.equals(out.formulas.digits.show(total), "")
                return out.row(self._words.signs("Δ") + name, change, tail)
            change = f"({change})"
        return self._result(
            name, f"{out.operand(old, True)} + {change}", old, step.after[neuron][index]
        )

    def _result(self, name: str, text: str, old: Value, new: Value) -> list[Line]:
        out = self._out
        tail = out.equals(out.formulas.digits.show(new), "changed" if new != old else "")
        if new != old and not self._problem.method.smooth:
            marks: list[Line] = [
                [(mark, "changed")] for mark in (f"  {self._words('working.changed')}", " <")
            ]
            tail += next((mark for mark in marks if out.fits(text, tail + mark)), [])
        return out.row(name, text, tail)
