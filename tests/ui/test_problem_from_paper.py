from fractions import Fraction

import pytest
from textual.events import Paste

from helpers import screen
from perceptron_tui.engine.faults import Fault
from perceptron_tui.ui.flows.pattern_text import Pattern, pattern_text, read_pattern

CUSTOM = "down down down enter"
HALF = Fraction(1, 2)


def patterns(ui):
    patterns = ui.app.session.problem.scenario.patterns
    return [(*patterns.inputs(i), patterns.labels[i]) for i in range(len(patterns))]


async def paste(ui, text):
    ui.app.post_message(Paste(text))
    return await ui.settle()


@pytest.mark.parametrize(
    ("text", "inputs", "label"),
    [
        ("(1, 0, 0) -> -1", [1, 0, 0], -1),
        ("(1,0,0)→−1", [1, 0, 0], -1),
        ("1 0 -> - 1", [1, 0], -1),
        ("x = (1, 0) target 1", [1, 0], 1),
        ("x = 1 0 target = 1", [1, 0], 1),
        ("Patrón 1 de 4  x = (−1, 0)  deseada 0", [-1, 0], 0),
        ("p1 = [1, -1], t1 = 0", [1, -1], 0),
        ("2. (1, 0): yes", [1, 0], "yes"),
        ("(0,5; -0,5) -> 1", [HALF, -HALF], 1),
        ("0,5;2;1", [HALF, 2], 1),
        ("1,0,-1", [1, 0], -1),
        ("1, 0, -1", [1, 0], -1),
        ("| 1 | 1/2 | +1 |", [1, HALF], 1),
        ("0 1 = [1, 0]", [0, 1], (1, 0)),
        ("(0, 1) → (1, 0)", [0, 1], (1, 0)),
        ("(3) -> Iris setosa", [3], "Iris setosa"),
    ],
)
def test_a_pattern_is_read_as_it_is_printed(text, inputs, label):
    pattern = read_pattern(text, None)
    assert pattern == (inputs, label)
    assert read_pattern(text, pattern) == read_pattern(pattern_text(pattern), pattern) == pattern


@pytest.mark.parametrize(
    "text",
    ["1", "(1, 0)", "(1, 0) ->", "-> 1", "(1, 0, 0) -> 1", "() -> 1", "1 0 = [1, 0]", "a b c"],
)
def test_what_is_not_such_a_pattern_is_refused(text):
    with pytest.raises(Fault):
        read_pattern(text, Pattern([0, 0], 1))


@pytest.mark.parametrize(("language", "offer"), [("en", "Press b"), ("es", "Pulsa b")])
async def test_a_whole_problem_is_typed_from_blank(language, offer):
    async with screen(None, (72, 20), language) as ui:
        assert offer in await ui.press(CUSTOM)
        await ui.press("b")
        for line in ("(1, 0, 0) -> -1", "0 1 0 1", "0 0 1 1", "1 1 1 -1"):
            await ui.enter(line)
        assert "w0, w1, w2, w3" in await ui.press("enter")
        await paste(ui, "(0,5; −1; 2; 0)")
        await ui.press("enter")
        await ui.enter("0,5")
        await ui.press("t")
        problem = ui.app.session.problem
        assert patterns(ui) == [(1, 0, 0, -1), (0, 1, 0, 1), (0, 0, 1, 1), (1, 1, 1, -1)]
        assert (problem.start, problem.rate) == (((HALF, -1, 2, 0),), HALF)
        assert problem.coding.classes == (-1, 1)


async def test_pasted_rows_wait_behind_a_bad_one_and_all_arrive():
    async with screen() as ui:
        await ui.press(CUSTOM)
        text = await paste(ui, "0\t0\t0\r\n0 1\r\n\r\n1 0 1\r\n1 1 1")
        assert "2 inputs and then the target" in text and "2 more lines are waiting" in text
        await ui.press("end")
        assert "4  (1, 1) -> 1" in await ui.enter(" 1")
        await ui.press("enter escape a")
        await paste(ui, "".join(f"{n} 2 0\n" for n in range(300)))
        await ui.press("enter")
        assert patterns(ui)[:5] == [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 1), (0, 2, 0)]
        assert len(patterns(ui)) == 304


async def test_an_earlier_row_is_taken_back_and_corrected():
    async with screen() as ui:
        await ui.press(f"{CUSTOM} b")
        await paste(ui, "0 0 1\n1 1 1")
        await ui.press("up up backspace 0 enter enter escape")
        assert patterns(ui) == [(0, 0, 0), (1, 1, 1)]


@pytest.mark.parametrize(("keys", "classes"), [("enter", (-1, 1)), ("down enter", (-1, 0, 1))])
async def test_a_first_minus_one_is_asked_about(keys, classes):
    async with screen() as ui:
        await ui.press(f"{CUSTOM} enter")
        assert "write every 0 as -1" in await ui.enter("(0, 0) -> -1")
        assert ("3 classes" in await ui.press(keys)) == (len(classes) == 3)
        assert ui.app.session.problem.coding.classes == classes


@pytest.mark.parametrize(("keys", "width", "bias"), [("enter", 1, -1), ("down enter", 2, 1)])
async def test_a_constant_first_input_may_be_the_bias(keys, width, bias):
    async with screen() as ui:
        await ui.press(CUSTOM)
        await paste(ui, "(-1, 0) -> 0\n(-1, 2) -> 1")
        assert "Is that the bias input?" in await ui.press("enter")
        await ui.press(keys)
        scenario = ui.app.session.problem.scenario
        assert (scenario.patterns.width, scenario.bias) == (width, bias)


async def test_rows_that_cannot_be_trained_are_not_lost():
    async with screen() as ui:
        await ui.press(f"{CUSTOM} b")
        await ui.enter("0 cat")
        assert "nothing to tell apart" in " ".join(
            (await ui.press("enter")).replace("│", "").split()
        )
        await ui.enter("1 dog")
        await ui.press("enter enter enter")
        assert patterns(ui) == [(0, "cat"), (1, "dog")]
