import re
from pathlib import Path

import pytest

from helpers import LECTURE, screen, write


def current_row(ui):
    (row,) = [line for line in ui.lines if re.match(r"[▶>] +\d", line)]
    row = row if "step" in ui.lines[1] else row[:46]
    return re.sub("[▶>│|]", " ", row).split()


async def test_the_lectures_numbers_forwards_and_back():
    async with screen("or") as ui:
        assert "Step 0" in ui.text and "w0     = 1.5" in ui.text
        for keys, rows in (
            (["space", "right", "pagedown"] * 4, LECTURE),
            (["left", "pageup"] * 6, LECTURE[-2::-1]),
        ):
            for key, row in zip(keys, rows, strict=False):
                text = await ui.press(key)
                assert current_row(ui) == [row[0], *row[2:4], *row[8:]]
                assert f"Step {row[0]} " in text and f"output = {row[9]}, because {row[8]} " in text
        assert "Step 0" in await ui.press("left left")
        await ui.press("f t")
        assert [re.sub("[▶│]", " ", line).split() for line in ui.lines[2:14]] == LECTURE


async def test_step_five_shows_everything_in_the_sketch():
    async with screen("or") as ui:
        text = await ui.press("m m")
        for said in (
            "Step 5   Epoch 2",
            "rate 1, net ≥ 0 gives 1",
            "Pattern 1 of 4  x = (0, 0)  target 0",
            "= 0.5·1 + 0.5·0 + 1.5·0 = 0.5",
            "error  = target - output = 0 - 1 = -1",
            "w0     = 0.5 + 1·(-1)·1 = -0.5  changed",
            "Line: 0.5·x1 + 1.5·x2 - 0.5 = 0",
            "[○]",
            "before",
            "Corrections this epoch: 1",
            "Wrong after this step: 0 of 4",
            "q quit",
        ):
            assert said in text


async def test_jumps_and_the_whole_table():
    async with screen("or") as ui:
        for key, step in (("e", 4), ("e", 8), ("r", 0), ("f", 12), ("space", 12), ("m", 12)):
            assert f"Step {step} " in await ui.press(key)
        assert "Converged: epoch 3 had no mistake" in ui.text
        await ui.press("t")
        assert [re.sub("[▶│]", " ", line).split() for line in ui.lines[2:14]] == LECTURE
        await ui.press("t g")
        assert "whole number" in await ui.enter("x")
        await ui.press("backspace")
        assert "Net is exactly 0" in await ui.enter("7")


async def test_stages_let_a_room_guess_first():
    async with screen("or") as ui:
        answers = ["1.5·0 = 1.5", "because", "0 - 1 = -1", "changed"]
        await ui.press("s")
        for shown in range(5):
            text = await ui.press("space")
            assert [answer in text for answer in answers] == [n < shown for n in range(4)]
            assert len(current_row(ui)) == (3, 4, 5, 6, 9)[shown]
        assert "changed" not in await ui.press("left")


async def test_autoplay_pauses_at_notes_and_at_the_end():
    async with screen("or") as ui:
        for keys, step in (("plus plus plus plus a", 1), ("h a", 12)):
            await ui.press(keys)
            while "playing" in ui.text:
                await ui.pilot.pause(0.05)
            assert f"Step {step} " in ui.text


class PretendTimer:
    """Stands in for the screen's timer, and ticks only when the test says that time has passed."""

    def __init__(self):
        self.tick = None

    def start(self, interval, tick):
        self.interval = interval
        self.tick = tick
        return self

    def stop(self):
        self.tick = None

    def let_pass(self, seconds):
        for _ in range(round(seconds / self.interval)):
            if self.tick:
                self.tick()


async def test_autoplay_takes_as_many_steps_a_second_as_it_says(monkeypatch):
    async with screen("iris", stop="limit") as ui:
        timer = PretendTimer()
        monkeypatch.setattr(ui.app.screen, "set_interval", timer.start)
        await ui.press("h")  # Notes would pause it.
        for keys, steps_in_two_seconds in (
            ("a", 2),
            ("plus", 4),
            ("plus", 10),
            ("minus minus minus", 1),
            ("a", 0),
            ("plus plus a", 4),
        ):
            await ui.press(keys)
            before = ui.app.session.cursor
            timer.let_pass(2)
            assert ui.app.session.cursor - before == steps_in_two_seconds, keys


async def test_a_cycle_and_a_limit_can_be_carried_on():
    async with screen("xor") as ui:
        assert "go on for ever" in await ui.press("f")
        assert "Step 22 " in await ui.press("c space")
    async with screen("and", max_epochs=3) as ui:
        assert "limit of 3 epochs" in await ui.press("f")
        assert "Converged: epoch 6" in await ui.press("c f")


async def test_new_random_weights_and_the_way_back():
    async with screen("or") as ui:
        first, second = await ui.press("space n"), await ui.press("n")
        assert "Step 0" in first and "w0     = 1.5" not in first and first[:900] != second[:900]
        assert "w0     = 1.5" in await ui.press("u")


async def test_what_if_shows_both_outcomes():
    async with screen("or") as ui:
        text = await ui.press("e i down enter down enter")
        assert "Step 4" in text and "net > 0 gives 1" in text and "part at step 7" in text
        assert re.search(r"Before: converged, 3 epochs.*\n.*Now: +converged, 4 epochs", text)
        assert "net ≥ 0 gives 1" in await ui.press("u")


async def test_why_xor_fails_and_both_ways_out():
    async with screen("xor") as ui:
        text = await ui.press("w")
        assert all(
            said in text for said in ("w0 + w1 + w2 < 0", "2·w0 + w1 + w2 ≥ 0", "○#1", "○#4")
        )
        for keys in ("x", "u w n"):
            text = await ui.press(keys)
            assert re.search("Now: +converged", text) and "!" not in text.replace("! wrong", "")


async def test_why_or_succeeds():
    async with screen("or", weights="zeros") as ui:
        text = " ".join((await ui.press("w t")).split())
        assert "0.3333" in text and "= 27" in text and "made 5 updates" in text


async def test_being_the_neuron_for_nand():
    async with screen("nand") as ui:
        assert "Solved" not in await ui.press("b")
        assert "Solved" in await ui.press("0 right right right down left left down left left")
        assert "0 updates" in await ui.press("t f")


async def test_help_palette_and_language():
    async with screen("or") as ui:
        assert "Go to the next mistake" in await ui.press("question_mark")
        assert "Ir al siguiente fallo" in await ui.press("escape l f1")
        await ui.press("escape colon")
        await ui.pilot.press(*"final de la epoca")
        await ui.pilot.pause(0.6)
        await ui.press("enter")
        await ui.pilot.pause(0.2)
        assert "Paso 4" in ui.text


async def test_long_work_can_be_cancelled():
    async with screen(
        "xor", order="shuffle", max_epochs=10**7, rate="1e-30", weights="w0: 1e30, w1: 0, w2: 0"
    ) as ui:
        await ui.pilot.press("space", "f")
        await ui.until("Working")
        text = await ui.press("escape")
        assert "Cancelled" in text and "Step 1 " in text
        assert "Step 2 " in await ui.press("space")


async def test_results_classifying_and_experiments():
    async with screen("iris") as ui:
        assert "Control sample: 20 of 20" in await ui.press("f")
        assert "true class / answer" in await ui.press("enter")
        await ui.press("escape k")
        assert "versicolor" in await ui.enter("6 3 4,5 1,5")
        await ui.press("escape y enter enter y")
        assert re.search(r"rate=0.5 +4 +4", await ui.enter("4"))


async def test_exports_say_where_they_went_and_ask_before_replacing():
    write("or-table.csv", "mine")
    async with screen("or") as ui:
        assert "already exists" in await ui.press("x down down down down enter enter")
        await ui.press("enter escape")
        assert Path("or-table.csv").read_text() == "mine"
        assert "Wrote" in await ui.press("x down down down down enter enter down enter")
        assert Path("or-table.csv").read_text().count("\n") == 13
        for n in (0, 1, 2, 3, 5, 6, 7):
            await ui.press(f"x {'down ' * n} enter enter")
    assert sorted(p.suffix for p in Path().glob("or-*")) == [
        ".csv",
        ".json",
        ".md",
        ".md",
        ".svg",
        ".tex",
        ".tex",
        ".yaml",
    ]


async def test_users_text_is_not_markup():
    path = write(
        "m.yaml",
        'title: "[bold]a[/x]\\e[2J"\nnames: ["[red]"]\npatterns: [{inputs: [1], target: 1}]',
    )
    async with screen(path) as ui:
        assert "[bold]a[/x]?[2J" in ui.text
        assert "values for [red]" in await ui.press("k")


@pytest.mark.parametrize("name", ["or", "majority", "line-fit"])
@pytest.mark.parametrize("rule", ["delta", "backprop"])
async def test_why_and_classify_work_for_smooth_rules(name, rule):
    path = write("fit.yaml", "patterns: [{inputs: [0], target: 0.2}, {inputs: [1], target: 0.7}]")
    async with screen(path if name == "line-fit" else name, rule=rule) as ui:
        said = "are linearly separable" if rule == "delta" else "One neuron alone could separate"
        if name != "line-fit":
            assert said in await ui.press("w")
            await ui.press("escape")
        await ui.press("k")
        assert "output" in await ui.enter("1 " * len(ui.app.session.problem.names))


async def test_a_held_key_skips_frames_but_no_steps_while_the_link_is_behind(monkeypatch):
    monkeypatch.setattr("perceptron_tui.ui.page.HELD_KEY", 3600)
    async with screen("or") as ui:
        await ui.press("space")
        monkeypatch.setattr(type(ui.app.shadow), "backlog", 3600)
        assert "Step 1 " in await ui.press("space space")
        ui.app.screen._catch_up()
        await ui.pilot.pause()
        assert "Step 3 " in ui.text


async def test_being_the_neuron_keeps_the_verdict_when_the_inputs_are_long():
    write("long.csv", "a,b,c,class\n1234567.5,7654321.5,0.123,0\n2234567.5,6654321.5,0.321,1")
    async with screen("long.csv", size=(72, 20), weights="zeros") as ui:
        assert re.search(r"\n +1 +0 +1 +0 +!", await ui.press("b"))
