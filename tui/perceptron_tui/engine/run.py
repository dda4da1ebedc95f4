"""A whole run, which can be read at any step, forwards or back.

A run is a function of its scenario, so steps are not stored. It keeps sparse checkpoints and
one line per epoch, and replays from the nearest checkpoint.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from perceptron_tui.engine import position, speed
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Fault, Progress, unwatched
from perceptron_tui.engine.loop import AT_MISTAKE, AT_UPDATE, Log
from perceptron_tui.engine.position import GOING, NEVER
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.recorder import Recorder
from perceptron_tui.engine.step import Ending, Step
from perceptron_tui.engine.trainer import State

_ENDINGS = {
    position.OWN_GOAL: ("converged", "own_goal"),
    position.CLEAN_EPOCH: ("converged", "clean_epoch"),
    position.CLEAN_RUN: ("converged", "clean_run"),
    position.TOLERANCE: ("converged", "tolerance"),
    position.SETTLED: ("converged", "settled"),
    position.ALL_RIGHT: ("converged", "all_right"),
    position.STILL: ("converged", "still"),
    position.UNCHANGING: ("converged", "error_change"),
    position.UPDATE_LIMIT: ("limit", "max_updates"),
    position.EPOCH_LIMIT: ("limit", "max_epochs"),
    position.STEP_LIMIT: ("limit", "max_steps"),
    position.DIVERGED: ("diverged", "diverged"),
}


def _step_of(state: State) -> int:
    return state.at.step


class Run:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.ending: Ending | None = None
        """Known once training has got that far."""
        self.epoch_ends = array("q")
        self.mistakes = array("q")
        """Per epoch. The run's last epoch is included even if it was cut short."""
        self.errors = array("d")
        """Per epoch, the mean squared error of the patterns as they were presented."""
        self.trainer = speed.trainer(problem)
        self._front = self.trainer.start
        self._marks = [self._front]
        self._spacing = 256
        self._most_marks = max(16, min(2048, 400_000 // sum(problem.shape.widths)))
        self._recent: dict[int, State] = {}
        self._records: dict[int, Step] = {}
        self._prints = array("q", [self.trainer.numbers.learner.fingerprint()])
        self._seen = set(self._prints)

    # Training

    @property
    def known(self) -> int:
        """How many steps have been worked out."""
        return self._front.at.step

    def reach(self, step: int, progress: Progress = unwatched) -> int:
        """Train as far as `step`. Returns it, or the last step if the run ends sooner."""
        plan = self.problem.schedule
        goal = min(step, plan.max_steps, plan.max_epochs * self.problem.epoch_length)
        while self.ending is None and self.known < step:
            # Stretches grow with the run, so little is wasted when a cycle is found in one.
            stretch = max(self.known // 2, 16 * self.problem.epoch_length, 256)
            self._extend(*self.trainer.advance(self._front, min(step, self.known + stretch)))
            progress(max(self.known / goal, len(self.mistakes) / plan.max_epochs))
        return min(step, self.known)

    @property
    def last_state(self) -> State:
        return self._front

    def finish(self, progress: Progress = unwatched) -> Ending:
        self.reach(NEVER, progress)
        assert self.ending is not None
        return self.ending

    def _extend(self, state: State, log: Log) -> None:
        epochs = len(self.epoch_ends)
        self.epoch_ends.extend(log.ends)
        self.mistakes.extend(log.mistakes)
        self.errors.extend(log.errors)
        at, repeats = state.at, 0
        if self.problem.schedule.cycles:
            converged = at.end and _ENDINGS[at.end][0] == "converged" and not at.place
            prints = log.fingerprints[:-1] if converged else log.fingerprints
            epochs, repeats = self._find_cycle(prints, epochs)
        if repeats:
            del self.epoch_ends[epochs:], self.mistakes[epochs:], self.errors[epochs:]
            state = self._state(self.epoch_ends[-1])
            at = state.at
        self._front = state
        self._mark(state)
        if repeats or at.end != GOING:
            if at.place:
                self.epoch_ends.append(at.step)
                self.mistakes.append(at.mistakes)
                self.errors.append(at.loss / (at.place * len(self.problem.training.targets[0])))
            outcome, reason = ("cycle", "cycle") if repeats else _ENDINGS[at.end]
            weights = self.trainer.weights(state)
            self.ending = Ending(
                outcome, reason, at.step, len(self.mistakes), at.updates, weights, repeats
            )
            self._seen.clear()

    def _find_cycle(self, prints: list[int], epochs: int) -> tuple[int, int]:
        """The first epoch that ends on weights that an epoch started from, and that epoch."""
        fresh = set(prints)
        if len(fresh) == len(prints) and fresh.isdisjoint(self._seen):
            self._seen |= fresh
            self._prints.extend(prints)
            return epochs, 0
        for epoch, value in enumerate(prints, epochs + 1):
            # Under `clean-run`, an epoch with no mistake is on its way to converging.
            if value in self._seen and (self.mistakes[epoch - 1] or self.problem.schedule.judged):
                memory = self._state(self.epoch_ends[epoch - 1]).memory
                first = self.problem.learner.presenting if self.problem.learner.moves else 0
                alike = (e for e, own in enumerate(self._prints) if own == value and e >= first)
                for earlier in alike:
                    if self._state(self.epoch_ends[earlier - 1] if earlier else 0).memory == memory:
                        return epoch, earlier + 1
            self._seen.add(value)
            self._prints.append(value)
        return epochs, 0

    def _mark(self, state: State) -> None:
        if state.at.step - self._marks[-1].at.step < self._spacing:
            return
        self._marks.append(state)
        if len(self._marks) > self._most_marks:
            self._spacing = 2 * state.at.step // self._most_marks
            spaced = {mark.at.step // self._spacing: mark for mark in reversed(self._marks)}
            self._marks = sorted(spaced.values(), key=_step_of)

    # Reading

    def _state(self, step: int) -> State:
        if step in self._recent:
            return self._recent[step]
        state = self._marks[bisect_right(self._marks, step, key=_step_of) - 1]
        nearer = [n for n in self._recent if state.at.step < n < step]
        state = self._recent[max(nearer)] if nearer else state
        # States left on the way make the next few steps back as cheap as steps forward.
        for back in (4096, 512, 64, 16, 0):
            if state.at.step < step - back:
                while state.at.step < step - back:
                    state, _ = self.trainer.advance(state, step - back)
                self._remember(state)
        return state

    def _remember(self, state: State) -> None:
        self._recent[state.at.step] = state
        if len(self._recent) > (most := min(self._most_marks, 256)):
            for far in sorted(self._recent, key=lambda n: abs(n - state.at.step))[most * 3 // 4 :]:
                del self._recent[far]

    @cached_property
    def recorder(self) -> Recorder:
        return Recorder(self.problem, self.trainer.data)

    def _record(self, state: State) -> tuple[Step, State]:
        step, watched = self.recorder.take(self.trainer.in_true_numbers(state))
        state = self.trainer.advance(state, step.number)[0]
        # A watched step does not ask `finished`, which may keep something of its own.
        compared = ("w",) if step.ends_epoch else state.memory
        differs = (watched.memory[name] != state.memory[name] for name in compared)
        if not self.problem.learner.compiles and any(differs):
            raise Fault("learner_replay", step=step.number)
        return step, state

    def state_at(self, step: int) -> State:
        """In true numbers, for `recorder` to go on from."""
        return self.trainer.in_true_numbers(self._state(self.reach(step)))

    def step(self, number: int) -> Step:
        """Step `number`, from 1. `IndexError` if the run ends before it."""
        if number not in self._records:
            if number < 1 or self.reach(number) < number:
                raise IndexError(f"step {number}")
            if len(self._records) > 256:
                self._records = {n: s for n, s in self._records.items() if abs(n - number) < 100}
            self._records[number], state = self._record(self._state(number - 1))
            self._remember(state)
        return self._records[number]

    def weights_at(self, step: int) -> Weights:
        if step in self._records:
            return self._records[step].after
        return self.trainer.weights(self._state(self.reach(step)))

    def updates_at(self, step: int) -> int:
        return self._state(self.reach(step)).at.updates

    def steps(self, last: int, updates_only: bool = False) -> Iterator[Step]:
        """The steps up to `last`, in constant memory."""
        state, last = self.trainer.start, self.reach(last)
        while state.at.step < last:
            if updates_only:
                ahead, _ = self.trainer.advance(state, last, AT_UPDATE)
                if not ahead.at.updated:
                    state = ahead
                    continue
                while state.at.step < ahead.at.step - 1:
                    state, _ = self.trainer.advance(state, ahead.at.step - 1)
            step, state = self._record(state)
            yield step

    def updated_states(self, last: int) -> Iterator[State]:
        """The start, then the state after each update up to step `last`."""
        state, last = self.trainer.start, self.reach(last)
        yield state
        while state.at.step < last:
            state, _ = self.trainer.advance(state, last, AT_UPDATE)
            if state.at.updated:
                yield state

    def checkpoints(self, last: int, count: int) -> list[State]:
        """Up to `count` states spread over steps 0 to `last`, which cost no replay."""
        marks = self._marks[: bisect_right(self._marks, last, key=_step_of)]
        return marks[:: -(-len(marks) // count)]

    def next_mistake(self, after: int, progress: Progress = unwatched) -> int:
        """The next step with a wrong answer, or else the run's last."""
        state = self._state(after)
        while (goal := self.reach(state.at.step + 2048, progress)) > state.at.step:
            state, _ = self.trainer.advance(state, goal, AT_MISTAKE)
            if state.at.mistake:
                break
        return state.at.step

    def epoch_end(self, after: int, progress: Progress = unwatched) -> int:
        """The next step that ends an epoch, or the run."""
        self.reach(after + self.problem.epoch_length, progress)
        return self.epoch_ends[min(bisect_right(self.epoch_ends, after), len(self.epoch_ends) - 1)]

    def epoch_of(self, step: int) -> int:
        return bisect_left(self.epoch_ends, step) + 1 if step else 0
