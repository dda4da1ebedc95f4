"""Reading files, with the system's errors turned into faults."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from perceptron_tui.engine.faults import Fault, Progress, unwatched

ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252", "latin_1"]
_CAUSES = {
    errno.ENOENT: "missing",
    errno.ENOTDIR: "missing",
    errno.EISDIR: "not_a_file",
    errno.EACCES: "denied",
    errno.EPERM: "denied",
    errno.EROFS: "denied",
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EBADF: "closed",
}
PIPES = ContextVar("pipes", default=True)
"""Whether a pipe may be read. It can keep its reader waiting for ever."""
READING_PROGRESS: ContextVar[Progress] = ContextVar("reading_progress", default=unwatched)
"""It is told how far the reading of a data file has got."""
_current_folder = os.environ.get("PWD", os.sep)


@contextmanager
def blamed(path: Path) -> Iterator[None]:
    """Whatever goes wrong inside is a fault of this file."""
    try:
        yield
    except OSError as error:
        code = _CAUSES.get(error.errno or 0, "system")
        raise Fault(code, reason=error.strerror).at(path) from None
    except Fault as fault:
        raise fault.at(path) from None


def typed_path(text: str) -> Path:
    return Path(os.path.expanduser(text.replace("\0", "")))


def reachable(path: Path) -> Path:
    """The path, or if the current folder has been deleted, the way to it from where that was."""
    global _current_folder
    try:
        _current_folder = os.getcwd()
    except OSError:
        return Path(os.path.normpath(Path(_current_folder, path)))
    return path


def absolute(path: Path) -> Path:
    return reachable(path).absolute()


def read_bytes(path: Path, limit: int) -> bytes:
    with blamed(path):
        mode = reachable(path).stat().st_mode
        if not (stat.S_ISREG(mode) or (stat.S_ISFIFO(mode) and PIPES.get())):
            raise Fault("not_a_file")
        with reachable(path).open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise Fault("file_size", limit=limit // 2**20)
    return data


def decode(data: bytes) -> str:
    """Text with plain newlines, by its byte-order mark or the first of `ENCODINGS` that fits."""
    if data.isascii() and b"\0" not in data:
        # The usual case, for which the library need not be imported.
        text = data.decode()
    else:
        from charset_normalizer import from_bytes

        # Its own ranking goes by how likely the text looks, which misreads short files.
        fits = from_bytes(data, threshold=1e9, cp_isolation=ENCODINGS, preemptive_behaviour=False)
        text = str(min(fits, key=lambda fit: ENCODINGS.index(fit.encoding)))
    if "\0" in text:
        raise Fault("not_text")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    with blamed(path):
        return decode(read_bytes(path, limit))
