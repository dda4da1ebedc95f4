"""The numbers that a task shows, as small tables."""

from perceptron_tui.course.lessons.attempt import Attempt
from perceptron_tui.course.lessons.claims import Facts
from perceptron_tui.course.lessons.glossary import Labels
from perceptron_tui.course.lessons.measures import column_of
from perceptron_tui.course.lessons.trial import Trial
from perceptron_tui.engine.declarations import UPDATE
from perceptron_tui.language.digits import Digits
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Table, as_lines
from perceptron_tui.render.lines import Line, Span, pad, text_width
from perceptron_tui.render.tables.responses import response_lines
from perceptron_tui.render.working.calculation import Working
from perceptron_tui.render.working.equations import Room
from perceptron_tui.render.working.formulas import Formulas

_MOST_TRIALS = 6
_ROWS_OF_WORKING = 8


def knob_span(value: str, is_chosen: bool, words: Words) -> Span:
    """A value that the student can change. The one at the cursor is between arrows."""
    if is_chosen:
        return words.signs(f"‹ {value} ›"), "cursor"
    return f"[ {value} ]", "key"


def watched(attempt: Attempt, labels: Labels) -> list[Line]:
    names = attempt.task.watch
    column = max((text_width(labels(name)) for name in names), default=0)
    facts = Facts(attempt.shown)
    lines = []
    for name in names:
        value = "?" if attempt.is_secret(name) else facts.shown(name, labels.words)
        lines.append([(f"{pad(labels(name), column)}  ", ""), (value, "bold")])
    return lines


def weights(attempt: Attempt, labels: Labels) -> list[Line]:
    trial = attempt.shown
    shape = trial.problem.shape
    digits = Digits(trial.problem, labels.words.ascii)
    places = shape.places(shape.widths.index(max(shape.widths)))
    rows = []
    for j, neuron in enumerate(shape.neurons):
        row = trial.weights[j]
        rows.append([neuron, *(digits(row[i]) if i < len(row) else "" for i in places)])
    return list(as_lines([Table(["", *(f"w{i}" for i in places)], rows, left=1)], 0))


def answers(attempt: Attempt, labels: Labels, width: int, rows: int) -> list[Line]:
    formulas = Formulas(attempt.shown.problem, labels.words)
    return response_lines(formulas, attempt.shown.score, width, rows, labels)


def trials(attempt: Attempt, labels: Labels, width: int, rows: int) -> list[Line]:
    """The latest that the student has been through, each with what it gave."""
    task = attempt.task
    names = [*(task.knobs or task.changes), *task.watch]
    latest = attempt.trail[-min(_MOST_TRIALS, rows - 1) :]

    def cell(trial: Trial, name: str) -> str:
        """A knob as it was set, though training may have moved it since."""
        if name in task.knobs:
            return labels.words.text(trial.changes[name])
        if trial is not attempt.start and attempt.task.changes and attempt.is_secret(name):
            return "?"
        return Facts(trial).shown(name, labels.words)

    cells = [[cell(trial, name) for name in names] for trial in latest]
    return list(as_lines([Table([labels(name) for name in names], cells)], width)) if cells else []


def working(attempt: Attempt, labels: Labels, width: int) -> list[Line]:
    """Of the next step, as far as it gives nothing away."""
    trial = attempt.start if attempt.task.changes else attempt.shown
    stage = UPDATE
    column = column_of(trial, attempt.task.asked)
    if column and not attempt.solved:
        stage = column.stage - 1
    formulas = Formulas(trial.run.problem, labels.words)
    worked = Working(formulas, trial.next_step, stage, Room(width, 2))
    return [*worked.pattern(), *worked.calculation(_ROWS_OF_WORKING), *worked.update(4)]
