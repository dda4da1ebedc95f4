"""Practice, by pressing keys."""

import pytest

from helpers import screen


async def test_practice():
    async with screen("or") as ui:
        text = await ui.press("p")
        assert not any(hint in text for hint in ("○!", "Line:", "Wrong with", "· ·", "answer 1"))
        assert "leaving the bias" in await ui.enter("0")
        assert "Right: net is 1.5" in await ui.enter("3/2")
        await ui.enter("1")
        assert "output minus target" in await ui.enter("1")
        assert "0 - 1 = -1" in await ui.enter("1")
        assert "Right" in await ui.enter("0,5") and "changed" not in ui.text
        assert "Step complete" in await ui.enter("=")
        text = await ui.press("enter escape")
        assert "4 of 6" in text and "(2 times)" in text
        assert "Step 1 " in await ui.press("escape")


@pytest.mark.parametrize(("name", "answer"), [("xor-backprop", "0,17"), ("adaline", ".4")])
async def test_practice_with_other_rules(name, answer):
    async with screen(name) as ui:
        await ui.press("p")
        assert "Right" in await ui.enter(answer)


async def test_practising_a_network_reveals_a_cell_at_a_time():
    async with screen("xor-backprop") as ui:
        await ui.press("p")
        text = await ui.enter(".17")
        assert "= f(0.17)" in text and "0.5424" not in text and "h1.output = ?" in text
        for answer in (".5424", ".32", ".5793", ".1033", ".5258", "-.5258"):
            assert "Right" in (text := await ui.enter(answer))
        assert "y1.delta = ?" in text and "0.1311" not in text
        assert "y1: (w0, w1, w2) = (0.22, 0.18, -0.37)" in await ui.press("enter")
        assert "7 of 7" in await ui.press("escape q")


async def test_practice_shows_every_number_that_is_needed_and_no_later_answer():
    async with screen("three-classes") as ui:
        text = await ui.burst("p " + "9 enter " * 8)
        assert "y2.output = ?" in text and "(0, 0, 1)" not in text
    async with screen("xor-backprop", size=(72, 20)) as ui:
        text = await ui.burst("p " + "9 enter " * 26)
        assert "h2.w0' = " in text and "≈0.0118" in text.replace("≈ ", "≈") and "0.32" in text
