"""Takes one step through the loop with the learner watched, and writes it down."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.loop import Log, train
from perceptron_tui.engine.position import GOING, NEVER, Position, TrainingData
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell, Term
from perceptron_tui.engine.tracing.watcher import Adopt, Entry, Watcher
from perceptron_tui.engine.trainer import State, training_data


class _OnDemand:
    """Exact rows are made only for the patterns that are looked at."""

    def __init__(self, make: Callable[[int], Sequence[Any]]) -> None:
        self._make = make

    def __getitem__(self, index: int) -> Sequence[Any]:
        return self._make(index)


class Recorder:
    """Its states hold true numbers, and it never stops: a student may go on past the end."""

    def __init__(self, problem: Problem, data: TrainingData | None = None) -> None:
        """Given another's `data`, it shares the shuffled order."""
        self.problem, sample, number = problem, problem.training, problem.learner.number
        inputs: Any = _OnDemand(lambda i: problem.row(sample, i))
        targets: Any = _OnDemand(lambda i: list(map(number, sample.targets[i])))
        self._data = training_data(problem, inputs, targets)
        if data:
            shared = {name: getattr(data, name) for name in ("order", "moves", "shuffled")}
            self._data = replace(self._data, **shared)
        limits: Any = dict.fromkeys(("clean_run", "max_epochs", "max_steps", "max_updates"), NEVER)
        self._plan = problem.schedule._replace(judged=False, cycles=False, **limits)
        self._log, self._learner = Log([0], [0], [0], [0]), problem.learner.copy()
        self.start = State(Position(), problem.learner.memory())

    def take(
        self,
        state: State,
        adopt: Adopt | None = None,
        force: Callable[[Term], bool] | None = None,
        **settings: object,
    ) -> tuple[Step, State]:
        """The step after `state`. `settings` replace the learner's own attributes for it."""
        if self.problem.scenario.decay != 1:
            settings = {"rate": self.problem.rate_after(state.at.epochs)} | settings
        learner = self._learner.copy(**settings) if settings else self._learner
        learner.recall(state.memory)
        watcher, at = Watcher(learner, adopt, force), state.at.copy()
        at.end = GOING
        loop_learner = self.problem.guarded(learner, cast(Learner, watcher))
        train(loop_learner, self._data, self._plan, at, at.step + 1, self._log)
        memory, before = learner.memory(), state.memory["w"]
        moved = state.at.epochs >= learner.presenting
        step = Step(
            number=at.step,
            epoch=state.at.epochs + 1,
            index=at.pattern,
            pattern=0 if moved else self.problem.training.numbers[at.pattern],
            rate=learner.rate,
            x=tuple(watcher.x),
            target=tuple(watcher.target),
            before=before,
            after=memory["w"] if at.updated else before,
            values=_standing(learner) | watcher.values if moved else watcher.values,
            recalled=state.memory,
            kept=memory,
            working=tuple(watcher.entries),
            unmet=tuple(watcher.reasons),
            mistake=at.mistake,
            updated=at.updated,
            mistakes=at.mistakes,
            ends_epoch=at.place == 0,
        )
        watcher.close()
        return step, State(at, memory)


def _standing(learner: Learner) -> dict[Cell, Any]:
    """A move may change one neuron's value, and the table still has all the others'."""
    return {
        Cell(name, j): value
        for name, own in learner.quantities.items()
        if own.kept and own.each == "neuron" and name not in learner.unshown
        for j, value in enumerate(getattr(learner, name))
    }


def outline(problem: Problem, moving: bool) -> list[tuple[Entry, ...]]:
    """The working of a step, or a move, for each way that the comparisons can come out.

    The rule's formulas and the table's columns are read from this, so they too are the code's.
    """
    if not (problem.learner.moves if moving else problem.learner.presenting):
        return []
    if ("outline", moving) not in problem.derived:
        recorder, found = Recorder(problem), list[tuple[Entry, ...]]()
        start = State(Position(epochs=problem.learner.presenting * moving), recorder.start.memory)
        waiting: list[dict[object, bool]] = [{}]
        while waiting and len(found) < 16:
            chosen = waiting.pop()

            def force(test: Term, chosen: dict[object, bool] = chosen) -> bool:
                if len({cell.neuron for cell in test.cells()} - {None}) > 1:
                    return bool(test.value)
                if (form := _form(test)) not in chosen:
                    waiting.append(chosen | {form: False})
                return chosen.setdefault(form, True)

            # A way that this pattern would not really go may divide by 0, or read what is unset.
            with suppress(ArithmeticError, ValueError, Fault):
                found.append(recorder.take(start, force=force)[0].working)
        problem.derived["outline", moving] = found or [recorder.take(start)[0].working]
    return cast(list[tuple[Entry, ...]], problem.derived["outline", moving])


def _form(term: Term) -> object:
    """The same for a comparison whichever neuron or weight makes it."""
    if term.cell:
        return term.cell.name
    return (term.sign, *map(_form, term.parts)) if term.sign else str(term.value)
