"""The format that a file's name asks for."""

from collections.abc import Sequence
from pathlib import Path

from perceptron_tui.engine.faults import Fault

EXTENSIONS = {
    "table": (".txt",),
    "csv": (".csv",),
    "tsv": (".tsv",),
    "markdown": (".md", ".markdown"),
    "latex": (".tex",),
    "json": (".json",),
    "yaml": (".yaml", ".yml"),
    "svg": (".svg",),
    "png": (".png",),
    "pdf": (".pdf",),
    "gif": (".gif",),
    "html": (".html", ".htm"),
}
DOCUMENTS = ("table", "markdown", "latex")
"""What a worked solution can be written as."""
TABLES = ("table", "csv", "tsv", "markdown", "latex", "json")
DATA = ("csv", "tsv", "json")
"""These are for programs, so a table that is asked for by name is never cut short in them."""
IMAGES = ("png", "svg", "pdf")
PLOTS = (*IMAGES, "gif", "html")
"""What a view of a run can be written as."""


def extension(path: Path) -> str:
    """Empty if it has none. The end of `rate-0.5` is none."""
    return path.suffix.lower() if path.suffix[1:2].isalpha() else ""


def format_of(path: Path, formats: Sequence[str], fault: str = "extension") -> str:
    """One of `formats`: the first, for a name with no extension."""
    for format in formats:
        if extension(path) in ("", *EXTENSIONS[format]):
            return format
    usual = [EXTENSIONS[format][0] for format in formats]
    raise Fault(fault, extension=path.suffix, extensions=usual).at(path)
