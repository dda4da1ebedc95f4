"""A whole run, which can be read at any step, forwards or back.

A run is a function of its scenario, so steps are not stored. It keeps sparse checkpoints and
one line per epoch, and replays from the nearest checkpoint.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import ceil

import numpy as np

from perceptron_tui.engine import speed
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Fault, Progress, unwatched
from perceptron_tui.engine.memory import Memory
from perceptron_tui.engine.position import NEVER
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.step import Ending, Step
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.engine.training.loop import Pause
from perceptron_tui.engine.training.recorder import Recorder
from perceptron_tui.engine.training.trainer import Log, State

MOST_CHECKPOINTS, FEWEST_CHECKPOINTS = 2048, 16
CHECKPOINTS_ROOM = 400_000
"""How many weights they may hold between them."""
MOST_STEPS_KEPT = 256
MOST_EPOCHS_KEPT = 1000
EPOCHS_ROOM = 2_000_000
"""How many weights the epochs that are kept may hold between them."""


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
        """The furthest state that has been reached."""
        self._checkpoints = [self._front]
        self._spacing = 256
        """The fewest steps between two checkpoints."""
        affordable = CHECKPOINTS_ROOM // sum(problem.shape.widths)
        self._most_checkpoints = max(FEWEST_CHECKPOINTS, min(MOST_CHECKPOINTS, affordable))
        self.kept_epochs: dict[int, Memory] = {}
        """How some epochs ended, so that the control sample can be scored with no replay."""
        self.kept_every = 1 if problem.control and problem.rule.family == "gradient" else 0
        """Those are the multiples of this, which doubles whenever there are too many."""
        self._recent: dict[int, State] = {}
        self._steps: dict[int, Step] = {}
        self._fingerprints = array("q")
        """Of the start, and then of each epoch's end."""
        self._seen: set[int] = set()
        self._last_weights: Weights = ()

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
            until = min(step, self.known + stretch)
            self._extend(*self.trainer.advance(self._front, until, keep_every=self.kept_every))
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
        first = len(self.epoch_ends) + 1
        self.epoch_ends.extend(log.last_steps)
        self.mistakes.extend(log.mistakes)
        self.errors.extend(log.losses)
        if self.kept_every:
            self._keep_epochs(log.memories)
        at = state.at
        fingerprints = log.fingerprints
        if at.end and at.end.outcome == "converged" and not at.place:
            fingerprints = fingerprints[:-1]  # It may well end where it began.
        cycle = self._find_cycle(fingerprints, first)
        if cycle:
            last, repeated = cycle
            del self.epoch_ends[last:], self.mistakes[last:], self.errors[last:]
            state = self._state(self.epoch_ends[-1])
        self._front = state
        self._keep_checkpoint(state)
        if cycle:
            self._end("cycle", "cycle", repeated)
        elif at.end:
            if at.place:
                self.epoch_ends.append(at.step)
                self.mistakes.append(at.mistakes)
                self.errors.append(at.loss / (at.place * len(self.problem.training.targets[0])))
            self._end(at.end.outcome, at.end.value)

    def _end(self, outcome: str, reason: str, repeated: int = 0) -> None:
        at, weights = self._front.at, self.weights_of(self._front)
        epochs = len(self.mistakes)
        self.ending = Ending(outcome, reason, at.step, epochs, at.updates, weights, repeated)
        self._seen.clear()

    def _find_cycle(self, fingerprints: Sequence[int], first: int) -> tuple[int, int] | None:
        """The first epoch that ends in a state that an epoch started from, and that epoch."""
        if fingerprints and not self._fingerprints:
            self._fingerprints.append(self.trainer.first_fingerprint)
            self._seen.update(self._fingerprints)
        for number, fingerprint in enumerate(fingerprints, first):
            # Under `clean-run`, an epoch with no mistake is on its way to converging.
            if fingerprint in self._seen and (
                self.mistakes[number - 1] or self.problem.schedule.may_converge
            ):
                for earlier in self._epochs_with(fingerprint):
                    if self._memory_after(earlier) == self._memory_after(number):
                        return number, earlier + 1
            self._seen.add(fingerprint)
            self._fingerprints.append(fingerprint)
        return None

    def _memory_after(self, epochs: int) -> Memory:
        return self._state(self.epoch_ends[epochs - 1] if epochs else 0).memory

    def _epochs_with(self, fingerprint: int) -> list[int]:
        """Those that ended with it. Storing the memories is no part of a cycle of recall."""
        first = self.problem.rule.presenting if self.problem.rule.moves else 0
        numbered = enumerate(self._fingerprints)
        return [epoch for epoch, other in numbered if other == fingerprint and epoch >= first]

    def _keep_epochs(self, memories: dict[int, Memory]) -> None:
        self.kept_epochs |= memories
        most = min(MOST_EPOCHS_KEPT, EPOCHS_ROOM // sum(self.problem.shape.widths))
        while len(self.kept_epochs) > most:
            self.kept_every *= 2
            kept = self.kept_epochs.items()
            self.kept_epochs = {n: memory for n, memory in kept if n % self.kept_every == 0}

    def _keep_checkpoint(self, state: State) -> None:
        if state.at.step - self._checkpoints[-1].at.step < self._spacing:
            return
        self._checkpoints.append(state)
        if len(self._checkpoints) > self._most_checkpoints:  # Keep about every other one.
            self._spacing = 2 * state.at.step // self._most_checkpoints
            spaced = {kept.at.step // self._spacing: kept for kept in reversed(self._checkpoints)}
            self._checkpoints = sorted(spaced.values(), key=_step_of)

    # Reading

    def _state(self, step: int) -> State:
        if step in self._recent:
            return self._recent[step]
        state = self._checkpoints[bisect_right(self._checkpoints, step, key=_step_of) - 1]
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
        if len(self._recent) > (most := min(self._most_checkpoints, 256)):
            for far in sorted(self._recent, key=lambda n: abs(n - state.at.step))[most * 3 // 4 :]:
                del self._recent[far]

    @cached_property
    def recorder(self) -> Recorder:
        return Recorder(self.problem, self.trainer.order)

    def _record(self, state: State, only_values: Collection[Cell] = ()) -> tuple[Step, State]:
        """The step after `state` is taken twice: watched for its working, and as training does."""
        step, watched = self.recorder.take(state, only_values=only_values)
        state = self.trainer.advance(state, step.number)[0]
        record = self.problem.rule
        # A watched step does not ask `finished`, which may keep something of its own.
        compared = ("w",) if step.ends_epoch else record.kept
        if not (record.is_bundled or _agree(watched.memory, state.memory, compared)):
            raise Fault("learner_replay", step=step.number)
        if record.smooth and step.updated:  # The two may differ in a double's last digit.
            step = replace(step, after=state.memory["w"], kept=state.memory)
        return step, state

    def state_at(self, step: int) -> State:
        return self._state(self.reach(step))

    def step(self, number: int) -> Step:
        """Step `number`, from 1. `IndexError` if the run ends before it."""
        if number not in self._steps:
            if number < 1 or self.reach(number) < number:
                raise IndexError(f"step {number}")
            if len(self._steps) > MOST_STEPS_KEPT:
                self._steps = {n: s for n, s in self._steps.items() if abs(n - number) < 100}
            self._steps[number], state = self._record(self._state(number - 1))
            self._remember(state)
        return self._steps[number]

    def weights_at(self, step: int) -> Weights:
        if step in self._steps:
            return self._steps[step].after
        return self.weights_of(self._state(self.reach(step)))

    def weights_of(self, state: State) -> Weights:
        """The same object for as long as the weights stay the same, which callers' caches use."""
        if state.memory["w"] != self._last_weights:
            self._last_weights = state.memory["w"]
        return self._last_weights

    def updates_at(self, step: int) -> int:
        return self._state(self.reach(step)).at.updates

    def _plain_values(self) -> Collection[Cell]:
        """What each step works out, if that is always the same and is left in the rule after it."""
        record = self.problem.rule
        if not record.is_bundled or record.rounding or record.moves or not self.reach(1):
            return ()
        cells = self.step(1).values.keys()
        return () if Cell("denominator") in cells else cells  # Softmax only notes it in passing.

    def steps(self, last: int, updates_only: bool = False, working: bool = True) -> Iterator[Step]:
        """The steps up to `last`, in constant memory. A table does not need their `working`."""
        state, last = self.trainer.start, self.reach(last)
        only_values = () if working else self._plain_values()
        while state.at.step < last:
            if updates_only:
                ahead, _ = self.trainer.advance(state, last, Pause.AT_UPDATE)
                if not ahead.at.updated:
                    state = ahead
                    continue
                while state.at.step < ahead.at.step - 1:
                    state, _ = self.trainer.advance(state, ahead.at.step - 1)
            step, state = self._record(state, only_values)
            yield step

    def updated_states(self, last: int) -> Iterator[State]:
        """The start, then the state after each update up to step `last`."""
        state, last = self.trainer.start, self.reach(last)
        yield state
        while state.at.step < last:
            state, _ = self.trainer.advance(state, last, Pause.AT_UPDATE)
            if state.at.updated:
                yield state

    def checkpoints(self, last: int, count: int) -> list[State]:
        """Up to `count` states spread over steps 0 to `last`, which cost no replay."""
        states = self._checkpoints[: bisect_right(self._checkpoints, last, key=_step_of)]
        return states[:: ceil(len(states) / count)]

    def next_mistake(self, after: int, progress: Progress = unwatched) -> int:
        """The next step with a wrong answer, or else the run's last."""
        state = self._state(after)
        while (goal := self.reach(state.at.step + 2048, progress)) > state.at.step:
            state, _ = self.trainer.advance(state, goal, Pause.AT_MISTAKE)
            if state.at.mistake:
                break
        return state.at.step

    def epoch_end(self, after: int, progress: Progress = unwatched) -> int:
        """The next step that ends an epoch, or the run."""
        self.reach(after + self.problem.epoch_length, progress)
        return self.epoch_ends[min(bisect_right(self.epoch_ends, after), len(self.epoch_ends) - 1)]

    def epoch_of(self, step: int) -> int:
        return bisect_left(self.epoch_ends, step) + 1 if step else 0


def _agree(one: Memory, other: Memory, names: Sequence[str]) -> bool:
    """Doubles may differ in their last digits."""
    for name in names:
        if one[name] != other[name]:
            a, b = (np.hstack(memory[name]).astype(float) for memory in (one, other))
            slack = 1e-9 * max(1.0, np.abs(a).max())
            if np.isfinite(a).all() and not np.allclose(a, b, rtol=0, atol=slack):
                return False
    return True
