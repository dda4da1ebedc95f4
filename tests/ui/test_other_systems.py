"""Windows and macOS, as far as stand-ins can show them."""

import codecs
import ctypes
import os
import plistlib
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from helpers import COMMAND, document, write
from perceptron_tui.files.scenario.writing import saved_text
from perceptron_tui.language import words
from perceptron_tui.ui.flows import saving


@pytest.fixture
def system(monkeypatch, tmp_path):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG", "VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))

    def pretend(platform):
        for module in (words, saving):
            monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))

    return pretend


@pytest.mark.parametrize(
    ("identifier", "language"),
    [(0x080A, "es"), (0x0C0A, "es"), (0x0409, "en"), (0x040C, "en"), (0x1000, "en")],
    ids=["Mexico", "Spain", "United States", "France", "custom"],
)
def test_the_language_follows_windows(system, monkeypatch, identifier, language):
    system("win32")
    windll = Mock(**{"kernel32.GetUserDefaultUILanguage.return_value": identifier})
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    assert words.locale_language() == language
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    assert words.locale_language() == "en"


def test_the_language_follows_macos(system, tmp_path):
    system("darwin")
    assert words.locale_language() == "en"
    file = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    chosen = plistlib.dumps({"AppleLanguages": ["es-419", "en-US"]}, fmt=plistlib.FMT_BINARY)
    file.write_bytes(chosen)
    assert words.locale_language() == "es"
    file.write_bytes(chosen[:20])
    assert words.locale_language() == "en"


def test_data_on_another_drive_is_saved_by_its_whole_path(monkeypatch):
    data = write("usb/or.csv", "a,b,t\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n").resolve()
    opened = document(data)
    with monkeypatch.context() as windows:
        windows.setattr("os.path.relpath", Mock(side_effect=ValueError("path is on mount 'E:'")))
        text = saved_text(opened, Path("course"))
    assert data.as_posix() in text
    assert len(document(write("course/or.yaml", text)).scenario.patterns) == 4


def test_the_editor_on_windows(system, monkeypatch):
    system("linux")
    assert saving._editor() == "vi"
    system("win32")
    assert saving._editor() == "notepad"
    monkeypatch.setenv("EDITOR", r'"C:\Program Files\ed.exe" -w')
    monkeypatch.setattr(subprocess, "run", run := Mock())
    assert saving._runs(saving._editor(), Path("a.yaml"))
    assert run.call_args.args[0][:2] == [Path("C:/Program Files/ed.exe"), "-w"]


PERCENT = pytest.mark.xfail(
    sys.platform == "win32" and hasattr(ctypes.CDLL("ntdll"), "wine_get_version"),
    reason="Wine's cmd drops a % from a batch file's arguments, however it is given",
)


@pytest.mark.skipif(sys.platform != "win32", reason="needs cmd.exe")
@pytest.mark.parametrize(
    "name", ["a.yaml", "I&D.yaml", "año 1.yaml", pytest.param("100%.yaml", marks=PERCENT)]
)
def test_an_editor_may_be_a_cmd_file(monkeypatch, name):
    """VS Code's folder has a shell script beside it, and both pass their arguments on."""
    script = write("edit.py", "import sys; open(sys.argv[2], 'w').write(sys.argv[1])").absolute()
    write("VS Code/code", "#!/bin/sh")
    write("VS Code/code.cmd", f'@"{sys.executable}" "{script}" %*\r\n')
    monkeypatch.setenv("PATH", str(Path("VS Code").absolute()), prepend=";")
    path = write(name, "old")
    assert saving._runs("code --wait", path)
    assert path.read_text() == "--wait"
    assert not saving._runs("absent.cmd", path)


PRINTING = """
import sys
from perceptron_tui import load
run = load("a.yaml")
print(run.step(1), run, repr(run), run.solution(), run.compare("rate=1,2", runs=2))
assert "año" in run.table("csv") and "año" in run.rows("steps")[0]
assert sys.stdout.encoding == "cp1252"
"""
ACCENTED = "names: [año, λ]\npatterns: [{inputs: [1, 0], target: sí}, {inputs: [0, 1], target: 否}]"


def piped(*command):
    """As on Windows, where a pipe is in the system's code page."""
    variables = os.environ | {"PYTHONIOENCODING": "cp1252", "LC_ALL": "es_ES.UTF-8"}
    return subprocess.run(command, env=variables, capture_output=True, check=False)


def test_python_prints_to_a_pipe_in_a_code_page():
    write("a.yaml", ACCENTED)
    done = piped(sys.executable, write("printing.py", PRINTING))
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith(b"Paso 1.") and b">=" in done.stdout


def test_help_and_messages_are_in_utf8_like_results():
    assert "época" in piped(*COMMAND, "run", "--help").stdout.decode()
    assert "año-λ.yaml" in piped(*COMMAND, "run", "año-λ.yaml").stderr.decode()


def test_a_csv_file_tells_excel_when_it_is_not_ascii(cli):
    write("a.yaml", ACCENTED)
    for name, mark in (("a.yaml", codecs.BOM_UTF8), ("or", b"")):
        printed = cli("run", name, "--format", "csv")[0]
        cli("run", name, "-o", "table.csv", "--force")
        assert Path("table.csv").read_bytes() == mark + printed.encode()
        cli("mark", name, "table.csv")


WITHOUT_POSIX = """
import asyncio, os, select, signal, sys
# platformdirs, plotext and Textual go by the name of the system, which is not changed here.
import platformdirs, perceptron_tui.render.charts.raster, textual.drivers.linux_driver
for name in ("fcntl", "termios", "tty", "pty", "pwd", "grp", "resource"):
    sys.modules[name] = None
for module, names in (
    (signal, "SIGHUP SIGQUIT SIGWINCH SIGTSTP SIGCONT SIGPIPE SIGKILL"),
    (os, "getuid geteuid chown fork lockf posix_fallocate"),
    (select, "poll"),
):
    for name in names.split():
        vars(module).pop(name, None)
import perceptron_tui.cli.main, perceptron_tui.cli.screen, perceptron_tui.ui.launch
from helpers import screen

async def main():
    async with screen() as ui:
        print(await ui.press("enter space"))
    print(sorted({"matplotlib", "numba", "charset_normalizer"} & set(sys.modules)))

asyncio.run(main())
"""


@pytest.mark.posix("something to take away")
def test_the_first_screens_need_nothing_that_only_posix_has_and_no_heavy_library():
    code = f"import sys; sys.path.insert(0, {str(Path(__file__).parents[1])!r}){WITHOUT_POSIX}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "Step 1 " in done.stdout and done.stdout.endswith("[]\n"), done.stderr
