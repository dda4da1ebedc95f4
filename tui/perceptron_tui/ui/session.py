"""The scenario that is open, and where the user is in its run."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from perceptron_tui.engine.analysis.result import Result, conclude
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.declarations import PATTERN, UPDATE
from perceptron_tui.engine.faults import Fault, Progress, unwatched
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.files.saved_state import Keeper, Place
from perceptron_tui.files.scenario.document import Document

_STEPS_ABOVE = 48
"""The table shows earlier steps too, so replaying starts this far back."""
_MOST_SCORES = 4


def needs_review(document: Document) -> bool:
    """Has it a data file that cannot be trained as it is, or that could well be read otherwise?"""
    if document.text is None and not os.path.isfile(document.path):
        return False
    try:
        reading = document.checked().reading
    except Fault as fault:
        return document.text is None or fault.asks
    return document.text is None and bool(reading and reading.doubts)


class Session:
    def __init__(self, document: Document, keeper: Keeper | None) -> None:
        self.keeper = keeper
        self.unsaved: Document | None = None
        """The scenario as the user last edited it, if they have not saved it since."""
        self.draws = 0
        """How many times new random weights have been asked for."""
        self.student = ""
        """Their name, once practice has asked. It is not stored: an account may be shared."""
        self.typed = ""
        """Patterns that were being typed when the place was left, for the editor to take up."""
        self._scores: list[Score] = []
        self._open(document, Run(document.problem))

    def _open(self, document: Document, run: Run) -> None:
        self.document = document
        self.run = run
        self.problem = run.problem
        self.cursor = 0
        """The step that is showing."""
        self.furthest = 0
        self.stage = UPDATE
        self.result: Result | None = None
        self.practice: dict[str, Any] | None = None
        """The record of the latest practice on this run."""
        self.practising = False
        self.entries: Mapping[str, list[str]] = {}
        """What was entered on pages over the training screen, by the action that opens each."""
        self._scores.clear()

    def load(self, document: Document, run: Run | None = None, *, edited: bool = False) -> None:
        """Change the scenario, and go back to step 0. A `Fault` leaves everything as it was."""
        self._open(document, run or Run(document.problem))
        if edited:
            self.unsaved = document
        self.keep()

    def saved_as(self, saved: Document, source: Document) -> None:
        """`source` is now the file `saved`."""
        self.unsaved = None
        if source is self.document:
            self.document = saved
            self.keep()
        else:
            self.load(saved)

    def prepare(self, step: int, progress: Progress = unwatched) -> int:
        """Do what may take long before `step` can be shown. Returns the step, or else the last."""
        step = self.run.reach(max(0, step), progress)
        if step:
            self.run.step(max(1, step - _STEPS_ABOVE))
        if self._is_last(step) and not self.result:
            self.result = conclude(self.run, progress)
        return step

    def needs_preparing(self, step: int) -> bool:
        """For a step next to the cursor: is there more to it than one step's work?"""
        return self._is_last(self.run.reach(step)) and not self.result

    def _is_last(self, step: int) -> bool:
        return self.run.ending is not None and step == self.run.ending.steps

    def move(self, step: int, stage: int = UPDATE) -> None:
        self.cursor = step
        self.stage = stage if step else UPDATE
        self.furthest = max(self.furthest, self.revealed)
        self.keep()

    def keep(self) -> None:
        """Stores the user's place, to continue from at the next launch."""
        if self.keeper:
            practice = self.practice if self.practising else None
            place = Place(
                self.document,
                self.revealed,
                self.unsaved,
                practice=practice,
                typed=self.typed,
                entries=self.entries,
            )
            self.keeper.keep(place)

    def keep_entries(self, action: str, values: Iterable[object]) -> None:
        """Stores what has been entered on the page that `action` opens. No values clears it."""
        self.entries = {**self.entries, action: list(map(str, values))}
        self.keep()

    def keep_edit(self, document: Document) -> None:
        """Stores an edit that a form is still making, in place of the run that is open."""
        if self.keeper:
            self.keeper.keep(Place(document, 0, document))

    def keep_draft(self, draft: Callable[[], Document], typed: str) -> None:
        """Patterns that are still being typed are kept as an edit; or if they make no problem yet,
        as their text."""
        if not self.keeper:
            return
        try:
            self.keep_edit(draft())
        except Fault:
            self.keeper.keep(Place(self.document, self.revealed, self.unsaved, typed=typed))

    @property
    def revealed(self) -> int:
        """The last step that has been shown whole."""
        return self.cursor - 1 if self.stage < UPDATE else self.cursor

    @property
    def step(self) -> Step | None:
        return self.run.step(self.cursor) if self.cursor else None

    @property
    def stages(self) -> set[int]:
        """Those in which this step has something to reveal."""
        known = self.problem.rule.quantities
        step = self.step
        entries = step.working if step else ()
        return {PATTERN, UPDATE} | {known[entry.cell.name].stage for entry in entries}

    @property
    def at_end(self) -> bool:
        return self._is_last(self.cursor) and self.stage == UPDATE

    @property
    def weights(self) -> Weights:
        step = self.step
        if not step:
            return self.problem.start
        return step.after if self.stage == UPDATE else step.before

    def score(self, weights: Weights) -> Score:
        """How these weights do on the training patterns. The latest few are remembered."""
        for known in self._scores:
            if known.weights == weights:
                return known
        score = Score(self.problem, self.problem.training, weights)
        self._scores = [score, *self._scores][:_MOST_SCORES]
        return score

    @property
    def original(self) -> Document:
        """The scenario with the user's edits and data options, but not what they only tried."""
        if self.unsaved:
            return self.unsaved
        kept = {key: value for key, value in self.document.edits.items() if key == "data"}
        return replace(self.document, edits=kept)
