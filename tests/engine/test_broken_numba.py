"""The extra may fail in any way, and a run is still right."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import write

LONG = [sys.executable, "-m", "perceptron_tui", "run", "xor", "--set", "stop=limit"]
LONG += ["--max-epochs", "400000", "--trace", "none"]


def test_a_numba_that_will_not_import_changes_nothing():
    write("broken/numba/__init__.py", "open('tried', 'w')\nraise OSError('no LLVM')")
    done = subprocess.run(LONG, capture_output=True, env=os.environ | {"PYTHONPATH": "broken"})
    assert (done.returncode, done.stderr) == (0, b"") and b"400000 epochs" in done.stdout
    assert Path("tried").exists()


COMPILED = """
from perceptron_tui import load
from perceptron_tui.engine.fast import backend
run = load("xor", stop="limit", max_epochs=1000)
backend.expect_long_work(run.document.problem)
print(run.weights, bool(backend.FastTrainer.broken), flush=True)
try:
    while input():
        print(flush=True)
        load("xor", stop="limit", max_epochs=10**7).weights
        signal.pause()
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.numba
def test_a_damaged_cache_is_replaced_and_ctrl_c_stops_a_compiled_run():
    code = "import signal; signal.signal(2, signal.default_int_handler)" + COMPILED
    call, env = [sys.executable, "-c", code], os.environ | {"NUMBA_CACHE_DIR": "cache"}
    first = subprocess.run(call, capture_output=True, env=env, input=b"\n").stdout
    damaged = list(Path("cache").rglob("*.nb?"))
    for path in damaged:
        path.write_bytes(path.read_bytes()[:40])
    with subprocess.Popen(call, stdin=-1, stdout=-1, env=env, bufsize=0) as second:
        second.stdin.write(b"go\n")
        assert second.stdout.readline() == first and first.endswith(b"False\n") and damaged
        second.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            second.wait(0.2)
        second.send_signal(signal.SIGINT)
        assert (second.stdout.read(), second.wait()) == (b"stopped\n", 0)
