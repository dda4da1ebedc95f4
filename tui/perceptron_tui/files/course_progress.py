"""What a student has done in the course, kept with the rest of the saved state.

Two copies of the app may run at once. Each writes only the tasks that it has changed, over what
it finds in the file, and a task that is done stays done.
"""

import json
import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from perceptron_tui.files import saved_state

FORMAT = 1
_FILE = "progress.json"
_MOST_ANSWERS = 20


@dataclass
class Work:
    """On one task."""

    status: str = ""
    """`done`, `skipped`, or nothing yet."""
    tries: int = 0
    hints: int = 0
    answers: list[str] = field(default_factory=list)
    knobs: dict[str, str] = field(default_factory=dict)
    typed: str = ""

    def record(self, answer: str, right: bool) -> None:
        """Tries are counted until it is first done."""
        if self.status != "done":
            self.tries += 1
            self.answers = [*self.answers, answer][-_MOST_ANSWERS:]
        if right:
            self.status = "done"


def _work(stored: Any) -> Work:
    return Work(
        stored["status"] if stored["status"] in ("done", "skipped") else "",
        int(stored["tries"]),
        int(stored["hints"]),
        [str(answer) for answer in stored["answers"]],
        {str(name): str(value) for name, value in stored["knobs"].items()},
        str(stored["typed"]),
    )


class CourseProgress:
    def __init__(self) -> None:
        self.seed = secrets.randbelow(10**9)
        """It draws this student's numbers."""
        self.chapter = ""
        """The one that they were last in."""
        self._work: dict[tuple[str, str], Work] = {}
        self._changed: set[tuple[str, str]] = set()
        self._read()

    def _read(self) -> None:
        """Takes in what is stored. A damaged entry is passed over, and costs no other."""
        with suppress(*saved_state.DAMAGED):
            stored = saved_state.read(_FILE)
            with suppress(*saved_state.DAMAGED):
                self._adopt(int(stored["seed"]))
            if not self._changed:
                self.chapter = str(stored.get("chapter", ""))
            for entry in stored["work"]:
                with suppress(*saved_state.DAMAGED):
                    key = (str(entry["chapter"]), str(entry["task"]))
                    if key not in self._changed or entry["status"] == "done":
                        self._work[key] = _work(entry)

    def _adopt(self, seed: int) -> None:
        """Under another seed, another copy has started afresh, and the old work is gone."""
        if seed != self.seed:
            self.seed = seed
            self._work = {key: work for key, work in self._work.items() if key in self._changed}

    def of(self, chapter: str, task: str) -> Work:
        return self._work.get((chapter, task)) or Work()

    def has_begun(self, chapter: str) -> bool:
        return any(begun == chapter for begun, _ in self._work)

    def changing(self, chapter: str, task: str) -> Work:
        """The work on a task, to be changed. The next `flush` stores it."""
        self.chapter = chapter
        self._changed.add((chapter, task))
        return self._work.setdefault((chapter, task), Work())

    def flush(self) -> None:
        if self._changed:
            self._read()
            self._write()

    def forget(self) -> None:
        """For the next student on a shared account, who draws other numbers."""
        self.seed = secrets.randbelow(10**9)
        self.chapter = ""
        self._work.clear()
        self._write()

    def _write(self) -> None:
        work = [
            {"chapter": chapter, "task": task, **asdict(done)}
            for (chapter, task), done in self._work.items()
        ]
        stored = {"format": FORMAT, "seed": self.seed, "chapter": self.chapter, "work": work}
        saved_state.write(_FILE, json.dumps(stored))
        self._changed.clear()
