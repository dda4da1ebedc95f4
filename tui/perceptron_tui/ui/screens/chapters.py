"""The course's list of chapters, with how far the student has got in each."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from perceptron_tui.course.lessons.glossary import name_of
from perceptron_tui.course.lessons.report import MARKS, hand_in, statuses, tally
from perceptron_tui.course.lessons.syllabus import Entry, Syllabus
from perceptron_tui.engine.faults import Progress
from perceptron_tui.files.course_progress import CourseProgress
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block
from perceptron_tui.render.lines import Line, indented, pad, padded, shorten, wrap
from perceptron_tui.ui.flows.questions import choose
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.screens.task import Course, open_task
from perceptron_tui.ui.widgets.lists import Cursor, RowActions

_TITLE_COLUMNS = 42
_PREVIEW_ROWS = 5
_WIDEST_TEXT = 100


class Chapters(Page, RowActions):
    BINDINGS = keys(
        next_row="down",
        previous_row="up",
        to_start="home",
        to_end="end",
        open_chapter="enter,right",
        hand_in="x",
        start_afresh="d,delete",
        scenarios="escape",
    )
    FOOTER = ("next_row", "open_chapter", "hand_in", "scenarios", "language", "help", "quit")

    def __init__(self, syllabus: Syllabus, progress: CourseProgress, place: int | None) -> None:
        """With a `place`, that chapter opens at once."""
        super().__init__()
        self._course = Course(syllabus, progress, self._go_to)
        self._entries = syllabus.entries
        self._progress = progress
        self._opens_at_once = place is not None
        row = self._place_to_go_on() if place is None else place
        self.cursor = Cursor(lambda: len(self._entries), row)

    def _place_to_go_on(self) -> int:
        """The chapter that the student was last in, or if that is finished, the next."""
        for place, entry in enumerate(self._entries):
            if not entry.fault and entry.chapter.key == self._progress.chapter:
                return place + 1 if all(statuses(entry.chapter, self._progress)) else place
        return 0

    def on_mount(self) -> None:
        if self._opens_at_once:
            self.action_open_chapter()

    def heading(self) -> tuple[Sequence[str], str]:
        chapters = self._course.syllabus.chapters
        found = [status for chapter in chapters for status in statuses(chapter, self._progress)]
        return [self.words("course.title")], tally(found, self.words)

    def _row(self, place: int) -> Line:
        words = self.words
        entry = self._entries[place]
        title = words.text(entry.path.name) if entry.fault else words.own(entry.chapter.title)
        text = pad(shorten(f"{place + 1:>3}  {title}", _TITLE_COLUMNS - 1), _TITLE_COLUMNS)
        line: Line = [(text, "cursor" if place == self.cursor.row else "")]
        if entry.fault:
            return [*line, (f"  {words('course.unreadable')}", "bad")]
        roles = {"done": "good", "skipped": "note", "": "dim"}
        found = statuses(entry.chapter, self._progress)
        return [*line, (" ", ""), *((words.signs(f" {MARKS[s]}"), roles[s]) for s in found)]

    def _preview(self, entry: Entry, width: int) -> list[Line]:
        words = self.words
        if entry.fault:
            return wrap(words.fault(entry.fault), width, "bad")
        chapter = entry.chapter
        lines = wrap(words.own(chapter.description), width)
        lines.append([(tally(statuses(chapter, self._progress), words), "dim")])
        met = [
            name_of(task.word, words)
            for task in chapter.tasks
            if task.word and self._progress.of(chapter.key, task.name).status
        ]
        return lines + (wrap(words("course.words_met", words=met), width, "dim") if met else [])

    def body(self, width: int, height: int) -> list[Line]:
        width_of_text = min(width - 4, _WIDEST_TEXT)

        def draw(rows: int) -> list[Line]:
            lead = wrap(self.words("course.lead"), width_of_text)
            preview = padded(
                self._preview(self._entries[self.cursor.row], width_of_text), _PREVIEW_ROWS
            )
            shown = self.cursor.window(max(1, rows - len(lead) - _PREVIEW_ROWS - 3))
            listed = [self._row(place) for place in shown]
            more = self.words("picker.below") if shown.stop < len(self._entries) else ""
            return indented([[], *lead, [], *listed, [(more, "dim")], *preview], ("  ", ""))

        return self.with_notice(draw, width, height)

    def _go_to(self, place: int) -> None:
        self.cursor.row = place
        self.action_open_chapter()

    def action_open_chapter(self) -> None:
        """At its first task that has not been met; or failing that, that was skipped."""
        place = self.cursor.row
        entry = self._entries[place]

        def first_task(progress: Progress) -> int:
            entry.check(progress)
            found = statuses(entry.chapter, self._progress)
            return next((found.index(s) for s in ("", "skipped") if s in found), 0)

        self.work(first_task, lambda index: open_task(self, self._course, place, index, self.open))

    async def action_hand_in(self) -> None:
        from perceptron_tui.ui.flows.handing_in import save_to_hand_in

        def blocks(words: Words, student: str, when: datetime) -> Iterable[Block]:
            return hand_in(self._course.syllabus.chapters, self._progress, words, student, when)

        await save_to_hand_in(self, self.words("course.file_name"), blocks)

    async def action_start_afresh(self) -> None:
        def decided(sure: bool) -> None:
            if sure:
                self._progress.forget()
                self.cursor.row = 0

        options = [(self.words("course.keep"), False), (self.words("course.forget"), True)]
        await choose(self, self.words("action.start_afresh"), options, decided)

    def action_scenarios(self) -> None:
        self.app.show_picker()
