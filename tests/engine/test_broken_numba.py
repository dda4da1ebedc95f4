"""The extra may fail in any way, and a run is still right."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import write

LONG = [sys.executable, "-m", "perceptron_tui", "run", "iris", "--rule", "delta", "--trace", "none"]
LONG += ["--set", "stop=limit", "--max-epochs", "20000"]


def test_a_numba_that_will_not_import_changes_nothing():
    write("broken/numba/__init__.py", "open('tried', 'w')\nraise OSError('no LLVM')")
    done = subprocess.run(LONG, capture_output=True, env=os.environ | {"PYTHONPATH": "broken"})
    assert (done.returncode, done.stderr) == (0, b"") and b"20000 epochs" in done.stdout
    assert Path("tried").exists()


COMPILED = """
import signal
from perceptron_tui import load
from perceptron_tui.engine import speed
signal.signal(signal.SIGINT, signal.default_int_handler)
run = load("iris", rule="delta", stop="limit", max_epochs=10**7)
speed.expect_long_work(run.document.problem)
run = load("iris", rule="delta", stop="limit", max_epochs=10**7)
try:
    print(run.step(1000).number, flush=True)
    run.weights
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.numba
@pytest.mark.posix("signals")
def test_ctrl_c_stops_a_compiled_run_and_nothing_is_left_on_disk():
    call, env = [sys.executable, "-c", COMPILED], os.environ | {"NUMBA_CACHE_DIR": "cache"}
    with subprocess.Popen(call, stdout=subprocess.PIPE, env=env, bufsize=0) as process:
        assert process.stdout.readline() == b"1000\n"
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.2)
        process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == (b"stopped\n", 0)
    assert not Path("cache").exists()
