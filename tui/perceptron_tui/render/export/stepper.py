"""A run as plain HTML that steps back and forth, for a notebook's cell or as a page of its own.

Every frame is in the text, and a few lines of script only choose which one shows. Where scripts
are not run, the first frame still does.
"""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template

from perceptron_tui.engine.analysis.result import conclude
from perceptron_tui.engine.declarations import UPDATE
from perceptron_tui.engine.faults import Progress
from perceptron_tui.engine.run import Run
from perceptron_tui.render.charts.figure import Dots, Figure, Pixels
from perceptron_tui.render.ending import ending_text
from perceptron_tui.render.export.animation import pages
from perceptron_tui.render.export.look import BOLD_ROLES, Plate, colour_of, ink
from perceptron_tui.render.lines import Line, Span
from perceptron_tui.render.settings_line import settings_text
from perceptron_tui.render.working.calculation import Working
from perceptron_tui.render.working.equations import Equations, Room
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.render.working.rules import method_rows
from perceptron_tui.render.working.updating import weight_rows

_ROOM = Room(width=62, sum_rows=3)
_MOST_ROWS = 24
"""Of a step's sums, and again of its weights. A large network's others are counted."""
_MOST_DOTS = 400
_BITMAP_DPI = 100
_LABELS = ("first", "back", "next", "last", "slider", "keys", "still")


def _span(span: Span) -> str:
    text, role = span
    if not role:
        return escape(text)
    weight = "bold" if role in BOLD_ROLES else "normal"
    style = f"color: {ink(colour_of(role))}; font-weight: {weight}"
    return f'<span style="{style}">{escape(text)}</span>'


def _working(run: Run, formulas: Formulas, number: int) -> list[Line]:
    """A step's; or at 0, the method and the starting weights."""
    if number:
        working = Working(formulas, run.step(number), UPDATE, _ROOM)
        return [*working.pattern(), *working.calculation(_MOST_ROWS), *working.update(_MOST_ROWS)]
    return [
        [(formulas.words("working.method"), "head")],
        *method_rows(formulas, _ROOM),
        [],
        [(formulas.words("working.start"), "head")],
        *weight_rows(Equations(formulas, _ROOM), run.problem.start, _MOST_ROWS),
    ]


def _heading(run: Run, formulas: Formulas, number: int) -> str:
    if not number:
        return formulas.words("stepper.start")
    facts = {"step": number, "steps": run.finish().steps, "epoch": run.epoch_of(number)}
    return formulas.words("stepper.step", **facts)


def _remarks(run: Run, formulas: Formulas, number: int, following: int | None) -> Iterator[str]:
    """How the run ended; or else that the next frame is not the next step."""
    if number == run.finish().steps:
        yield from filter(None, ending_text(conclude(run), formulas))
    elif following is not None and following != number + 1:
        yield formulas.words("stepper.skips", step=following)


def _frame(heading: str, working: list[Line], remarks: list[str], chart: str, shown: bool) -> str:
    lines = "\n".join("".join(map(_span, line)) for line in working)
    paragraphs = "".join(f"<p>{escape(remark)}</p>" for remark in remarks)
    text = f"<div><p><b>{escape(heading)}</b></p><pre>{lines}</pre>{paragraphs}</div>"
    return f"<section{'' if shown else ' hidden'}>{text}{chart}</section>"


def _is_crowded(figure: Figure) -> bool:
    """Then it is far smaller, and quicker to make, as a bitmap."""
    dots = sum(len(shape.points) for shape in figure.shapes if isinstance(shape, Dots))
    return dots > _MOST_DOTS or any(isinstance(shape, Pixels) for shape in figure.shapes)


def _charts(plates: Sequence[Plate], progress: Progress) -> Iterator[str]:
    for plate, page in zip(plates, pages(plates, progress), strict=True):
        if _is_crowded(plate.figure):
            kind, image = "png", page.as_file("png", _BITMAP_DPI)
        else:
            kind, image = "svg+xml", page.as_file("svg")
        source = f"data:image/{kind};base64,{b64encode(image).decode()}"
        yield f'<img alt="{escape(plate.subtitle)}" src="{source}">'


def as_stepper(
    run: Run, formulas: Formulas, steps: Sequence[int], plates: Sequence[Plate], progress: Progress
) -> str:
    """A frame for each of the steps, which has that step's plate."""
    frames: list[str] = []
    followers = [*steps[1:], None]
    for number, following, chart in zip(steps, followers, _charts(plates, progress), strict=True):
        heading = _heading(run, formulas, number)
        remarks = list(_remarks(run, formulas, number, following))
        working = _working(run, formulas, number)
        frames.append(_frame(heading, working, remarks, chart, shown=not frames))
    template = Template(Path(__file__).with_suffix(".html").read_text("utf-8"))
    return template.substitute(
        {label: escape(formulas.words(f"stepper.{label}")) for label in _LABELS},
        language=formulas.words.language,
        title=escape(plates[0].title),
        settings=escape(settings_text(formulas)),
        last_frame=len(frames) - 1,
        frames="\n".join(frames),
    )


def as_web_page(title: str, stepper: str) -> str:
    return (
        '<!doctype html>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n{stepper}"
    )
