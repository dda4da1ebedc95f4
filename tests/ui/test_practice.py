"""Practice, by pressing keys."""

import json
from pathlib import Path

import pytest

from helpers import LECTURE, screen, state_folder, write
from perceptron_tui.files import saved_state


async def test_practice():
    async with screen("or") as ui:
        text = await ui.press("p")
        assert not any(hint in text for hint in ("○!", "Line:", "Wrong with", "· ·", "answer 1"))
        assert "leaving the bias" in await ui.enter("0")
        assert "Right: net is 1.5" in await ui.enter("3/2")
        await ui.enter("1")
        assert "output minus target" in await ui.enter("1")
        assert "0 - 1 = -1" in await ui.enter("1")
        assert "Will the weights change?" in ui.text
        assert "Which way will the line move" in await ui.press("y enter")
        assert "Not so. The output was above the target" in await ui.press("+")
        assert "Right" in await ui.enter("1,5+1*(-1)") and "changed" not in ui.text
        assert "Step complete" in await ui.enter("=")
        text = await ui.press("enter escape")
        assert "Sums: 4 of 6" in text and "Understanding: 1 of 2" in text and "2 times: " in text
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
        text = await ui.burst("p " + "9 enter " * 20 + "y " + "9 enter " * 6)
        assert "h2.w0' = " in text and "≈0.0118" in text.replace("≈ ", "≈") and "0.32" in text


async def test_the_lectures_first_epoch_takes_few_keys_and_gives_nothing_away():
    async with screen("or") as ui:
        await ui.press("p")
        for row in LECTURE[:4]:
            sums = " ".join(f"{' '.join(value)} enter" for value in row[8:11])
            update = "y 2 0 . 5 enter = enter" if row[10] != "0" else "n"
            text = await ui.burst(f"{sums} {update}")
        assert "Is training over?" in text
        assert not any(hint in text for hint in ("Line:", "Wrong with", "Corrections", "!"))
        assert "two keys" in await ui.press("7")
        assert "Not so. It goes on: epoch 1 had a mistake" in await ui.press("s")
        assert "Sums: 15 of 15" in await ui.press("escape") and "5 of 6" in ui.text


@pytest.mark.parametrize(
    ("name", "keys", "needed"),
    [
        ("anneal", "space space p" + " 9 enter" * 6, "draw = 0."),
        ("hopfield", "p" + " 9 enter" * 4, "it was -52"),
    ],
)
async def test_a_question_comes_with_the_numbers_that_it_needs(name, keys, needed):
    async with screen(name) as ui:
        assert needed in await ui.burst(keys)


async def test_practice_is_continued_although_other_copies_have_run():
    async with screen("or") as ui:
        await ui.burst("p 1 . 5 enter 0 enter")
    async with screen("and") as ui:
        await ui.press("space")
    async with screen() as ui:
        assert "2 answers" in await ui.press("down")
        assert "try once more" in await ui.press("enter") and "output = ?" in ui.text
        assert "1 of 2" in await ui.burst("1 enter escape")
        assert "error  = ?" in await ui.press("escape p")
        await ui.press("escape escape")
    assert [place.practice for place in saved_state.places()] == [None]


async def test_a_damaged_record_is_dropped_and_the_place_is_kept():
    async with screen("or") as ui:
        await ui.burst("space p 2 enter")
    (file,) = state_folder().glob("place-*")
    stored = json.loads(file.read_text())
    stored["practice"]["answers"][0][3] = "7"
    file.write_text(json.dumps(stored))
    async with screen() as ui:
        assert "no longer fits" in await ui.press("enter") and "Step 1 " in ui.text


async def test_the_file_to_hand_in():
    async with screen("or", notation="{net: u}") as ui:
        await ui.burst("p 0 enter 3 / 2 enter 1 enter - 1 enter n escape")
        await ui.press("x")
        await ui.enter("<b>Zoë")
        await ui.press("enter")
        file = Path("or-practice-b-Zoë.md")
        text = file.read_text("utf-8")
        rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.split("\n")]
        assert ["1", "u", "0", "1.5", "no"] in rows
        assert ["1", "Will the weights change?", "no", "yes", "no"] in rows
        for said in ("&lt;b\\>Zoë", "self-reported", "Sums: 2 of 3", "leaving the bias", "rate 1"):
            assert said in text
        write(file, "mine")
        assert "Your name" not in await ui.press("x")
        await ui.press("enter enter escape")
        assert file.read_text() == "mine"
