"""Nothing on the training screen covers or cuts what matters, and what it says is true."""

import re
from pathlib import Path

import pytest

from helpers import run_of, screen
from perceptron_tui.render.lines import plain, width_of, wrap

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
        left_out = re.search(r"\+(\d+) (weight|peso|w\b)", header)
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


def prose(ui, columns=None):
    return " ".join(" ".join(line[:columns].removeprefix(" ▌") for line in ui.lines).split())


@pytest.mark.parametrize(
    ("language", "net"), [("en", "called the net"), ("es", "llama entrada neta")]
)
async def test_a_lesson_opens_with_its_text_and_the_formulas_a_key_away(language, net):
    async with screen("or", language=language) as ui:
        assert not ui.lines[1].strip() and ui.lines[2].startswith(" ▌ ") and net in prose(ui)
        assert re.findall(r"(?m)^ +(\d) +(\d) │ +(\d)", ui.text) == [
            tuple(row) for row in ("000", "011", "101", "111")
        ]
        assert re.search("w0 += 1.5", ui.text) and "! " in ui.text and "w1·x1" not in ui.text
        await ui.press("s")
        assert net in prose(ui)
        assert "w0·1 + w1·x1 + w2·x2" in await ui.press("enter")
        assert "w0·1 + w1·x1 + w2·x2" in await ui.press("escape h")


@pytest.mark.parametrize(("language", "course"), [("en", "Course"), ("es", "Curso")])
async def test_the_first_lesson_points_to_the_course(language, course):
    async with screen("or", language=language) as ui:
        description = ui.app.words.own(ui.app.session.problem.scenario.description)
        assert len(wrap(description, 50)) <= 4
        await ui.press("f")
        for text in (description, prose(ui)):
            assert course in text and "perceptron learn" in text


async def test_why_leads_with_the_plain_reason_and_keeps_the_theorem_for_a_key():
    async with screen("and") as ui:
        text = await ui.press("w")
        assert ui.lines[2].startswith(" Yes. A neuron draws one straight line")
        assert "γ" not in text and "cannot go on for ever" in prose(ui, 49)
        assert "(R/γ)²" in await ui.press("t")
        assert await ui.press("t") == text
    async with screen("xor") as ui:
        assert "theorem" not in await ui.press("w t")
        assert ui.lines[2].startswith(" No. A neuron draws one straight line")
    async with screen("majority", rule="hebb") as ui:
        await ui.press("w")
        assert "straight line" not in ui.text and "for ever" not in prose(ui, 49)


async def test_hopfields_rows_and_heading_are_in_words():
    async with screen("hopfield") as ui:
        text = await ui.press("space space space space space")
        assert "3 │ Storing memory 3 of 3" in text and "Recall, sweep 1: neuron 2's turn" in text


async def test_being_a_neuron_that_fits_a_line_shows_its_error():
    async with screen("line-fit") as ui:
        text = await ui.press("b")
        assert "No line" not in text and "Mean squared error: 5.536" in text
        assert "Mean squared error: 4.746" in await ui.press("right")


async def test_patterns_that_are_left_out_are_accounted_for():
    async with screen("iris") as ui:
        assert "Classes left out: virginica. Patterns: 80 for training, 20 for control." in ui.text
        assert "Classes left out: virginica" in await ui.press("h")
        text = await ui.press("space")
        assert "Pattern 1  target" in text and "150" not in text
        assert "Classes left out: setosa" in await ui.press("i n enter down down enter")


@pytest.mark.parametrize("size", SIZES)
async def test_the_distance_view_counts_every_flower(size):
    async with screen("iris", size) as ui:
        text = await ui.press("f")
        assert "patterns per row" in text
        assert sum(map(int, re.findall(r"(\d+)┤", text))) == 80


async def test_a_longer_trial_is_told_apart_from_the_run():
    async with screen("xor-backprop", weights="zeros") as ui:
        await ui.press("f")
        assert re.search(
            r"limit of 20000 epochs.* A separate, longer trial \(\d+ epochs", prose(ui)
        )
        assert "▶ 80000" in ui.text and "! wrong" in ui.text


@pytest.mark.parametrize(("name", "said"), [("and", True), ("or", False)])
async def test_what_if_says_when_the_rate_only_rescales(name, said):
    async with screen(name) as ui:
        await ui.press("i enter backspace")
        assert ("the rate only rescales" in await ui.enter("2")) == said


async def test_practice_shows_each_answer_at_once():
    async with screen("reward") as ui:
        await ui.press("p")
        text = await ui.enter("0")
        assert "= 0·1 + 0·0 + 0·0 = 0" in text and "p      = ?" in text
        assert re.search(r"▶ +1 ?│ +0 +0 ?│ +0 ", text) and "0.5" not in text


@pytest.mark.parametrize("ascii", [False, True])
@pytest.mark.parametrize("name", ["adaline", "xor-backprop", "anneal", "reward", "competitive"])
async def test_a_rounded_value_has_one_sign(name, ascii):
    async with screen(name, ascii=ascii, decimals=1) as ui:
        await ui.press("g 1 4 enter s")
        for keys in ("", "space", "space", "enter", "escape b", "escape p", *["9 enter"] * 6):
            assert not re.search("(?<![<>!])= *[≈~]", await ui.press(keys))


async def test_the_first_chart_of_softmax_has_a_wide_region_for_each_class():
    async with screen("softmax") as ui:
        body = ui.app.screen.body(80, 22)
        for tint in ("tint0", "tint1", "tint2"):
            assert sum(len(text) for line in body for text, role in line if role == tint) > 25
