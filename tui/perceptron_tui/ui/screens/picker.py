"""The first screen: a list of scenarios, with a preview of the highlighted one."""

import os
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.faults import Fault, Progress
from perceptron_tui.engine.run import Run
from perceptron_tui.files import saved_state
from perceptron_tui.files.datasets.grid import WORKBOOKS
from perceptron_tui.files.disk import absolute
from perceptron_tui.files.scenario import library
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.keys import named_files
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.view import Scene
from perceptron_tui.render.charts.views import make_view, view_names
from perceptron_tui.render.lines import Line, beside, indented, pad, padded, shorten, wrap
from perceptron_tui.render.reading import size_text
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.session import Session, needs_review
from perceptron_tui.ui.widgets.lists import Cursor, RowActions

PREVIEW_BYTES = 300_000
_PLACES_AT_THE_TOP = 3
"""Further places to continue from go below the first lessons, which must stay in view."""
_DOORS = (library.COURSE, library.MORE)
"""The rows that are no scenario: the course, and the one that unfolds more examples."""


@dataclass
class Entry:
    group: str
    source: str | Path | saved_state.Place
    """A bundled scenario's name, a file, work to continue, or one of `_DOORS`."""
    fault: Fault | None = None
    """Why it has no preview. It is kept, since the page is drawn again at every key."""

    @cached_property
    def document(self) -> Document:
        source = self.source
        if isinstance(source, saved_state.Place):
            return source.document
        return library.bundled(source) if isinstance(source, str) else Document.open(source)

    def label(self, words: Words) -> str:
        if self.source in _DOORS:
            return words(f"picker.door_{self.source}")
        if isinstance(self.source, Path):
            return words.text(self.source.name)
        try:
            title = words.own(self.document.values.get("title", {"": self.document.path.name}))
        except Fault:
            title = words.text(self.document.path.name)
        if isinstance(self.source, saved_state.Place):
            star = "*" if self.source.holds_work else ""
            return words("picker.continue", title=title + star)
        return title

    @property
    def large(self) -> bool:
        """Too slow to read just for passing over it."""
        if isinstance(self.source, Path) and _size(self.source) > PREVIEW_BYTES:
            return True
        return sum(map(_size, named_files(self.document.values))) > PREVIEW_BYTES


def _size(path: Path) -> int:
    """A workbook counts by what it unpacks to, in which a value takes ten times its text."""
    if not os.path.isfile(path):
        return 0
    with suppress(OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        if path.suffix.lower() in WORKBOOKS and os.path.getsize(path) <= PREVIEW_BYTES:
            with zipfile.ZipFile(path) as archive:
                return sum(entry.file_size for entry in archive.infolist()) // 10
    return os.path.getsize(path)


def _work_in(place: saved_state.Place, words: Words) -> str:
    """What would be lost with it. The time tells one student's practice from another's."""
    said = [words("picker.edits")] if place.unsaved or place.typed else []
    answers = (place.practice or {}).get("answers")
    if answers and isinstance(answers, list) and (when := place.written):
        said.append(words("picker.practice", count=len(answers), time=f"{when:%Y-%m-%d %H:%M:%S}"))
    return " ".join(said)


def _entries(remembers: bool, unfolded: bool) -> list[Entry]:
    places = list(saved_state.places()) if remembers else []
    bundled = [Entry(group, name) for group, names in library.BUNDLED.items() for name in names]
    if not unfolded:
        bundled = [entry for entry in bundled if entry.group != library.MORE]
        bundled.append(Entry("", library.MORE))
    course = library.course_files()
    recent = saved_state.recent_files() if remembers else []
    users_files = {
        os.path.normpath(absolute(path)): path for path in (*recent, *library.files_in(Path()))
    }
    for path in (*course, *filter(library.is_chapter, list(users_files.values()))):
        users_files.pop(os.path.normpath(absolute(path)), None)
    return [
        *(Entry("first", place) for place in places[:_PLACES_AT_THE_TOP]),
        *(entry for entry in bundled if entry.group == "first"),
        Entry("first", library.COURSE),
        *(Entry("unsaved", place) for place in places[_PLACES_AT_THE_TOP:]),
        *(Entry("course", path) for path in course),
        *(entry for entry in bundled if entry.group != "first"),
        *(Entry("own", path) for path in users_files.values()),
    ]


class Picker(Page, RowActions):
    BINDINGS = keys(
        next_row="down",
        previous_row="up",
        next_rows="pagedown",
        previous_rows="pageup",
        to_start="home",
        to_end="end",
        open="enter,space,right",
        edit="o",
        open_file="f",
        discard="d,delete",
    )
    FOOTER = ("next_row", "open", "edit", "open_file", "discard", "language", "help", "quit")

    def __init__(self, remembers: bool, last: str = "") -> None:
        """`last` is the bundled scenario that was just left, or the course, to go on from."""
        super().__init__()
        self._remembers = remembers
        self._unfolded = last in library.BUNDLED[library.MORE]
        self._entries = _entries(remembers, self._unfolded)
        row = next((n for n, entry in enumerate(self._entries) if entry.source == last), 0)
        self.cursor = Cursor(lambda: len(self._entries), row)

    def heading(self) -> tuple[Sequence[str], str]:
        return [self.words("picker.title")], self.words("picker.choose")

    def _list(self, width: int, height: int) -> list[Line]:
        rows: list[int | str] = []  # An entry's index, a group's name, or "" for a blank line.
        for n, entry in enumerate(self._entries):
            if n and entry.group != self._entries[n - 1].group:
                rows += ["", entry.group] if entry.group else [""]
            rows.append(n)
        shown = self.cursor.window(height, margins=(2, 1), among=rows)
        lines: list[Line] = []
        for row in rows[shown.start : shown.stop]:
            if isinstance(row, str):
                lines.append([(self.words(f"picker.{row}"), "head")] if row else [])
            else:
                label = shorten(self._entries[row].label(self.words), width - 2)
                lines.append(
                    [(pad(f" {label}", width), "cursor" if row == self.cursor.row else "")]
                )
        if shown.stop < len(rows):
            lines[-1] = [(self.words("picker.below"), "dim")]
        return lines

    def _preview(self, entry: Entry, width: int, height: int) -> list[Line]:
        words = self.words
        if entry.source in _DOORS:
            return [
                [(entry.label(words), "head")],
                *wrap(words(f"picker.about_{entry.source}"), width),
            ]
        if entry.large:
            return wrap(words("picker.large"), width, "dim")
        problem = entry.document.problem
        formulas = Formulas(problem, words)
        patterns = problem.scenario.patterns
        text = words.own(problem.scenario.description)
        if isinstance(entry.source, saved_state.Place):
            text = (
                f"{words('picker.resume', step=entry.source.step)} {_work_in(entry.source, words)}"
            )
        lines = [
            [(shorten(words.own(problem.scenario.title), width), "head")],
            *padded(wrap(text, width), 4),
        ]
        rows = min(height - len(lines) - 2, width // 2)
        evident = len(patterns) <= 4 and patterns.width <= 2  # From the list below.
        lines.append([] if evident else [(size_text(patterns, words), "dim")])
        listed = []
        for i in range(min(len(patterns), rows)):
            inputs = words.signs(formulas.digits.vector(patterns.inputs(i), most=3))
            label = patterns.labels[i]
            listed.append(
                inputs if label is None else inputs + words.signs(" → ") + words.label(label)
            )
        left = min(max(map(len, listed)), width - 34) + 2
        table: list[Line] = [[(shorten(text, left - 2), "")] for text in listed]
        if len(patterns) > rows:
            table[-1] = [("...", "dim")]
        view = make_view(view_names(problem)[0], Run(problem), formulas)
        scene = Scene(Score(problem, problem.training, problem.start), quiet=True)
        chart = view.draw(scene, width - left, rows)
        return [*lines, [], *beside(table, left, chart)]

    def body(self, width: int, height: int) -> list[Line]:
        left = max(25, width // 4)
        entry = self._entries[self.cursor.row]
        try:
            preview = [] if entry.fault else self._preview(entry, width - left - 4, height - 1)
        except Fault as fault:
            entry.fault = fault
        if entry.fault:
            said = self.words.fault(entry.fault).split("\n")
            preview = [line for text in said for line in wrap(text, width - left - 4, "bad")]

        def draw(rows: int) -> list[Line]:
            return indented([[], *beside(self._list(left, rows - 1), left + 2, preview)])

        return self.with_notice(draw, width, height)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "discard":
            return isinstance(self._entries[self.cursor.row].source, saved_state.Place)
        return action != "edit" or self._entries[self.cursor.row].source not in _DOORS

    def _open(self, source: str | Path | saved_state.Place, editing: bool) -> None:
        entry = Entry("", source)
        app = self.app
        place = source if isinstance(source, saved_state.Place) else None

        def load(progress: Progress) -> Session | Document:
            if place:
                return self._resumed(place.as_it_was_read(), progress)
            if isinstance(source, Path) and needs_review(entry.document):
                return entry.document
            session = app.new_session(entry.document)
            if isinstance(source, Path) and self._remembers:
                saved_state.remember_file(source)
            return session

        def show(opened: Session | Document) -> None:
            if isinstance(opened, Document):
                self.open(self.review(opened, place))
            else:
                app.show(opened, editing and not opened.practising)

        self.work(load, show)

    def _resumed(self, place: saved_state.Place, progress: Progress) -> Session | Document:
        """A session at the place; or its document, if how to read its data must be settled."""
        try:
            if place.may_be_misread:
                return place.document
            session = self.app.new_session(place.document, place)
        except Fault:
            if needs_review(place.document):
                return place.document
            raise
        session.typed = place.typed
        session.entries = place.entries
        session.practice = place.practice
        session.practising = bool(place.practice)
        session.move(session.prepare(place.step, progress))
        return session

    def review(self, document: Document, old: saved_state.Place | None = None) -> Page:
        """The form in which a data file's reading is settled before it is trained, or before an
        `old` place is gone on from."""
        from perceptron_tui.ui.screens.data_form import DataForm

        keeper = saved_state.Keeper()  # There is no session yet to keep the form's changes.

        def keep(draft: Document | None) -> None:
            if draft is None:
                keeper.discard()
            elif self._remembers:
                keeper.keep(saved_state.Place(draft, 0, draft))
                keeper.flush()  # The app, if it is hung up on, flushes only a session's.

        def train(chosen: Document) -> None:
            if self._remembers:
                saved_state.remember_file(chosen.path)
            place = old or saved_state.Place(document, 0, None)
            unsaved = place.unsaved if chosen is document else chosen
            place = replace(place, document=chosen, unsaved=unsaved, reading=chosen.settled_data)

            def show(opened: Session | Document) -> None:
                assert isinstance(opened, Session)
                self.app.show(opened)
                self.app.flush()
                keeper.discard()

            self.work(lambda progress: self._resumed(place, progress), show)

        return DataForm(document, train, keep, opening=True, is_old=old is not None)

    def action_open(self) -> None:
        source = self._entries[self.cursor.row].source
        if source == library.COURSE:
            self.app.show_course()
        elif source == library.MORE:
            self._unfolded = True
            self._entries = _entries(self._remembers, self._unfolded)
        else:
            self._open(source, editing=source == library.CUSTOM)

    def action_edit(self) -> None:
        self._open(self._entries[self.cursor.row].source, editing=True)

    async def action_open_file(self) -> None:
        from perceptron_tui.ui.flows.paths import ask_path

        await ask_path(
            self, self.words("action.open_file"), "", lambda path: self._open(path, False)
        )

    async def action_discard(self) -> None:
        from perceptron_tui.ui.flows.questions import choose

        place = self._entries[self.cursor.row].source
        assert isinstance(place, saved_state.Place)

        def decided(sure: bool) -> None:
            if sure and not saved_state.forget(place.file):
                self.tell(self.words("picker.in_use"), "bad")
            elif sure:
                self._entries = _entries(self._remembers, self._unfolded)
                self.cursor.row = 0

        if place.holds_work:
            options = [(self.words("picker.keep"), False), (self.words("picker.discard"), True)]
            await choose(self, _work_in(place, self.words), options, decided)
        else:
            decided(True)
