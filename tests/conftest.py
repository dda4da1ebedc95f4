import gc
import os
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

from perceptron_tui.cli.main import main
from perceptron_tui.engine.fast import choosing
from perceptron_tui.engine.fast.choosing import FastTrainer

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


def pytest_runtest_setup(item):
    if item.get_closest_marker("numba") and not find_spec("numba"):
        pytest.skip("needs the fast extra")
    if (posix := item.get_closest_marker("posix")) and os.name != "posix":
        pytest.skip(f"needs POSIX: {posix.args[0]}")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Each test works in an empty folder, in English, and remembers nothing of the others."""
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    # Where platformdirs puts saved state: on Linux and macOS, and on Windows.
    for name in ("XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / ".state"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setattr("perceptron_tui.cli.arguments.ascii_locale", lambda: False)
    for name in ("PERCEPTRON_SCENARIOS", "NO_COLOR", "VISUAL", "COLORFGBG"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def compiling_never_fails(monkeypatch):
    """The engine would fall back on Python, and hide the fault. Few tests earn a compilation."""
    monkeypatch.setattr(choosing, "compiling", set())
    monkeypatch.setattr(choosing, "PATIENCE", 4)
    monkeypatch.setattr(choosing, "PATIENCE_ON_DATA", 4)
    yield
    error, FastTrainer.broken = FastTrainer.broken, None
    if error:
        raise error


@pytest.fixture
def cli(capsys):
    """Runs the command, checks its exit status, and returns (output, messages)."""

    def run(*arguments, status=0):
        try:
            found = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            found = exit.code
        out, err = capsys.readouterr()
        assert found == status, err
        return out, err

    return run


def pytest_collection_finish():
    """The libraries that are loaded by now are not garbage, so they need not be gone through."""
    gc.freeze()
    gc.set_threshold(100_000)
