"""A workbook's sheets as rows of text, read in a process of their own.

calamine loads a sheet as one dense block, and aborts the process when that cannot be allocated.
One stray cell is enough, and no format says truly how large a sheet is before it is loaded.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Generator
from contextlib import suppress

from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault

Sheet = tuple[str, tuple[str, ...], list[tuple[int, list[str]]]]
"""Its name, the other sheets' names, and its numbered rows."""


def read_sheets(
    data: bytes, wanted: str | None, most_rows: int | None
) -> Generator[Sheet, None, None]:
    """The sheet that is wanted, or else each visible one in turn."""
    with subprocess.Popen(
        # With -P, nothing is imported from the current folder, which may be a student's.
        [sys.executable, "-P", "-m", f"{__name__}_reader"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(os.path.isabs, sys.path))},
    ) as reader:
        assert reader.stdin and reader.stdout
        try:
            with suppress(BrokenPipeError), reader.stdin:
                pickle.dump((data, wanted, most_rows), reader.stdin)
            with suppress(EOFError, pickle.UnpicklingError):
                while answer := pickle.load(reader.stdout):
                    if isinstance(answer, dict):
                        raise Fault(answer["code"], **answer["facts"])
                    name, others, rows = answer
                    yield name, others, [(n, row.split("\0")) for n, row in rows]
                return
            if reader.wait() == -signal.SIGABRT:
                raise Fault("sheet_size", rows=limits.PATTERNS, cells=limits.CELLS)
            raise Fault("bad_workbook")
        finally:
            reader.kill()
