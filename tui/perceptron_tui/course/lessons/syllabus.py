"""The chapters in order: ours, and then those that a lecturer has put in the course's folder."""

import os
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from pathlib import Path

from perceptron_tui.course.lessons.chapter import Chapter, Word
from perceptron_tui.course.lessons.checking import check_chapter
from perceptron_tui.course.lessons.glossary import GLOSSARY
from perceptron_tui.course.lessons.reading import read_chapter
from perceptron_tui.engine.faults import Fault, Progress
from perceptron_tui.files.disk import typed_path
from perceptron_tui.files.scenario import library

BUNDLED = (
    "evidence", "line", "mistake", "limits", "downhill",
    "smooth", "blame", "unseen", "no-teacher", "memory",
)  # fmt: skip


@dataclass
class Entry:
    """A chapter's file, which is read when it is first needed."""

    path: Path
    bundled: bool = False
    _is_checked: bool = False

    @cached_property
    def _read(self) -> Chapter | Fault:
        try:
            return read_chapter(self.path, self.bundled)
        except Fault as fault:
            return fault

    @property
    def fault(self) -> Fault | None:
        return self._read if isinstance(self._read, Fault) else None

    @property
    def chapter(self) -> Chapter:
        if isinstance(self._read, Fault):
            raise self._read
        return self._read

    def check(self, progress: Progress) -> None:
        """A lecturer's chapter is tried out once. Ours are by the tests."""
        if not (self.bundled or self._is_checked):
            check_chapter(self.chapter, progress)
            self._is_checked = True


class Syllabus:
    def __init__(self) -> None:
        folder = Path(str(resources.files("perceptron_tui.scenarios"))) / "chapters"
        self.entries = [Entry(folder / f"{name}.yaml", bundled=True) for name in BUNDLED]
        self.entries += [Entry(path) for path in library.course_chapters()]

    @property
    def chapters(self) -> list[Chapter]:
        """Those that can be read."""
        return [entry.chapter for entry in self.entries if not entry.fault]

    def find(self, name: str) -> int:
        """The place of a chapter, given its number, its name or a file. A new file is added."""
        for place, entry in reversed(list(enumerate(self.entries))):
            if name.casefold() in (str(place + 1), entry.path.stem.casefold()):
                return place
        path = typed_path(name)
        if not os.path.isfile(path):
            names = [entry.path.stem for entry in self.entries]
            raise Fault("no_chapter", count=len(names), names=names).at(name)
        for place, entry in enumerate(self.entries):
            if os.path.samefile(entry.path, path):
                return place
        self.entries.append(Entry(path))
        return len(self.entries) - 1

    def words_before(self, place: int, task_index: int) -> list[Word]:
        """Those defined ahead of a task. A lecturer's chapter comes after all of ours."""
        chapter = self.entries[place].chapter
        tasks = list(chapter.tasks[:task_index])
        if not chapter.bundled:
            return [*GLOSSARY, *(task.word for task in tasks if task.word and not task.word.key)]
        earlier = [task for entry in self.entries[:place] for task in entry.chapter.tasks]
        return [task.word for task in earlier + tasks if task.word]
