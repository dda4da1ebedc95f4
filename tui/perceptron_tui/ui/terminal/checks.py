"""What the terminal can do. It is asked before anything heavy is imported."""

import io
import locale
import os
import sys
from contextlib import suppress

from perceptron_tui.engine.faults import Fault


def _coerced() -> bool:
    """In the C locale, or a missing one, Python turns to UTF-8 and sets LC_CTYPE itself."""
    set_by_python = os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8")
    return bool(set_by_python and sys.flags.utf8_mode and not os.environ.get("LC_ALL"))


def _given_ctype() -> str:
    """LC_CTYPE as the terminal set it. Linux still has the value that Python wrote over."""
    if not _coerced():
        return os.environ.get("LC_CTYPE", "")
    with suppress(OSError), open("/proc/self/environ", "rb") as file:
        for entry in file.read().split(b"\0"):
            if entry.startswith(b"LC_CTYPE="):
                return os.fsdecode(entry.partition(b"=")[2])
    return ""


def _named_utf8() -> bool:
    """The name speaks for the terminal, even if SSH brought it to a server that lacks it."""
    name = os.environ.get("LC_ALL") or _given_ctype() or os.environ.get("LANG", "")
    return "utf8" in name.lower().replace("-", "")


def ascii_locale() -> bool:
    if os.name == "nt" or _named_utf8():
        return False
    return _coerced() or "utf" not in locale.getencoding().lower()


def follow_named_locale() -> None:
    """Streams that fell back on ASCII, for want of the locale, are put into UTF-8."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.encoding == "ascii" and _named_utf8():
            with suppress(io.UnsupportedOperation):  # It has already been read from.
                stream.reconfigure(encoding="utf-8", errors=stream.errors)


def require_terminal() -> None:
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if not all(stream and stream.isatty() for stream in streams):
        raise Fault("no_terminal")
    if os.name != "nt" and os.environ.get("TERM", "") in ("", "dumb", "unknown"):
        raise Fault("dumb_terminal")
