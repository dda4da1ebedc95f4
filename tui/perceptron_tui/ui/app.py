"""The app: which screen or flow each action leads to."""

from collections.abc import Mapping
from inspect import isawaitable
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from textual.actions import ActionParseResult
from textual.dom import DOMNode

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.disk import PIPES
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.library import COURSE
from perceptron_tui.ui.base_app import BaseApp
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.screens.training import Training
from perceptron_tui.ui.session import Session

if TYPE_CHECKING:
    from perceptron_tui.course.lessons.syllabus import Syllabus
    from perceptron_tui.ui.screens.picker import Picker

ROUTES = {
    "help": "screens.help:show_help",
    "palette": "flows.palette:find_command",
    "quit": "flows.saving:quit_app",
    "details": "screens.details:details",
    "classify": "screens.details:classify",
    "data": "screens.data_form:data",
    "why": "screens.why:why",
    "manual": "screens.be_the_neuron:manual",
    "probe": "screens.probe:probe",
    "noise": "screens.probe:noise",
    "practice": "screens.practice:practice",
    "compare": "screens.experiments:compare",
    "edit": "screens.editor:edit",
    "export": "flows.exporting:export",
    "what_if": "flows.what_if:what_if",
    "restore": "flows.what_if:restore",
    "reseed": "flows.what_if:reseed",
    "carry_on": "flows.what_if:carry_on",
}
"""The function that an action calls with its page, imported on first use to keep launch quick."""
_REOPENED = ("manual", "probe")
"""Pages that hold entries only while they are open, so a place that has some was left there."""


class PerceptronApp(BaseApp):
    opens_editor = False
    reviews: Document | None = None
    """A data file whose reading is to be shown first."""
    course: "tuple[Syllabus, int | None] | None" = None
    """To start in the course: its chapters, and the place of one to open."""

    def on_mount(self) -> None:
        PIPES.set(False)  # Waiting for one would freeze the screen.
        if self.session:
            self.push_screen(self._page(self.session, self.opens_editor))
            return
        if self.course:
            self.push_screen(self._chapters(*self.course))
            return
        picker = self._picker()
        self.push_screen(picker)
        if self.reviews:
            self.push_screen(picker.review(self.reviews))

    def show(self, session: Session, editing: bool = False) -> None:
        self.session = session
        page = self._page(session, editing or bool(session.typed))
        self.switch_screen(page)
        if session.practising:
            resolve_name(f"{__package__}.screens.practice:resume")(page)
        for action in _REOPENED:
            if session.entries.get(action) and isinstance(page, Training):
                resolve_name(f"{__package__}.{ROUTES[action]}")(page)

    def _page(self, session: Session, editing: bool) -> Page:
        if not editing:
            return Training(session)
        from perceptron_tui.ui.screens.editor import Editor

        return Editor(session, from_picker=True)

    def _picker(self, last: str = "") -> "Picker":
        from perceptron_tui.ui.screens.picker import Picker

        return Picker(self._remembers, last)

    def _chapters(self, syllabus: "Syllabus", place: int | None) -> Page:
        from perceptron_tui.files.course_progress import CourseProgress
        from perceptron_tui.ui.screens.chapters import Chapters

        self.course_progress = CourseProgress()
        return Chapters(syllabus, self.course_progress, place)

    def show_course(self) -> None:
        from perceptron_tui.course.lessons.syllabus import Syllabus

        self.switch_screen(self._chapters(Syllabus(), None))

    def show_picker(self) -> None:
        self.flush()
        session = self.session
        self.session = None
        if session and session.keeper:
            session.keeper.release()
        if session and self.course_progress:  # A chapter led here, and their list is beneath.
            self.pop_screen()
            return
        last = COURSE if self.course_progress else ""
        self.course_progress = None
        if session and session.document.bundled and not session.unsaved:
            last = session.document.path.stem
        self.switch_screen(self._picker(last))

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Every action of a page is followed by a redraw, so none has to ask for one."""
        page = default_namespace
        if not (
            isinstance(page, Page) and isinstance(action, str) and page.check_action(action, ())
        ):
            return await super().run_action(action, default_namespace, namespaces)
        page.before_action(action)
        try:
            if hasattr(page, f"action_{action}"):
                await super().run_action(action, page, namespaces)
            else:
                route = resolve_name(f"{__package__}.{ROUTES[action]}")
                outcome = route(page)
                if isawaitable(outcome):
                    await outcome
        except Fault as fault:
            page.complain(fault)
        if any(page is screen for screen in self.screen_stack):
            page.redraw_soon()
        return True
