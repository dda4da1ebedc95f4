"""Keys that arrive together, or during a job, do what they would have done one at a time."""

import asyncio
import threading

import pytest
from textual.events import Paste

from helpers import screen
from perceptron_tui.engine.run import Run
from perceptron_tui.ui.session import Session


@pytest.fixture
def gate(monkeypatch):
    """Jumps through the run last until this is set."""
    opened, prepare = threading.Event(), Session.prepare

    def slowly(session, step, progress):
        while not opened.wait(0.005):
            progress(0.5)
        return prepare(session, step, progress)

    monkeypatch.setattr(Session, "prepare", slowly)
    return opened


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("colon enter enter", "Pattern 1 of 4"),
        ("colon enter enter enter", "Step 1 "),
        ("colon e p o c h enter space", "Step 5 "),
        ("colon down down enter m", "Step 5 "),
        ("colon z z z enter space", "Step 1 "),
        ("colon escape space", "Step 1 "),
        ("g 9 backspace 1 left 1 enter left", "Step 10 "),
        ("g 3 enter enter enter", "Step 3 "),
        ("e e left m question_mark escape", "Step 12 "),
        ("f escape", "Choose"),
        ("o down down right right t e", "Step 4 "),
        ("e i t enter down enter u space", "Step 5 "),
    ],
)
async def test_a_burst_is_its_keys_in_turn(keys, said):
    async with screen("or") as ui:
        together = await ui.burst(keys)
    assert said in together
    if "Choose" not in said:  # The picker would offer to continue the first run.
        async with screen("or") as ui:
            assert await ui.press(keys) == together


async def test_pasted_text_keeps_its_turn():
    async with screen("or") as ui:
        ui.send("e g")
        ui.app.post_message(Paste("11\nignored"))
        assert "Step 11 " in await ui.burst("enter")


async def test_quick_work_neither_blocks_nor_shows_the_box(gate, monkeypatch):
    monkeypatch.setattr("perceptron_tui.ui.jobs.QUICK", 3600)
    async with screen("or") as ui:
        await ui.pilot.press("e", "space", "escape")
        await asyncio.sleep(0.05)
        assert "Step 0" in ui.text and len(ui.app.screen_stack) == 2
        gate.set()
        assert "Choose" in await ui.settle()


async def test_keys_wait_for_long_work(gate):
    async with screen("or") as ui:
        ui.send("e space")
        await ui.until("Working")
        await ui.pilot.press("e", "left")
        assert ui.app.session.cursor == 0
        gate.set()
        assert "Step 7 " in await ui.settle()


async def test_one_esc_cancels_all_the_long_work_before_it(gate):
    async with screen("or") as ui:
        assert "Cancelled" in await ui.burst("f space f escape")
        assert "Step 1 " in ui.text


async def test_a_way_out_of_xor_can_be_cancelled(gate, monkeypatch):
    async with screen("xor") as ui:
        await ui.press("w")
        monkeypatch.setattr(Run, "finish", lambda _, progress: Session.prepare(None, 0, progress))
        assert "Cancelled" in await ui.burst("x escape")
        assert "Step 1 " in await ui.press("space")


async def test_autoplay_waits_for_a_job(gate, monkeypatch):
    monkeypatch.setattr("perceptron_tui.ui.jobs.QUICK", 3600)
    async with screen("or") as ui:
        await ui.burst("h s" + " plus" * 4)
        ui.send("a")
        while not ui.app.jobs.running:
            await asyncio.sleep(0.02)
        await asyncio.sleep(0.1)
        gate.set()
        await ui.until("Converged")
