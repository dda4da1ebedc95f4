"""The options for reading a data file, and how they are typed on the command line."""

import shlex
from dataclasses import dataclass, replace
from pathlib import Path

Fact = tuple[str, dict[str, object]]
"""A message of the catalogs' `reading` table, and what fills it in."""


@dataclass(frozen=True)
class DataSpec:
    """The `data` key. What it leaves out is guessed. Columns are names, or numbers from 1."""

    file: Path | None = None
    target: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    sheet: str | None = None
    missing: str | None = None
    target_file: Path | None = None
    rows: int | None = None
    transpose: bool | None = None

    def amended(self, other: "DataSpec") -> "DataSpec":
        """These options with those that `other` gives. Another file starts afresh."""
        if other.file:
            return other
        given = {key: value for key, value in vars(other).items() if value not in (None, ())}
        return replace(self, **given)

    def options_for(self, other: "DataSpec") -> str:
        """What to add to a command so that it reads as `other` does, safe to paste in a shell."""
        words = []
        for key, value in vars(other).items():
            if value != getattr(self, key):
                text = ",".join(value) if isinstance(value, tuple) else str(value)
                if isinstance(value, bool):
                    text = text.lower()
                if key in ("target", "ignore"):
                    words += [f"--{key}", text]
                else:
                    words += ["--set", f"data.{key}={text}"]
        return shlex.join(words)
