"""A run as Python sees it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, overload

from perceptron_tui.api import predictions
from perceptron_tui.api.arrays import new_patterns
from perceptron_tui.api.errors import in_words, words
from perceptron_tui.api.frames import as_frame
from perceptron_tui.api.steps import Step, plain_weights
from perceptron_tui.engine import run as engine
from perceptron_tui.engine import step as record
from perceptron_tui.engine.analysis.answers import Answers, class_value
from perceptron_tui.engine.analysis.result import Result, conclude
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.functions import Array
from perceptron_tui.files.disk import typed_path
from perceptron_tui.files.drafts import write_file
from perceptron_tui.files.formats import DATA, DOCUMENTS, PLOTS, TABLES, format_of
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.language.words import Words
from perceptron_tui.render import report
from perceptron_tui.render.blocks import Block, Paragraph, as_html, as_text
from perceptron_tui.render.ending import brief
from perceptron_tui.render.export import handouts
from perceptron_tui.render.tables.choice import run_listing
from perceptron_tui.render.tables.listing import Listing
from perceptron_tui.render.tables.steps import is_too_large, is_too_wide, steps_listing
from perceptron_tui.render.working.formulas import Formulas

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from perceptron_tui.api.experiments import Experiment

NOTEBOOK_ROWS = 100
MOST_STEPS_SHOWN = 500
WATCHED_STEPS = 16
"""Watching a few steps of a caller's own rule finds its slips before they do harm."""


def _is_pair(given: object) -> bool:
    """Is it `(inputs, targets)`, and not two rows of inputs? Then its first part is a table."""
    if not isinstance(given, tuple) or len(given) != 2:
        return False
    inputs = given[0]
    if not isinstance(inputs, Iterable):
        return False
    first_row = next(iter(inputs), None)
    has_rows = isinstance(first_row, Iterable) and not isinstance(first_row, str)
    return has_rows or hasattr(inputs, "columns")


def _check_format(format: str, formats: Sequence[str]) -> None:
    if format not in formats:
        raise Fault("wants_choice", "format", text=format, choices=formats)


class Run:
    """A sequence of steps, and how it ends."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._problem = document.problem
        self._run = engine.Run(self._problem)
        if not self._problem.rule.is_bundled:
            self._run.recorder.take(self._run.recorder.start)
            list(self._run.steps(min(len(self._problem.order), WATCHED_STEPS)))

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle has the ending, and the scenario, from which any step is worked out again."""
        ending = vars(self).get("_ending") or self._run.ending
        return Run, (self.document,), {"_ending": ending} if ending else None

    # Steps

    def __len__(self) -> int:
        return self.steps

    def __iter__(self) -> Iterator[Step]:
        number = 1
        while self._reach(number) == number:
            yield self.step(number)
            number += 1

    def __getitem__(self, index: int | slice) -> Any:
        """From 0, as in a list."""
        if isinstance(index, slice):
            return [self.step(n + 1) for n in range(self.steps)[index]]
        return self.step(index + 1 if index >= 0 else self.steps + index + 1)

    @in_words()
    def _reach(self, number: int) -> int:
        """Train as far as that step. Returns its number, or the last step's if the run ends."""
        return self._run.reach(number)

    @in_words()
    def step(self, number: int) -> Step:
        """From 1, as on the screen."""
        return Step(self._problem, self._run.step(number))

    # The ending

    @cached_property
    @in_words()
    def _ending(self) -> record.Ending:
        return self._run.finish()

    @cached_property
    def _result(self) -> Result:
        assert self._ending  # Train through `_ending`, which puts any fault into words.
        return conclude(self._run)

    @property
    def outcome(self) -> str:
        """`converged`, `cycle`, `limit` or `diverged`."""
        return self._ending.outcome

    @property
    def epochs(self) -> int:
        return self._ending.epochs

    @property
    def steps(self) -> int:
        return self._ending.steps

    @property
    def updates(self) -> int:
        return self._ending.updates

    @property
    def start(self) -> Any:
        return plain_weights(self._problem, self._problem.start)

    @property
    def weights(self) -> Any:
        """(w0, w1, …), or such a row for each neuron."""
        return plain_weights(self._problem, self._ending.weights)

    @property
    def mistakes_per_epoch(self) -> list[int]:
        return list(self._run.mistakes[: self.epochs])

    @property
    def error_per_epoch(self) -> list[float] | None:
        return list(self._run.errors[: self.epochs]) if self._problem.rule.lowers_error else None

    @property
    def findings(self) -> dict[str, Any]:
        """What the rule says of its final state, such as the memory that it reached."""
        return {key: fact for key, fact in self._result.findings.items() if key != "findings"}

    @property
    def wrong(self) -> list[int]:
        """The numbers of the training patterns that the final weights get wrong."""
        sample = self._problem.training
        score = Score(self._problem, sample, self._ending.weights)
        return [sample.numbers[i] for i in score.wrong]

    @property
    def control_accuracy(self) -> float | None:
        problem = self._problem
        if not (problem.control and problem.coding.graded):
            return None
        return Score(problem, problem.control, self._ending.weights).accuracy

    # New inputs

    @property
    def classes(self) -> list[Any]:
        """In the order of the output neurons, and of `predict_proba`'s columns."""
        coding = self._problem.coding
        return [class_value(coding, k) for k in range(len(coding.classes)) if coding.graded]

    def answers_to(self, patterns: Patterns) -> Answers:
        return Answers(self._problem, patterns, self._ending.weights)

    def _answers(self, inputs: Any, targets: Any = None) -> Answers:
        return self.answers_to(new_patterns(inputs, self.document, targets))

    @in_words()
    def predict(self, inputs: Any) -> Any:
        """A class for each row, or the output when the targets are quantities.

        The rows are as the training file has them, words included; or `inputs` is a file's path.
        An array or a frame gets an array, and anything else a list.
        """
        values = self._answers(inputs).values()
        return predictions.as_array(values) if hasattr(inputs, "ndim") else values

    @in_words()
    def predict_proba(self, inputs: Any) -> Array:
        """For each row, the probability of each of the `classes`."""
        return predictions.probabilities(self._answers(inputs))

    @in_words()
    def score(self, inputs: Any, targets: Any = None) -> float:
        """The share of right answers; or for quantities, R². A file has its own targets."""
        return predictions.score(self._answers(inputs, targets))

    def _new(self, given: Any) -> Patterns | None:
        """From a file's name, rows of inputs, or `(inputs, targets)`."""
        if given is None:
            return None
        inputs, targets = given if _is_pair(given) else (given, None)
        return new_patterns(inputs, self.document, targets)

    @in_words()
    def compare(self, *vary: str, runs: int | None = None, classify: Any = None) -> "Experiment":
        """What `perceptron compare` does. Each of `vary` is like `"rate=0.1,1"`."""
        from perceptron_tui.api.experiments import Experiment
        from perceptron_tui.course.compare.experiment import (
            classified,
            plan,
            run_groups,
            usual_runs,
        )

        runs = usual_runs(vary) if runs is None else runs
        new = self._new(classify)
        found = run_groups(plan(self.document, vary, runs), runs, pockets="full")
        return Experiment(classified(found, new) if new else found)

    # As text and pictures

    def _listing(self, name: str, trace: str | None, classify: Any, format: str) -> Listing:
        formulas = Formulas(self._problem, words(format))
        return run_listing(self._result, formulas, name, trace, self._new(classify))

    @in_words()
    def table(self, format: str = "table", name: str | None = None, classify: Any = None) -> str:
        """What `perceptron run --format --table --classify` writes."""
        _check_format(format, TABLES)
        if name:
            listing = self._listing(name, "all" if format in DATA else None, classify, format)
            return "".join(handouts.listing_as(format, listing))
        trace = "none" if is_too_large(self._result, format) else "all"
        new = self._new(classify)
        return "".join(handouts.export(self._result, words(format), format, trace, new=new))

    @in_words()
    def rows(self, name: str, classify: Any = None) -> list[dict[str, Any]]:
        """One of its tables, by the columns of its CSV file."""
        return list(self._listing(name, "all", classify, "csv").mappings())

    @in_words()
    def frame(self, name: str = "steps", classify: Any = None) -> Any:
        """The same as a pandas frame, with doubles for fractions."""
        return as_frame(self._listing(name, "all", classify, "csv"))

    @in_words()
    def solution(self, format: str = "table", whole: bool = False) -> str:
        """What `perceptron run --solution` writes. A long run has all its steps only if `whole`."""
        _check_format(format, DOCUMENTS)
        trace = "all" if whole else "first"
        return "".join(handouts.export(self._result, words(format), format, trace, worked=True))

    @in_words()
    def mark(self, table: str | PathLike[str]) -> str:
        """What `perceptron mark` says of a table worked by hand."""
        from perceptron_tui.course.marking.mark_report import mark_blocks
        from perceptron_tui.course.marking.marker import mark
        from perceptron_tui.course.marking.submission import read_submission

        found = mark(self._run, read_submission(typed_path(fspath(table)), self._problem))
        return "".join(as_text(mark_blocks(found, self._problem, words())))

    def __str__(self) -> str:
        return self.table().rstrip()

    def __repr__(self) -> str:
        return f"<Run: {brief(self._ending, words())}>"

    def _repr_html_(self) -> str:
        formulas = Formulas(self._problem, words())
        if is_too_wide(self._problem):
            return "".join(as_html(report.result_blocks(self._result, formulas)))
        steps = self._run.steps(NOTEBOOK_ROWS)
        blocks: list[Block] = [steps_listing(self._result, formulas, steps).table()]
        if self.steps > NOTEBOOK_ROWS:
            said = formulas.words("report.first_steps", shown=NOTEBOOK_ROWS, total=self.steps)
            blocks.append(Paragraph(said))
        return "".join(as_html([*blocks, *report.result_blocks(self._result, formulas)]))

    @overload
    def plot(
        self,
        file: str | PathLike[str] | None = None,
        view: str | None = None,
        step: int | None = None,
    ) -> "Figure": ...

    @overload
    def plot(
        self,
        file: str | PathLike[str] | None = None,
        view: str | None = None,
        step: int | None = None,
        *,
        ax: "Axes",
    ) -> "Axes": ...

    @in_words()
    def plot(
        self,
        file: str | PathLike[str] | None = None,
        view: str | None = None,
        step: int | None = None,
        ax: "Axes | None" = None,
    ) -> "Figure | Axes":
        """What `perceptron plot` draws, as matplotlib's figure. `file` is replaced if it exists.

        Given `ax`, it draws there and returns that, as pandas does: a notebook would show the
        caller's own figure twice.
        """
        from perceptron_tui.api.notebook import plot_on, shown_page
        from perceptron_tui.render.export.pictures import Pictures, page_of

        pictures = Pictures(self._run, words("png"), view)
        if file is not None:
            path = typed_path(fspath(file))
            write_file(path, pictures.file(format_of(path, PLOTS), step), overwrite=True)
        if ax is not None:
            plot_on(ax, self._run, words(), view, step)
            return ax
        plate = pictures.plate(step)
        return shown_page(plate) if file is None else page_of(plate)

    @in_words()
    def show(self, view: str | None = None, steps: Iterable[int] | None = None) -> None:
        """In a notebook, a stepper through `steps`, with that view. In a terminal, the screen."""
        from perceptron_tui.api.notebook import in_notebook, show_in_cell
        from perceptron_tui.render.export.pictures import Pictures

        if not in_notebook():
            if view is not None or steps is not None:
                raise Fault("only_in_notebook")
            self._open_screen()
            return
        pictures = Pictures(self._run, words(), view)
        numbers = [] if steps is None else list(islice(map(int, steps), MOST_STEPS_SHOWN + 1))
        if len(numbers) > MOST_STEPS_SHOWN:
            raise Fault("too_many_frames", "steps", limit=MOST_STEPS_SHOWN)
        show_in_cell(pictures.stepper(numbers or pictures.telling_steps(None)), repr(self))

    def _open_screen(self) -> None:
        """Until it is quit."""
        from perceptron_tui.ui.launch import launch
        from perceptron_tui.ui.terminal.checks import ascii_locale, require_terminal

        require_terminal()
        launch(self.document, Words(words().language, ascii_locale()), True, remembers=False)
