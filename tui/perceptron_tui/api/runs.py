"""A run and its steps as Python sees them: flat where there is one neuron, and printable."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any

from perceptron_tui.api.arrays import new_patterns
from perceptron_tui.api.errors import in_words, words
from perceptron_tui.engine import run as engine
from perceptron_tui.engine import step as record
from perceptron_tui.engine.analysis.answers import Answers
from perceptron_tui.engine.analysis.result import Result, conclude
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem
from perceptron_tui.files.disk import typed_path
from perceptron_tui.files.drafts import write_file
from perceptron_tui.files.formats import DATA, DOCUMENTS, PLOTS, TABLES, format_of
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.language.words import Words
from perceptron_tui.render import report
from perceptron_tui.render.blocks import Block, Paragraph, as_html, as_text
from perceptron_tui.render.ending import brief
from perceptron_tui.render.export import handouts
from perceptron_tui.render.lines import plain
from perceptron_tui.render.tables.choice import run_listing
from perceptron_tui.render.tables.listing import Listing
from perceptron_tui.render.tables.steps import longest_trace, steps_listing
from perceptron_tui.render.working.calculation import Working
from perceptron_tui.render.working.formulas import Formulas

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from perceptron_tui.api.experiments import Experiment

NOTEBOOK_ROWS = 100
WATCHED_STEPS = 16
"""Watching a few steps of a caller's own rule finds its slips before they do harm."""


def _weights(problem: Problem, weights: Weights) -> Any:
    """Weights as the caller sees them: no w0 without a bias, and a lone neuron's in one row."""
    rows = tuple(row if problem.shape.biased else row[1:] for row in weights)
    return rows[0] if problem.shape.single else rows


def _flat(values: tuple[Any, ...]) -> Any:
    """Several values as a tuple, one by itself, and none as `None`."""
    if not values:
        return None
    return values[0] if len(values) == 1 else values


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
        self.before = _weights(problem, step.before)
        self.after = _weights(problem, step.after)
        self.mistake = step.mistake
        self.updated = step.updated
        for name, kind in problem.rule.quantities.items():
            if kind.each != "weight":
                values = tuple(problem.named(name, value) for value in step.of(name))
                setattr(self, name, _flat(values))
            elif name in step.kept and name not in ("w", "held"):
                setattr(self, name, _weights(problem, step.kept[name]))

    def __repr__(self) -> str:
        say = words()
        title, *rest = map(plain, Working(Formulas(self._problem, say), self._step).whole())
        return "\n".join([f"{say('header.step', step=self.number)}. {title}", *rest])


class Run:
    """A sequence of steps, and how it ends."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._problem = document.problem
        self._run = engine.Run(self._problem)
        if not self._problem.rule.is_bundled:
            self._run.recorder.take(self._run.recorder.start)
            list(self._run.steps(min(len(self._problem.order), WATCHED_STEPS)))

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

    @property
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
        return _weights(self._problem, self._problem.start)

    @property
    def weights(self) -> Any:
        """(w0, w1, …), or such a row for each neuron."""
        return _weights(self._problem, self._ending.weights)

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

    @in_words()
    def predict(self, inputs: Any) -> list[Any]:
        """A class for each row, or the output when the targets are quantities.

        The rows are as the training file has them, words included; or `inputs` is a file's path.
        """
        patterns = new_patterns(inputs, self.document)
        return Answers(self._problem, patterns, self._ending.weights).values()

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

    def _listing(self, name: str, trace: str | None, classify: Any) -> Listing:
        formulas = Formulas(self._problem, words())
        return run_listing(self._result, formulas, name, trace, self._new(classify))

    @in_words()
    def table(self, format: str = "table", name: str | None = None, classify: Any = None) -> str:
        """What `perceptron run --format --table --classify` writes."""
        _check_format(format, TABLES)
        if name:
            listing = self._listing(name, "all" if format in DATA else None, classify)
            return "".join(handouts.listing_as(format, listing))
        is_too_long = self.steps > longest_trace(self._problem) and format != "csv"
        trace = "none" if is_too_long else "all"
        new = self._new(classify)
        return "".join(handouts.export(self._result, words(), format, trace, new=new))

    @in_words()
    def rows(self, name: str, classify: Any = None) -> list[dict[str, Any]]:
        """One of its tables, by the columns of its CSV file."""
        return list(self._listing(name, "all", classify).mappings())

    @in_words()
    def solution(self, format: str = "table", whole: bool = False) -> str:
        """What `perceptron run --solution` writes. A long run has all its steps only if `whole`."""
        _check_format(format, DOCUMENTS)
        trace = "all" if whole else "first"
        return "".join(handouts.export(self._result, words(), format, trace, worked=True))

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
        steps = self._run.steps(NOTEBOOK_ROWS)
        blocks: list[Block] = [steps_listing(self._result, formulas, steps).table()]
        if self.steps > NOTEBOOK_ROWS:
            said = formulas.words("report.first_steps", shown=NOTEBOOK_ROWS, total=self.steps)
            blocks.append(Paragraph(said))
        return "".join(as_html([*blocks, *report.result_blocks(self._result, formulas)]))

    @in_words()
    def plot(
        self,
        file: str | PathLike[str] | None = None,
        view: str | None = None,
        step: int | None = None,
    ) -> "Figure":
        """What `perceptron plot` draws, as matplotlib's figure. `file` is replaced if it exists."""
        from perceptron_tui.render.export.pictures import Pictures, page_of

        pictures = Pictures(self._run, words(), view)
        if file is not None:
            path = typed_path(fspath(file))
            write_file(path, pictures.file(format_of(path, PLOTS), step), overwrite=True)
        return page_of(pictures.plate(step))

    @in_words()
    def show(self) -> None:
        """Open the training screen, until it is quit."""
        from perceptron_tui.ui.launch import launch
        from perceptron_tui.ui.terminal.checks import ascii_locale, require_terminal

        require_terminal()
        launch(self.document, Words(words().language, ascii_locale()), True, remembers=False)
