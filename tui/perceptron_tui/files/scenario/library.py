"""Where scenarios are found: bundled, in a course's folder, and the user's own."""

import os
import re
from difflib import get_close_matches
from importlib import resources
from pathlib import Path

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.grid import WORKBOOKS
from perceptron_tui.files.disk import typed_path
from perceptron_tui.files.scenario.document import Document

COURSE_VARIABLE = "PERCEPTRON_SCENARIOS"
CUSTOM = "custom"
COURSE = "learn"
"""The row of the picker that opens the course."""
MORE = "more"
BUNDLED = {
    "first": ("or", "and", "xor", CUSTOM),
    "perceptron": ("iris", "three-classes", "letters"),
    "correction": ("adaline", "line-fit"),
    "layers": ("wired-xor", "xor-backprop", "logistic", "softmax"),
    "chance": ("reward", "anneal"),
    "unsupervised": ("hebb", "hebb-unsupervised", "competitive", "kohonen", "lvq", "hopfield"),
    MORE: (
        "nand", "nor", "not", "majority", "cloud",
        "negnevitsky", "fausett", "hagan", "li-hang", "wikipedia-nand",
    ),
}  # fmt: skip
"""In the order of a course. Each group is headed by `picker.GROUP` of the catalogs, and the last,
whose scenarios have no lesson, is folded."""
_TASKS = re.compile(r"""^["']?tasks["']? *:""", re.IGNORECASE | re.MULTILINE)
DATA_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", ".tab", ".arff", ".libsvm", *WORKBOOKS)
_LISTED = (".yaml", ".yml", *DATA_SUFFIXES)


def bundled(name: str) -> Document:
    file = resources.files("perceptron_tui.scenarios") / f"{name}.yaml"
    return Document(Path(str(file)), file.read_text("utf-8"), bundled=True)


def is_custom(document: Document) -> bool:
    """The scenario that is there to be replaced, so it opens in the editor."""
    return document.bundled and document.path.stem == CUSTOM


def bundled_names() -> list[str]:
    return [name for names in BUNDLED.values() for name in names]


def files_in(folder: Path) -> list[Path]:
    """Scenario files, then data files. A folder that cannot be read has none."""
    try:
        found = [p for p in folder.iterdir() if p.suffix.lower() in _LISTED and p.name[0] != "."]
    except OSError:
        return []
    found = [path for path in found if os.path.isfile(path)]
    return sorted(found, key=lambda p: (p.suffix.lower() in DATA_SUFFIXES, p.name.casefold()))


def is_chapter(path: Path) -> bool:
    """A YAML file with `tasks` is a chapter of the course, even if it has faults."""
    try:
        return bool(_TASKS.search(Document.open(path).text or ""))
    except Fault:
        return False


def _in_course_folders() -> list[Path]:
    folders = os.environ.get(COURSE_VARIABLE, "").split(os.pathsep)
    return [path for folder in folders if folder for path in files_in(typed_path(folder))]


def course_files() -> list[Path]:
    return [path for path in _in_course_folders() if not is_chapter(path)]


def course_chapters() -> list[Path]:
    return [path for path in _in_course_folders() if is_chapter(path)]


def open_scenario(name: str) -> Document:
    """A file, a bundled scenario's name, or the name of a file in the course's folder."""
    path = typed_path(name)
    if name.casefold() in bundled_names():
        return bundled(name.casefold())
    if os.path.exists(path):
        return Document.open(path)
    nearby = [*files_in(path.parent), *course_files()]
    for file in nearby:
        if name in (file.name, file.stem, str(file.with_suffix(""))):
            return Document.open(file)
    known = [*bundled_names(), *(file.name for file in nearby)]
    if nearest := get_close_matches(path.name[:100], known, 1):
        raise Fault("missing_near", nearest=nearest[0]).at(name)
    if path.suffix:
        raise Fault("missing").at(name)
    raise Fault("no_scenario", names=bundled_names()).at(name)
