"""The real command in a real pseudo-terminal."""

import random
import re
import signal
import subprocess
import sys
from pathlib import Path

import pyte
import pytest

from helpers import COMMAND, write
from perceptron_tui.ui.terminal.screen_diff import Shadow
from pty_terminal import PERCEPTRON, Terminal

ESCAPE, DOWN, F2 = "\x1b", "\x1b[B", "\x1bOQ"


def start(*arguments, **options):
    return Terminal([PERCEPTRON, *arguments], Path.cwd(), **options)


def visit(terminal, *moves):
    for keys, said in moves:
        terminal.press(keys)
        terminal.expect(said)
        terminal.settle(0.3 if keys == ESCAPE else 0.06)


@pytest.mark.parametrize(
    ("flags", "variables"),
    [
        ([], {"LANG": "C"}),
        ([], {"LANG": "es_ES.ISO-8859-1"}),
        ([], {"LC_ALL": "POSIX"}),
        ([], {"LC_CTYPE": "C", "LANG": "es_MX.UTF-8"}),
        (["--ascii"], {}),
    ],
)
def test_every_byte_is_ascii(flags, variables):
    write("año 数.yaml", "title: Año 数\npatterns: [{inputs: [1], target: 1}]")
    with start("--lang", "es", *flags, **variables) as terminal:
        visit(
            terminal,
            ("", "Elige un escenario"),
            ("\x1b[F", "Ano"),
            ("\r", "Paso 0"),
            (" ", "Patron 1"),
            ("v", "umbral theta"),
            ("vvvv", "inicio"),
            ("?", "Ayuda"),
            (ESCAPE, "Paso 1"),
            ("i", "flechas"),
            (ESCAPE, "espacio paso"),
            ("l", "Step 1"),
            (":", "Next step"),
        )
        assert terminal.output.isascii()


@pytest.mark.parametrize(
    "variables",
    [
        {"LANG": "xx_MX.UTF-8"},
        {"LANG": "", "LC_CTYPE": "UTF-8"},
        {"LC_ALL": "xx_MX.utf8", "PYTHONUTF8": "0"},
    ],
)
def test_a_utf8_locale_need_not_be_installed_and_custom_opens_the_editor(variables):
    rows = "".join(f"({n}, 1) → {'año' if n % 2 else '−1'}\r" for n in range(900))
    with start("custom", "--lang", "es", **variables) as terminal:
        visit(
            terminal,
            ("", "Pulsa b"),
            (f"\x1b[200~{rows}\x1b[201~", "900  (899, 1) -> año"),
            ("\r", "pesos iniciales"),
            ("\r\rt ", "Patrón 1 de 900"),
        )


def colours(output):
    codes = b";".join(re.findall(rb"\x1b\[([\d;]*)m", output)).split(b";")
    return {int(code) for code in codes if code and int(code) >= 30} - {39, 49}


def test_no_color_and_sixteen_colours():
    for variables, allowed in (({"NO_COLOR": "1"}, set()), ({"TERM": "xterm"}, {31, 35})):
        with start("or", **variables) as terminal:
            visit(terminal, ("", "Step 0"), (" ", "[○]!"), ("x", "Worked solution"))
            assert colours(terminal.output) == allowed
            row = next(n for n, line in enumerate(terminal.screen.display) if "Worked" in line)
            assert terminal.screen.buffer[row][20].reverse


def test_theme_and_language_are_remembered():
    with start("or") as terminal:
        visit(terminal, ("", "Step 0"), (F2 * 3, "projector"), ("l", "Paso 0"))
    with start("or") as terminal:
        terminal.expect("Paso 0")
        assert terminal.screen.buffer[3][1].bg == "ffffff"
    with start("or", "--lang", "en") as terminal:
        terminal.expect("Step 0")


def test_a_latin_1_key_is_just_a_letter():
    with start("or") as terminal:
        visit(terminal, ("", "Step 0"), (b"\xf1 ", "Step 1"), ("g", "accepts"), (b"a\xf1o", "año"))


def test_without_a_terminal_it_says_what_to_do():
    done = subprocess.run(COMMAND, stdin=subprocess.DEVNULL, capture_output=True, timeout=30)
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"ssh -t" in done.stderr and b"\x1b" not in done.stderr
    with start(TERM="dumb") as terminal:
        assert terminal.exit_status() == 2
        assert b"perceptron run" in terminal.output and b"\x1b" not in terminal.output


@pytest.mark.parametrize("sighup_arrives", [True, False])
def test_a_hang_up_ends_it_and_loses_nothing(sighup_arrives):
    with start("or", controlling=sighup_arrives) as terminal:
        visit(terminal, ("", "Step 0"), ("e   ", "Step 7"))
        terminal.hang_up()
        assert terminal.process.wait(10) == 128 + signal.SIGHUP
    with start() as terminal:
        visit(terminal, ("", "Continue: OR"), ("\r", "Step 7"))


def test_a_kill_loses_nothing():
    with start() as terminal:
        visit(terminal, ("", "Custom"), (DOWN * 3 + "\r", "Editor"), (" t  ", "Step 2"))
        while not any('"step": 2' in path.read_text() for path in Path().glob("**/place-*")):
            terminal.settle()
    with start() as terminal:
        visit(terminal, ("", "Continue: Custom*"), ("\r", "Step 2"), ("\x1b[D", "(0, 0)  target 1"))


@pytest.mark.parametrize("how", ["q", "\x03", signal.SIGTERM])
def test_the_terminal_is_left_as_it_was(how):
    with start("or") as terminal:
        terminal.expect("Step 0")
        terminal.press(how) if isinstance(how, str) else terminal.process.send_signal(how)
        assert terminal.exit_status() == (0 if isinstance(how, str) else 143)
        assert terminal.modes == terminal.modes_before
        assert terminal.output.rindex(b"\x1b[?1049l") > terminal.output.rindex(b"\x1b[?1049h")
        assert terminal.output.rindex(b"\x1b[?25h") > terminal.output.rindex(b"\x1b[?25l")


@pytest.mark.parametrize("key", ["q", "\x03"])
def test_quitting_does_not_wait_for_a_job_that_cannot_be_interrupted(key):
    program = (
        "import time; from perceptron_tui.cli.main import main;"
        "from perceptron_tui.ui.session import Session;"
        "Session.prepare = lambda *_: time.sleep(60); main(['or'])"
    )
    with Terminal([sys.executable, "-c", program], Path.cwd()) as terminal:
        visit(terminal, ("", "Step 0"), (" ", "Step 1"))
        terminal.press("f")
        terminal.expect("Working")
        terminal.press(key)
        assert terminal.process.wait(10) == 0
        assert terminal.modes == terminal.modes_before
    with start() as terminal:
        visit(terminal, ("", "Continue: OR"), ("\r", "Step 1"))


def test_enters_that_arrive_together_in_the_palette():
    with start("or") as terminal:
        visit(terminal, ("", "Step 0"), (":", "Next step"), ("\r\r\r", "Step 1 "))
        visit(terminal, (":epoch\r ", "Step 5 "))


def test_resizing_with_columns_exported():
    with start("or", COLUMNS="80", LINES="24") as terminal:
        visit(terminal, ("", "Step 0"), ("e", "Step 4"))
        before = terminal.text
        for size, said in (
            ((50, 10), "too small: 50x10"),
            ((160, 48), "θ = -w0"),
            ((80, 24), before),
        ):
            terminal.resize(*size)
            terminal.expect(said, quiet=0.1)


def test_a_burst_of_keys_loses_none_and_then_nothing_is_sent():
    with start("xor", "--set", "stop=limit") as terminal:
        visit(terminal, ("", "Step 0"), (" " * 200, "Step 200 "))
        terminal.settle()
        assert not terminal.read(1)
        sent = len(terminal.output)
        visit(terminal, *((" ", f"Step {n} ") for n in range(201, 209)))
        assert (len(terminal.output) - sent) / 8 <= 1400


def test_the_file_reloads_after_editing_and_a_faulty_one_changes_nothing():
    write("a.yaml", "title: one\npatterns: [{inputs: [1], target: 1}]\n")
    script = write("edit.sh", 'sed -i.old -e s/two/[/ -e s/one/two/ "$1"')
    with start("a.yaml", EDITOR=f"sh {script}") as terminal:
        visit(
            terminal,
            ("", "Step 0"),
            ("o", "Editor"),
            ("e", "Reloaded"),
            ("e", "a.yaml:1"),
            ("t", "two   Step 0"),
        )


def test_thinned_updates_draw_the_same_screen():
    chance, shadow = random.Random(1), Shadow()
    screens = [pyte.Screen(40, 5) for _ in "ab"]
    for _ in range(400):
        update = f"\x1b[{chance.randint(1, 5)};{chance.randint(1, 9)}H"
        for _ in range(3):
            style, text = (
                chance.choice(["0", "1", "7", "31;4", "38;5;44"]),
                "".join(chance.choices("  ab●", k=9)),
            )
            update += f"\x1b[{style}m{text}\x1b[0m"
        pyte.Stream(screens[0]).feed(update)
        pyte.Stream(screens[1]).feed(shadow.thinned(update))
        full, thin = (
            [
                c if c.data != " " else (c.reverse, c.underscore)
                for y in range(5)
                for c in map(s.buffer[y].__getitem__, range(40))
            ]
            for s in screens
        )
        assert full == thin
