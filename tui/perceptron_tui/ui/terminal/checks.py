"""What the terminal can do. It is asked before anything heavy is imported."""

import locale
import os
import sys

from perceptron_tui.engine.faults import Fault


def ascii_locale() -> bool:
    if os.name == "nt":
        return False
    # In the C locale Python turns to UTF-8 and sets LC_CTYPE itself. The terminal does not.
    coerced = os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8") and sys.flags.utf8_mode
    return (
        bool(coerced and not os.environ.get("LC_ALL")) or "utf" not in locale.getencoding().lower()
    )


def require_terminal() -> None:
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if not all(stream and stream.isatty() for stream in streams):
        raise Fault("no_terminal")
    if os.name != "nt" and os.environ.get("TERM", "") in ("", "dumb", "unknown"):
        raise Fault("dumb_terminal")
