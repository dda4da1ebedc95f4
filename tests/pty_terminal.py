"""A program in a real pseudo-terminal, for tests and benchmarks."""

import os
import re
import select
import struct
import subprocess
import sys
from pathlib import Path
from time import perf_counter, sleep
from unittest import SkipTest

import pyte

if os.name == "posix":
    import fcntl
    import termios

PERCEPTRON = str(Path(sys.executable).with_name("perceptron"))
# Keyboard-protocol requests and mode queries, which pyte would print.
_NOT_FOR_PYTE = re.compile(rb"\x1b\[([<>]\d*u|\?\d+\$p)")


class Terminal:
    def __init__(self, command, home, size=(80, 24), controlling=True, **variables):
        if os.name != "posix":
            raise SkipTest("needs POSIX: a pseudo-terminal")
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._parser = pyte.ByteStream(self.screen)
        self.output, self._drawn = b"", 0
        self.resize(*size)
        self.modes_before = self.modes
        usual = {"PATH": os.environ["PATH"], "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self.launched = self.last_byte = perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=home,
            env=usual | {"HOME": str(home)} | variables,
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    @property
    def modes(self):
        return termios.tcgetattr(self.slave)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def press(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def read(self, timeout, bytes_a_second=None):
        """One chunk, if any comes in time. Returns its size."""
        if not select.select([self.master], [], [], max(0, timeout))[0]:
            return 0
        chunk = os.read(self.master, 256 if bytes_a_second else 65536)
        if bytes_a_second:
            sleep(len(chunk) / bytes_a_second)
        self.output, self.last_byte = self.output + chunk, perf_counter()
        return len(chunk)

    def settle(self, quiet=0.2, bytes_a_second=None):
        while self.read(quiet, bytes_a_second):
            pass

    @property
    def text(self):
        self._parser.feed(_NOT_FOR_PYTE.sub(b"", self.output[self._drawn :]))
        self._drawn = len(self.output)
        return "\n".join(self.screen.display)

    def expect(self, *texts, quiet=0.03, timeout=30):
        """Wait until the screen shows all of these."""
        deadline = perf_counter() + timeout
        while not all(text in self.text for text in texts):
            assert perf_counter() < deadline, f"never saw {texts}:\n{self.text}"
            got = self.read(0.2)
            assert got or self.process.poll() is None, f"exited before {texts}:\n{self.text}"
            self.settle(quiet)

    def exit_status(self):
        while self.process.poll() is None:
            self.read(0.05)
        self.settle(0.05)
        return self.process.returncode
