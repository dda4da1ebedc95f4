"""The app: which page is showing, in which language and theme."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App
from textual.color import Color
from textual.filter import LineFilter

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files import saved_state
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.text.characters import to_ascii_in_place
from perceptron_tui.text.words import LANGUAGES, Words
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.screens.page import Page
from perceptron_tui.ui.screens.training import Training
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.terminal.screen_diff import Shadow
from perceptron_tui.ui.terminal.themes import THEMES, role_styles, textual_theme


class _Ascii(LineFilter):
    """For the borders and scroll bars of Textual's own widgets."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii_in_place(text), style) for text, style, _ in segments]


_ASCII = _Ascii()


class PerceptronApp(App[None]):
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
        self.words, self._remembers, self.shadow = words, remembers, shadow or Shadow()
        self.session = self.new_session(document) if document else None
        chosen = saved_state.preferences().get("theme") if remembers else "dark"
        light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
        self.animation_level = "none"
        self._use_theme(chosen if chosen in THEMES else "light" if light else THEMES[0])

    def on_mount(self) -> None:
        self.push_screen(Training(self.session) if self.session else self._picker())

    # Pages

    def new_session(self, document: Document, place: saved_state.Place | None = None) -> Session:
        session = Session(
            document, saved_state.Keeper(place.file if place else "") if self._remembers else None
        )
        session.unsaved = place.unsaved if place else None
        return session

    def show(self, session: Session, editing: bool = False) -> None:
        self.session = session
        if editing:
            from perceptron_tui.ui.screens.editor import Editor

            self.switch_screen(Editor(session, from_picker=True))
        else:
            self.switch_screen(Training(session))

    def _picker(self, last: str = "") -> Page:
        from perceptron_tui.ui.screens.picker import Picker

        return Picker(self._remembers, last)

    def show_picker(self) -> None:
        self.flush()
        session, self.session = self.session, None
        plain = session and session.document.bundled and not session.unsaved
        self.switch_screen(self._picker(session.document.path.stem if session and plain else ""))

    def flush(self) -> None:
        """Put the user's place on disk now."""
        if self.session and self.session.keeper:
            self.session.keeper.flush()

    # Keys

    async def on_event(self, event: events.Event) -> None:
        page = self.screen if self.screen_stack else None
        if page and isinstance(event, events.Resize):
            self.shadow.size = event.size
            self.action_repaint()
        if not (
            isinstance(event, events.Key) and isinstance(page, Page) and page.type_ahead(event)
        ):
            await super().on_event(event)

    async def run_action(
        self,
        action: Any,
        default_namespace: Any = None,
        namespaces: Mapping[str, Any] | None = None,
    ) -> bool:
        """Every action of a page is followed by a redraw, so none has to ask for one."""
        page = default_namespace
        if not isinstance(page, Page) or not page.check_action(action, ()):
            return await super().run_action(action, default_namespace, namespaces)
        page.before_action(action)
        try:
            await super().run_action(action, page, namespaces)
        except Fault as fault:
            page.complain(fault)
        if any(page is screen for screen in self.screen_stack):
            page.redraw_soon()
        return True

    def action_repaint(self) -> None:
        """The terminal may no longer show what was sent to it."""
        self.shadow.forget()
        self.screen.refresh(layout=True)

    # Language and looks

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([_ASCII] if self.words.ascii else [])]

    @property
    def role_styles(self) -> dict[str, Style | None]:
        many = self.console.color_system in ("256", "truecolor") or self.is_headless
        return role_styles(self.theme_name, 0 if self.no_color else 256 if many else 16)

    def _use_theme(self, name: str) -> None:
        self.theme_name, theme = name, textual_theme(name)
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
