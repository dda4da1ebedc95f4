"""Reading and writing files, with the system's errors turned into faults."""

import errno
import os
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from perceptron_tui.engine.faults import Fault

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
}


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


def read_bytes(path: Path, limit: int) -> bytes:
    with blamed(path):
        mode = path.stat().st_mode
        if not (stat.S_ISREG(mode) or stat.S_ISFIFO(mode)):
            raise Fault("not_a_file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise Fault("file_size", limit=limit // 2**20)
    return data


def decode(data: bytes) -> str:
    """By its byte-order mark, or else in the first of `ENCODINGS` that fits."""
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


def write_text(
    path: Path, chunks: Iterable[str], *, overwrite: bool = False, private: bool = False
) -> None:
    """Write the whole file or nothing. An existing one keeps its permissions and its links."""
    with blamed(path):
        if not overwrite and os.path.lexists(path):
            raise Fault("exists")
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise Fault("not_a_file")
        if target.exists() and not os.access(target, os.W_OK):
            raise Fault("denied")
        with tempfile.TemporaryDirectory(prefix=".saving-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                draft.chmod(0o600 if private else stat.S_IMODE(target.stat().st_mode))
            if not overwrite and os.path.lexists(path):
                raise Fault("exists")
            draft.replace(target)
