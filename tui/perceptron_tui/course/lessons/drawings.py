"""Two things that a task draws in characters, for the student to take hold of: a neuron, and a
row of pictures."""

from perceptron_tui.course.lessons.attempt import Attempt
from perceptron_tui.course.lessons.claims import Facts
from perceptron_tui.course.lessons.glossary import Labels
from perceptron_tui.course.lessons.measures import recall_memory
from perceptron_tui.course.lessons.panels import knob_span
from perceptron_tui.engine.faults import Fault
from perceptron_tui.render.charts.gallery import Gallery, cell_rows
from perceptron_tui.render.lines import Line, Span, beside, pad, shorten, text_width, width_of

MOST_INPUTS = 4
_SLOT = 8
"""The columns that an input or a weight takes, with the arrows round it."""
_BOX = 7
"""Those inside the neuron."""
_LONGEST_CAPTION = 18


def _centred(span: Span, width: int, filling: str) -> Line:
    spare = max(0, width - text_width(span[0]))
    return [(filling * (spare // 2), "frame"), span, (filling * (spare - spare // 2), "frame")]


def _wires(attempt: Attempt, labels: Labels, knob: str) -> list[Line]:
    """A heading, and then a row for each input, with a blank one between."""
    words = labels.words
    facts = Facts(attempt.shown)
    places = attempt.shown.problem.shape.places(0)
    names = ["", *map(words.text, attempt.shown.problem.names)]
    captions = [shorten(labels.caption(f"x{i}") or names[i], _LONGEST_CAPTION) for i in places]
    column = max(map(text_width, captions)) + 1

    def value(name: str) -> Span:
        text = "1" if name == "x0" else facts.shown(name, words)
        return (
            knob_span(text, name == knob, words) if name in attempt.knobs else (f" {text} ", "bold")
        )

    wire = words.signs("─")
    heading = f"{' ' * column}{labels('input'):^{_SLOT}}{labels('weight'):^{_SLOT + 8}}"
    lines: list[Line] = [[(heading.rstrip(), "dim")]]
    for i, caption in zip(places, captions, strict=True):
        line: Line = [(pad(caption, column), ""), *_centred(value(f"x{i}"), _SLOT, " ")]
        line += [(words.signs("── ×"), "frame"), *_centred(value(f"w{i}"), _SLOT, " ")]
        lines += [[*line, (2 * wire, "frame")], []]
    return lines[:-1]


def _body(attempt: Attempt, labels: Labels, rows: int) -> list[Line]:
    """What the wires lead to: the net in a box, the test, and the output."""
    words = labels.words
    facts = Facts(attempt.shown)
    is_secret = attempt.task.kind in ("predict", "choose") and not attempt.solved
    net = "?" if is_secret else facts.shown("net", words)
    output = "?" if is_secret else facts.shown("output", words)
    problem = attempt.shown.problem
    if problem.rule.smooth:
        test = words.text(problem.activation)
    else:
        key = "task.at_least" if problem.tie == "high" else "task.over"
        test = words(key, value=facts.shown("threshold", words))
    arrow = (words.signs("─▶ "), "frame")
    middle: Line = [(words.signs("─▶│"), "frame"), *_centred((net, "bold"), _BOX, " ")]
    middle += [(words.signs("│"), "frame"), arrow, (f"{test} ", ""), arrow]
    over_output = " " * (width_of(middle) - _BOX - 4) + labels("output")
    result = f"{output} {labels.caption(output)}".rstrip()
    edge = "─" * _BOX
    lines: list[Line] = [
        [(f"   {labels('net'):^{_BOX}}", "dim")],
        [(words.signs(f"  ╭{edge}╮"), "frame"), (over_output, "dim")],
        [*middle, (result, "good" if output == "1" else "bold")],
        [(words.signs(f"  ╰{edge}╯"), "frame")],
    ]
    return [*([] for _ in range(rows // 2 - 2)), *lines]


def neuron_lines(attempt: Attempt, labels: Labels, knob: str) -> list[Line]:
    """
    sunny    1 ── × 2 ──╮  ╭───╮
                        ├─▶│ 2 │─▶ 3 or more? ─▶ 0
    friends  0 ── × 2 ──╯  ╰───╯
    """
    shape = attempt.shown.problem.shape
    if not shape.single or not 2 <= len(shape.slots) <= MOST_INPUTS:
        raise Fault("chapter_no_neuron", most=MOST_INPUTS)
    wires = _wires(attempt, labels, knob)
    middle = len(wires) // 2
    joints = [" "]
    for row in range(1, len(wires)):
        if row == middle:
            joints.append("┼" if wires[row] else "├")
        else:
            joints.append("┤" if wires[row] else "│")
    joints[1] = "╮"
    joints[-1] = "╯"
    joined: list[Line] = [[(labels.words.signs(joint), "frame")] for joint in joints]
    left = beside(wires, width_of(wires[1]), joined)
    return beside(left, width_of(wires[1]) + 1, _body(attempt, labels, len(wires)))


def picture_lines(attempt: Attempt, labels: Labels, cursor: int | None, width: int) -> list[Line]:
    """The memories; and once recall is in question, the probe and what it has become."""
    words = labels.words
    trial = attempt.shown
    gallery = Gallery(trial.problem)
    memory = recall_memory(trial)
    editing = next(iter(attempt.knobs), "")
    pictures: list[list[Line]] = []

    def add(title: str, cells: list[int], is_edited: bool = False) -> None:
        chosen = cursor if is_edited else None
        rows = cell_rows(gallery.shares(cells), gallery.columns, chosen, words)
        pictures.append([[(title, "head" if is_edited else "dim")], *rows])

    for n, cells in enumerate(gallery.memories):
        label = trial.problem.scenario.patterns.labels[n]
        title = str(n + 1) if label is None else words.label(label)
        add(labels.caption(title.casefold()) or title, cells, n == 0 and editing == "drawing")
    if "probe" in trial.changes or "probe" in trial.document.values:
        add(labels("probe"), list(memory["probe"]), editing == "probe")
        if trial.steps > trial.problem.presentations:
            add(labels("state"), list(memory["state"]))

    lines: list[Line] = []
    used = 0
    for picture in pictures:
        lines = beside(lines, used, picture)
        used += max(map(width_of, picture)) + 2
    if used - 2 > width + 8:
        raise Fault("chapter_too_wide")
    return lines
