"""matplotlib as it comes, whatever its user has set, and with nothing to say on the terminal."""

import logging
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from perceptron_tui.engine.faults import Fault

_SETTINGS = {
    "font.size": 9.5,
    "text.parse_math": False,
    "hatch.linewidth": 0.6,
    "svg.fonttype": "none",
    "svg.hashsalt": "perceptron",
    "pdf.fonttype": 42,
}
_WIDER_FONTS = ("Noto Sans CJK JP", "WenQuanYi Zen Hei", "Droid Sans Fallback", "Arial Unicode MS")
"""For the characters that matplotlib's own font lacks."""


def ignore_users_settings() -> None:
    """Some stop matplotlib from importing. For a command only: a notebook's plots want them."""
    os.environ.update(MATPLOTLIBRC=os.devnull, MPLBACKEND="agg")


@cache
def _settings() -> Any:
    """Its defaults, with ours on top, as `rc_context` takes them."""
    try:
        from matplotlib import font_manager, rcParamsDefault
    except (ImportError, OSError, ValueError) as error:
        raise Fault("no_matplotlib", reason=str(error)) from None
    installed = {font.name for font in font_manager.fontManager.ttflist}
    fonts = ["DejaVu Sans", *(name for name in _WIDER_FONTS if name in installed), "sans-serif"]
    defaults = {key: rcParamsDefault[key] for key in rcParamsDefault if key != "backend"}
    return {**defaults, **_SETTINGS, "font.family": fonts}


@contextmanager
def plain_matplotlib() -> Iterator[None]:
    """Import it, and draw, only inside this."""
    logs = [logging.getLogger(name) for name in ("matplotlib", "fontTools")]
    levels = [log.level for log in logs]
    try:
        for log in logs:
            log.setLevel(logging.CRITICAL)
        with warnings.catch_warnings(action="ignore"):
            settings = _settings()
            from matplotlib import rc_context

            with rc_context(settings):
                yield
    finally:
        for log, level in zip(logs, levels, strict=True):
            log.setLevel(level)
