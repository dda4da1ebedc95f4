"""What is remembered between launches: preferences, and where each copy of the app had got to.

Each running copy writes a file of its own, so two never clash, and locks it while it holds
unsaved edits or answers to practice. Nothing here may stop the app: a folder that cannot be
written and a file that cannot be read are both passed over.
"""

import json
import os
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from platformdirs import user_state_path

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.scenario import GivenWeights
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.spec import DataSpec
from perceptron_tui.files.disk import absolute, read_bytes
from perceptron_tui.files.drafts import write_text
from perceptron_tui.files.old_defaults import with_old_defaults
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.keys import read_setting
from perceptron_tui.files.scenario.saved_run import SavedRun
from perceptron_tui.files.scenario.yaml_tree import parse_yaml
from perceptron_tui.files.scenario.yaml_writer import setting_text

FORMAT = 1
_UNSAVED = "-unsaved.json"
DAMAGED = (
    Fault, OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError,
)  # fmt: skip
"""Whatever reading a file that is damaged, or of another shape, may raise."""
_MOST_RECENT_FILES = 20
_WRITE_DELAY = 0.05
"""Seconds, so that the screen is painted before the place is written."""
_SHARING_VIOLATION = 32
"""The error of Windows for a file that another process has open."""
_last_stamp = 0


def _folder() -> Path:
    return user_state_path("perceptron-tui")


def read(name: str) -> Any:
    return json.loads(read_bytes(_folder() / name, 4 * limits.DATA_BYTES))


def write(name: str, text: str) -> None:
    with suppress(Fault, OSError):
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        write_text(_folder() / name, [text], overwrite=True, private=True)


def preferences() -> dict[str, str]:
    with suppress(*DAMAGED):
        return {key: str(value) for key, value in read("preferences.json").items()}
    return {}


def remember(**changes: str) -> None:
    write("preferences.json", json.dumps(preferences() | changes))


def recent_files() -> list[Path]:
    """Files that the user has opened or saved, newest first."""
    paths = [Path(line) for line in preferences().get("recent", "").split("\n") if line]
    return [path for path in paths if os.path.isfile(path)]


def remember_file(path: Path) -> None:
    paths = dict.fromkeys(os.path.normpath(absolute(p)) for p in (path, *recent_files()))
    remember(recent="\n".join(list(paths)[:_MOST_RECENT_FILES]))


@dataclass(frozen=True)
class Place:
    """Where the user had got to, and any work of theirs that is not saved elsewhere."""

    document: Document
    step: int
    unsaved: Document | None
    """The scenario as the user last edited it, if they have not saved it since."""
    file: str = ""
    """The name of the file that it was stored in."""
    practice: dict[str, Any] | None = None
    """The record of practice that is under way. Whoever takes it up checks it."""
    reading: DataSpec | None = None
    """How its data file was read, if it has one and that was stored."""
    typed: str = ""
    """Patterns that were being typed, and made no problem yet."""
    entries: Mapping[str, list[str]] = field(default_factory=dict)
    """What was entered on pages over the training screen, by the action that opens each."""

    def as_it_was_read(self) -> "Place":
        """With its data file's columns in the roles that they had, whatever is guessed now."""
        if self.reading is None or self.document.settled_data == self.reading:
            return self
        document = self.document.edited(data=self.reading)
        if self.unsaved is self.document:
            return replace(self, document=document, unsaved=document)
        return replace(self, document=document)

    @property
    def may_be_misread(self) -> bool:
        """It does not say how its data file was read, and that is open to doubt."""
        if self.reading is not None or "data" not in self.document.values:
            return False
        reading = self.document.reading
        return reading is not None and not reading.is_plain

    @property
    def holds_work(self) -> bool:
        """It holds work of the user's own, so no later place may replace it."""
        return bool(self.unsaved or self.typed or (self.practice and self.practice.get("answers")))

    @property
    def written(self) -> datetime | None:
        """When it was stored, which its file's name says in nanoseconds."""
        with suppress(ValueError, IndexError, OverflowError, OSError):
            return datetime.fromtimestamp(int(self.file.split("-")[1]) / 1e9).astimezone()
        return None


def _files() -> list[Path]:
    with suppress(OSError):
        return sorted(_folder().glob("place-*.json"), reverse=True)
    return []


def _edits(stored: Any) -> dict[str, object]:
    edits = {
        key: read_setting(key, parse_yaml(text), Path()) for key, text in stored["edits"].items()
    }
    if stored["loose"] and isinstance(weights := edits["weights"], GivenWeights):
        edits["weights"] = replace(weights, loose=True)
    return edits


@lru_cache(maxsize=2)
def _stored_edits(document: Document) -> dict[str, object]:
    weights = document.edits.get("weights")
    return {
        "edits": {key: setting_text(key, value) for key, value in document.edits.items()},
        "loose": isinstance(weights, GivenWeights) and weights.loose,
    }


def _stored(place: Place) -> dict[str, object]:
    document = place.document
    settled = document.settled_data
    return {
        "format": FORMAT,
        "step": place.step,
        "path": os.path.normpath(absolute(document.path)),
        "text": document.text,
        "bundled": document.bundled,
        **_stored_edits(document),
        "unsaved": _stored_edits(place.unsaved) if place.unsaved else None,
        "practice": place.practice,
        "typed": place.typed,
        "entries": place.entries,
        "knows_data_defaults": True,
        "reading": setting_text("data", settled) if settled else None,
        "saved_runs": {path: run.facts for path, run in dict(document.saved_runs).items()},
    }


def _load(path: Path) -> Place:
    stored = read(path.name)
    if stored["format"] != FORMAT or not isinstance(stored["text"], str | None):
        raise ValueError(path)
    document = Document(
        Path(stored["path"]), stored["text"], bool(stored["bundled"]), _edits(stored)
    )
    for name, facts in stored.get("saved_runs", {}).items():
        document.saved_runs[name] = SavedRun(Path(name), facts)
    unsaved = document if stored["unsaved"] else None
    if unsaved and stored["unsaved"]["edits"] != stored["edits"]:
        unsaved = replace(document, edits=_edits(stored["unsaved"]))
    if not stored.get("knows_data_defaults"):
        is_same = unsaved is document
        document = with_old_defaults(document)
        if unsaved:
            unsaved = document if is_same else with_old_defaults(unsaved)
    practice = stored.get("practice") if isinstance(stored.get("practice"), dict) else None
    reading = stored.get("reading") and read_setting("data", parse_yaml(stored["reading"]), Path())
    spec = reading if isinstance(reading, DataSpec) else None
    step = max(0, int(stored["step"]))
    typed = str(stored.get("typed", ""))
    entries = {action: list(map(str, texts)) for action, texts in stored.get("entries", {}).items()}
    return Place(document, step, unsaved, path.name, practice, spec, typed, entries)


def places() -> Iterator[Place]:
    """The latest place, then every older one that `holds_work`."""
    first = True
    for path in _files():
        if first or path.name.endswith(_UNSAVED):
            with suppress(*DAMAGED):
                yield _load(path)
                first = False


def _locked(name: str) -> int | None:
    """The file, open and locked against other processes. `BlockingIOError` if one has it."""
    try:
        file = os.open(_folder() / name, os.O_RDWR)
    except OSError:
        return None
    if sys.platform != "win32":  # There, a file that is open cannot be deleted.
        try:
            os.lockf(file, os.F_TLOCK, 0)
        except (BlockingIOError, PermissionError):
            os.close(file)
            raise BlockingIOError from None
        except OSError:
            pass  # This file system has no locks.
    return file


def forget(name: str) -> bool:
    """Deletes a stored place. False if a copy of the app that is still running holds it."""
    try:
        if (file := _locked(name)) is not None:
            os.close(file)
    except BlockingIOError:
        return False
    try:
        (_folder() / name).unlink()
    except OSError as error:
        return getattr(error, "winerror", None) != _SHARING_VIOLATION
    return True


def _stamp() -> int:
    """The time in nanoseconds, never twice the same. Windows's clock may tick only every 16 ms."""
    global _last_stamp
    _last_stamp = max(time.time_ns(), _last_stamp + 1)
    return _last_stamp


class Keeper:
    """Keeps one piece of work's place on disk, from a thread, so that a slow disk delays no key."""

    def __init__(self, file: str = "") -> None:
        self._file = file
        self._locked_file: int | None = None
        self._waiting: Place | None = None
        self._written: Place | None = None
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None

    def keep(self, place: Place) -> None:
        self._waiting = place
        if self._timer is None:
            self._timer = threading.Timer(_WRITE_DELAY, self._on_timer)
            self._timer.start()

    def _on_timer(self) -> None:
        self._timer = None
        self.flush()

    def release(self) -> None:
        """Let other copies of the app forget the place."""
        file = self._locked_file
        self._locked_file = None
        if file is not None:
            os.close(file)

    def discard(self) -> None:
        """The work has been given up, or is kept elsewhere now."""
        with self._lock:
            self._waiting = None
            self.release()
            if self._file:
                forget(self._file)

    def flush(self) -> None:
        with self._lock:
            place = self._waiting
            if place is None or place is self._written:
                return
            self._written = place
            suffix = _UNSAVED if place.holds_work else ".json"
            name = f"place-{_stamp():020}-{os.getpid()}{suffix}"
            write(name, json.dumps(_stored(place)))
            files = [path.name for path in _files()]
            if name in files:
                self.release()
                with suppress(BlockingIOError):
                    self._locked_file = _locked(name) if place.holds_work else None
                spent = [f for f in files if f < name and not f.endswith(_UNSAVED)]
                for old in {*spent, self._file} - {""}:
                    forget(old)
                self._file = name
