"""What every page may ask of the app: the open scenario, jobs, the language and the theme."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rich.segment import Segment
from textual import events
from textual.app import App
from textual.color import Color
from textual.filter import LineFilter

from perceptron_tui.files import saved_state
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.language.characters import clean, to_ascii_in_place
from perceptron_tui.language.words import LANGUAGES, Words
from perceptron_tui.ui.jobs import Jobs
from perceptron_tui.ui.keys import Typing, keys
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.terminal.screen_diff import Shadow
from perceptron_tui.ui.terminal.themes import THEMES, RoleStyles, role_styles, textual_theme

if TYPE_CHECKING:  # The course is imported when it is first opened.
    from perceptron_tui.files.course_progress import CourseProgress


class _Ascii(LineFilter):
    """For the borders and scroll bars of Textual's own widgets."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii_in_place(text), style) for text, style, _ in segments]


_ASCII = _Ascii()


def _first_theme() -> str:
    """The one that the user last chose, or else one that suits the terminal."""
    chosen = saved_state.preferences().get("theme")
    if chosen in THEMES:
        return chosen
    background = os.environ.get("COLORFGBG", "").rpartition(";")[2]
    return "light" if background in ("7", "15") else THEMES[0]  # ANSI's two whites.


class BaseApp(App[None]):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = keys(quit="ctrl+c", repaint="ctrl+l")

    def __init__(
        self,
        document: Document | None,
        words: Words,
        *,
        remembers: bool = True,
        shadow: Shadow | None = None,
        **options: Any,
    ) -> None:
        """With `remembers` off, nothing is read from the user's state or written to it."""
        super().__init__(ansi_color=True, **options)
        self.words = words
        self._remembers = remembers
        self.shadow = shadow or Shadow()
        self.jobs = Jobs(self, self._handle_key)
        self.session = self.new_session(document) if document else None
        self.course_progress: CourseProgress | None = None
        self.animation_level = "none"
        self._use_theme(_first_theme() if remembers else "dark")

    # The open scenario

    def new_session(self, document: Document, place: saved_state.Place | None = None) -> Session:
        keeper = saved_state.Keeper(place.file if place else "") if self._remembers else None
        session = Session(document, keeper)
        session.unsaved = place.unsaved if place else None
        return session

    def flush(self) -> None:
        """Put the user's place on disk now."""
        if self.session and self.session.keeper:
            self.session.keeper.flush()
        if self.course_progress:
            self.course_progress.flush()

    def show(self, session: Session, editing: bool = False) -> None:
        """Replace the page with the training screen, or the editor."""
        raise NotImplementedError

    def show_picker(self) -> None:
        """Leave the scenario or the course, for the list that it was opened from."""
        raise NotImplementedError

    def show_course(self) -> None:
        raise NotImplementedError

    # Keys

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize) and self.screen_stack:
            self.shadow.size = event.size
            self.action_repaint()
        if isinstance(event, events.Paste):
            event = events.Key("paste", "\n".join(map(clean, event.text.splitlines())))
        if not isinstance(event, events.Key) or event.key in ("ctrl+c", "ctrl+q", "ctrl+l"):
            await super().on_event(event)
        elif event.is_forwarded:
            pass  # No screen wanted it, and by now another may be showing.
        elif self.jobs.idle:
            await self._handle_key(event)
        else:
            self.jobs.hold(event)

    async def _handle_key(self, key: events.Key) -> None:
        if not (isinstance(self.screen, Typing) and await self.screen.type_ahead(key)):
            await super().on_event(key)

    def action_repaint(self) -> None:
        """The terminal may no longer show what was sent to it."""
        self.shadow.forget()
        self.screen.refresh(layout=True)

    # Language and looks

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = list(super().get_line_filters())
        if self.words.ascii:
            filters.append(_ASCII)
        return filters

    @property
    def role_styles(self) -> RoleStyles:
        if self.no_color:
            colours = 0
        elif self.console.color_system in ("256", "truecolor") or self.is_headless:
            colours = 256
        else:
            colours = 16
        return role_styles(self.theme_name, colours, self.words.ascii)

    def _use_theme(self, name: str) -> None:
        self.theme_name = name
        theme = textual_theme(name)
        self.register_theme(theme)
        self.theme = theme.name

    def next_theme(self) -> None:
        self._use_theme(THEMES[(THEMES.index(self.theme_name) + 1) % len(THEMES)])
        if self._remembers:
            saved_state.remember(theme=self.theme_name)

    def next_language(self) -> None:
        language = LANGUAGES[(LANGUAGES.index(self.words.language) + 1) % len(LANGUAGES)]
        self.words = Words(language, self.words.ascii)
        if self._remembers:
            saved_state.remember(language=language)
