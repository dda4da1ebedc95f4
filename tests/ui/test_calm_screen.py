"""Nothing on the training screen covers or cuts what matters, and what it says is true."""

import re
from pathlib import Path

import pytest

from helpers import run_of, screen
from perceptron_tui.render.lines import plain, width_of

SCENARIOS = sorted(path.stem for path in (Path(__file__).parents[2] / "scenarios").glob("*.yaml"))
SIZES = ((80, 24), (100, 30), (140, 40))


def squeezed(text):
    return "".join(text.split())


class Spy:
    """Notes what a part of the screen drew, before it was laid out among the others."""

    def __init__(self, monkeypatch, owner, name):
        self.drawn = []
        method = getattr(owner, name)

        def noting(*arguments):
            lines = method(*arguments)
            self.drawn += [plain(line).strip() for line in lines]
            return lines

        monkeypatch.setattr(owner, name, noting)


def check_table(page, lines, width):
    session = page.session
    problem = session.problem
    words = page.board.formulas.words
    left = page.board._left_width(width) + 1
    column = [line[:left] for line in lines]
    (top,) = [n for n, line in enumerate(column) if re.match(rf" +{words('term.step')}\b", line)]
    header = column[top]
    rows = [line for line in column[top + 1 :] if re.match(r"[▶ ] +\d+[ │].*│|[▶ ] +\d+ ?│", line)]
    assert re.match(rf"▶ +{session.cursor}\b", rows[-1])
    assert all(row.partition("│")[2].strip(" │") for row in rows)
    assert ".." not in "".join([header, *rows])

    if problem.rule.learns and not problem.stores:
        shown = len(re.findall(r"w\d+'", header))
        left_out = re.search(r"\+(\d+) (weight|peso)", header)
        assert shown + int(left_out[1] if left_out else 0) == len(problem.shape.slots)
    if width >= 100 and problem.coding.kind != "none" and problem.rule.presenting:
        assert words("narrow.target") in header


def check_page(page, width, height, monkeypatch):
    board = page.board
    with monkeypatch.context() as patch:
        working = Spy(patch, board.pane, "column")
        weights = Spy(patch, board.pane, "starting_weights")
        chart = Spy(patch, board.view(board.choices.view), "draw")
        body = page.body(width, height - 2)
    assert len(body) == height - 2 and max(map(width_of, body)) <= width
    lines = [plain(line) for line in body]
    text = "\n".join(lines)

    said = "".join(line[3:] for line in lines if line.startswith(" ▌"))
    assert squeezed(said) == squeezed("".join(message for message, _ in page.messages()))
    assert working.drawn or weights.drawn
    for line in working.drawn + weights.drawn + chart.drawn:
        assert line in text
    if board.choices.view not in ("recall", "pixels", "cube", "network"):  # Those have no axes.
        (axis,) = [n for n, line in enumerate(chart.drawn) if line.startswith("└")]
        labels, legend = chart.drawn[axis + 1 : axis + 3]
        assert re.search(r"\d", labels) and legend
    assert not re.search("= *≈", text)
    if page.session.cursor:
        check_table(page, lines, width)


@pytest.mark.parametrize("name", SCENARIOS)
async def test_nothing_covers_or_cuts_what_matters(name, monkeypatch):
    last = run_of(name).finish().steps
    async with screen(name) as ui:
        page = ui.app.screen
        session = page.session
        noted = [step for step in session.document.scenario.notes if step != "end"]
        for _language in ("en", "es"):
            for width, height in SIZES:
                for step in sorted({0, 1, *noted, last // 2, last}):
                    session.move(session.prepare(step))
                    check_page(page, width, height, monkeypatch)
                    if 0 < step < last:  # A longer note would make the chart jump.
                        assert sum(line[0][0] == " ▌ " for line in page.body(80, 22) if line) <= 3
            await ui.press("l")
