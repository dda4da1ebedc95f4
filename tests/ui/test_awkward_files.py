"""Files and folders that could freeze the app, write to the terminal, or lose the user's work."""

import os
import shutil
import signal
import time
from pathlib import Path

import pytest

from helpers import document, screen, write
from perceptron_tui.files import saved_state
from pty_terminal import PERCEPTRON, Terminal

ONE = "patterns: [{inputs: [1], target: 1}]\n"


@pytest.mark.parametrize("text", ["data: pipe", f"{ONE}control: pipe"])
@pytest.mark.posix("named pipes")
def test_a_pipe_is_never_waited_for(text):
    os.mkfifo("pipe")
    write("a.yaml", text)
    with Terminal([PERCEPTRON], Path.cwd()) as terminal:
        terminal.expect("Custom")
        terminal.press("\x1b[F")
        terminal.expect("pipe: this is not an ordinary file", timeout=5)
        terminal.press("\r\x1b[H\r")
        terminal.expect("OR   Step 0", timeout=5)


async def test_a_large_control_file_is_not_read_for_a_preview():
    write("big.txt.gz", "1,1\n" * 100_000)
    write("a.yaml", f"{ONE}control: big.txt.gz")
    async with screen() as ui:
        assert "This file is large" in await ui.press("end")


@pytest.mark.posix("control characters in a file's name")
async def test_escape_codes_are_not_shown_and_the_file_keeps_its_name():
    path = write("a\x1b]0;x\x07\x9b.yaml", 'title: "t\\e[2J"\nnames: ["n\\e[2J"]\n' + ONE)
    async with screen(path) as ui:
        for key in ["o", "down", "down", "right", "s", "enter", "down", "enter"]:
            assert (await ui.press(key)).replace("\n", "").isprintable()
        assert "rate" in path.read_text()
        for _ in range(24):
            assert (await ui.press("up enter")).replace("\n", "").isprintable()
            if len(ui.app.screen_stack) > 2:
                await ui.press("escape")


async def test_pasted_escape_codes_are_not_shown():
    from textual.events import Paste

    async with screen() as ui:
        await ui.press("f")
        ui.app.post_message(Paste("a\x1b[2Jb"))
        assert "a?[2Jb" in await ui.settle()


@pytest.mark.parametrize("text", [ONE, "data: d.csv\ncontrol: d.csv\n"])
@pytest.mark.posix("deleting the current folder")
async def test_edits_outlive_the_current_folder(tmp_path, monkeypatch, text):
    write("gone/d.csv", "size,class\n1,1\n2,0\n")
    monkeypatch.chdir(write("gone/a.yaml", text).parent)
    async with screen("a.yaml", rate=3) as ui:
        shutil.rmtree(tmp_path / "gone")
        await ui.press("o right")
        ui.app.flush()
        assert next(saved_state.places()).unsaved
        assert "Wrote" in await ui.press("s enter")
        assert "Custom" in await ui.press("t escape")
    assert document(tmp_path / "a.yaml").problem.rate == 3


async def test_the_typed_extension_chooses_the_format():
    async with screen("or") as ui:
        await ui.press("x enter")
        assert ".txt, .md, .tex" in " ".join((await ui.enter("or.png")).replace("│", "").split())
        await ui.press("ctrl+u")
        await ui.enter("or.tex")
        await ui.press("x down down enter")
        await ui.enter("or.csv")
    assert "\\documentclass" in Path("or.tex").read_text("utf-8")
    assert Path("or.csv").read_text().startswith("step,")


def test_ctrl_c_in_the_editor_is_the_editors():
    write("a.yaml", ONE)
    script = write("edit.sh", "echo editing; sleep 30")
    with Terminal([PERCEPTRON, "a.yaml"], Path.cwd(), EDITOR=f"sh {script}") as terminal:
        for keys, said in (("", "Step 0"), ("o", "Editor"), ("e", "editing"), ("\x03", "Reloaded")):
            terminal.press(keys)
            terminal.expect(said, timeout=10)
        terminal.press("t ")
        terminal.expect("Step 1 ")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.posix("signals")
def test_a_terminated_export_leaves_nothing(name):
    sent = signal.Signals[name]
    command = [PERCEPTRON, "xor", "--set", "stop=limit", "--max-epochs", "200000"]
    Path("out").mkdir()
    with Terminal(command, Path.cwd()) as terminal:
        terminal.expect("Step 0")
        terminal.press("x" + "\x1b[B" * 4 + "\r\x1b[B\rout/a.csv\r")
        deadline = time.monotonic() + 30
        while not list(Path("out").glob("*/*")):
            assert time.monotonic() < deadline, terminal.text
            terminal.read(0.02)
        terminal.process.send_signal(sent)
        assert terminal.exit_status() == 128 + sent
    assert not os.listdir("out")
