"""Stands in for a learner during one step, and notes whatever it writes and compares."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, Self

from perceptron_tui.engine.arithmetic import Real, Reals, Vector, bare, dot_column
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.position import TrainingData
from perceptron_tui.engine.tracing.terms import OLD, OPPOSITE, Cell, Term, term_of

Adopt = Callable[[Cell, Term], Real]
"""Given what is about to be written in a cell, returns the value to go on with."""


class Entry(NamedTuple):
    """One line of the working."""

    cell: Cell
    term: Term
    reasons: tuple[Term, ...]
    """The comparisons that led to it, each as it held."""
    old: tuple[Real, ...] = ()
    """For a weight, its neuron's whole row until then."""


class Watcher:
    def __init__(
        self,
        learner: Learner,
        adopt: Adopt | None = None,
        force: Callable[[Term], bool] | None = None,
    ) -> None:
        """`learner` gets the values. With `force`, comparisons come out as that says."""
        self._learner, self._adopt, self._force = learner, adopt, force
        self.entries: list[Entry] = []
        self.written: dict[Cell, Term] = {}
        """The scalars, shown or not."""
        self.values: dict[Cell, Real] = {}
        self.reasons: list[Term] = []
        """The comparisons since the last entry."""
        self.x: Reals = []
        self.target: Reals = []
        terms: dict[str, Any] = {
            name: Term(getattr(learner, name), cell=Cell(name), judge=self.judge)
            for name in ("rate", *learner.settings)
        }
        for name, own in learner.quantities.items():
            terms[name] = (_Rows if own.each == "weight" else _Cells)(self, name, learner)
        for name in learner.summaries:
            terms[name] = partial(self._summary, name)
        self._traced = object.__new__(type(learner))
        vars(self._traced).update(vars(learner), **terms)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._learner, name)

    def close(self) -> None:
        """Its terms refer to it and it to them, which would leave each step to the collector."""
        vars(self).clear()

    # What the loop calls

    def answer(self, x: Reals) -> None:
        if self._adopt:
            x = [self._adopt(Cell("x", None, i), Term(value)) for i, value in enumerate(x)]
        self.x = Vector(x)
        self._traced.answer(self._x)

    @property
    def _x(self) -> Any:
        return Term(self.x, cell=Cell("x"), judge=self.judge)

    def learn(self, x: Reals, target: Reals) -> None:
        first = len(self._learner.w) - len(target)
        cells = [Cell("target", first + k) for k in range(len(target))]
        self.target = [self.taken(c, Term(value)) for c, value in zip(cells, target, strict=True)]
        self.reasons.clear()
        terms = [Term(t, "", (), c, self.judge) for c, t in zip(cells, self.target, strict=True)]
        self._traced.learn(self._x, terms)

    def move(self, k: int, data: TrainingData) -> int:
        return self._traced.move(k, data)

    def apply_held(self) -> None:
        self.reasons.clear()
        self._traced.apply_held()

    # What the terms call

    def _summary(self, name: str, *given: Any) -> Term:
        value = getattr(self._learner, name)(*map(bare, given))
        return Term(value, cell=Cell(name), judge=self.judge)

    def rounded(self, name: str, value: Any) -> Term:
        """The term for what is written to a quantity."""
        places = self._learner.rounding.get(name)
        return term_of(value) if places is None else term_of(value).rounded(places)

    def judge(self, test: Term) -> bool:
        holds = self._force(test) if self._force else bool(test.value)
        self.reasons.append(Term(True, test.sign if holds else OPPOSITE[test.sign], test.parts))
        return holds

    def taken(self, cell: Cell, term: Term) -> Real:
        return self._adopt(cell, term) if self._adopt else term.value

    def note(self, cell: Cell, term: Term, old: Sequence[Real] = ()) -> None:
        own = (cell.neuron, None)
        reasons = tuple(r for r in self.reasons if all(c.neuron in own for c in r.cells()))
        if cell.place is not None:
            reasons = tuple(r for r in reasons if r.place in (cell.place, None))
        self.entries.append(Entry(cell, term, reasons, tuple(old)))
        self.reasons.clear()


class _Cells:
    """A quantity with a value for each neuron."""

    def __init__(self, watcher: Watcher, name: str, learner: Learner) -> None:
        self._watcher, self._name, self._values = watcher, name, getattr(learner, name)
        self._shown, self._once = (
            name not in learner.unshown,
            learner.quantities[name].each == "once",
        )
        self._kept = learner.quantities[name].kept

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[Term]:
        return map(self.__getitem__, range(len(self)))

    def _cell(self, j: int) -> Cell:
        return Cell(self._name, None if self._once else j % len(self._values))

    def __getitem__(self, j: Any) -> Any:
        if isinstance(j, slice):
            return [self[k] for k in range(len(self))[j]]
        value, cell = self._values[j], self._cell(j)
        term = self._watcher.written.get(cell)
        if term is None and not self._kept:
            raise Fault("learner_unset", name=self._name)
        if term is not None and not self._shown:
            return term
        return Term(value, "", (), cell, self._watcher.judge)

    def __setitem__(self, j: int, value: Any) -> None:
        watcher, cell, term = self._watcher, self._cell(j), self._watcher.rounded(self._name, value)
        if cell in watcher.written:
            raise Fault("learner_twice", name=self._name)
        watcher.written[cell] = term
        if self._shown:
            watcher.note(cell, term)
        value = watcher.taken(cell, term) if self._shown else term.value
        self._values[j] = watcher.values[cell] = value


class _Rows:
    """A quantity with a value for each weight."""

    def __init__(self, watcher: Watcher, name: str, learner: Learner) -> None:
        self._watcher, self._name, self._values = watcher, name, getattr(learner, name)

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator["_Row"]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, j: int) -> "_Row":
        return _Row(self._watcher, Cell(self._name, j % len(self)), self._values)

    def __setitem__(self, j: int, values: Any) -> None:
        if not (isinstance(values, _Row) and values.value is self._values[j]):
            term = term_of(values)
            # As in any Python, a name that was given to the row goes on meaning the old one.
            self._values[j] = type(self._values[j])(self._values[j])
            self[j].become(term)

    def dot_column(self, values: _Cells, neurons: range, i: int) -> Term:
        own, rows, judge = values._values, self._values, self._watcher.judge

        def column(numbers: Reals, first: Cell) -> Term:
            return Term(Vector(numbers), "column", [Term(0, cell=first)], None, judge)

        parts = (
            column([own[k] for k in neurons], Cell(values._name, neurons[0])),
            column([rows[k][i] for k in neurons], Cell(self._name, neurons[0], i)),
        )
        return Term(dot_column(own, rows, neurons, i), "dot", parts, None, judge)


class _Row(Term):
    """One neuron's weights, which can be written to."""

    __slots__ = ("_rows", "_watcher")
    cell: Cell

    def __init__(self, watcher: Watcher, cell: Cell, rows: list[Reals]) -> None:
        super().__init__(rows[cell.neuron or 0], cell=cell, judge=watcher.judge)
        self._watcher, self._rows = watcher, rows

    @property
    def _named(self) -> Cell:
        current = self._rows[self.cell.neuron or 0] is self.value
        return self.cell if current else self.cell._replace(name=OLD + self.cell.name)

    def frozen(self) -> Term:
        return Term(Vector(self.value), cell=self._named, judge=self.judge)

    def __getitem__(self, index: Any) -> Any:
        return Term(self.value, cell=self._named, judge=self.judge)[index]

    def __setitem__(self, i: Any, value: Any) -> None:
        places = range(len(self))[i]
        pairs = zip(places, value, strict=True) if isinstance(places, range) else [(places, value)]
        for place, term in [(place, self._written(own)) for place, own in pairs]:
            self._watcher.note(self.cell._replace(place=place), term, self.value)
            self.value[place] = term.value

    def _written(self, value: Any) -> Term:
        return self._watcher.rounded(self.cell.name, value)

    def become(self, values: Any) -> Self:
        term = term_of(values)
        if term.sign == "list":
            self[:] = term.parts
        else:
            self._watcher.note(self.cell, term := self._written(term), self.value)
            self.value[:] = term.value
        return self

    def __iadd__(self, other: Any) -> Self:
        return self.become(self + other)

    def __isub__(self, other: Any) -> Self:
        return self.become(self - other)

    def __imul__(self, other: Any) -> Self:
        return self.become(self * other)

    def __itruediv__(self, other: Any) -> Self:
        return self.become(self / other)

    def add(self, rate: Any, signal: Any, x: Any) -> bool:
        self.become(self + rate * signal * term_of(x))
        return bool(term_of(signal).value)
