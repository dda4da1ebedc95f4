"""Long work in a thread worker, one job at a time, and the keys that wait for it."""

import threading
from collections import deque
from collections.abc import Awaitable, Callable

from textual.app import App
from textual.events import Key
from textual.timer import Timer
from textual.worker import get_current_worker

from perceptron_tui.engine.faults import Progress
from perceptron_tui.files.disk import PIPES
from perceptron_tui.language.words import Words

QUICK = 0.25
"""Seconds that a job may take before its progress is shown and it can be cancelled."""


class Cancelled(Exception):
    pass


class Jobs:
    def __init__(self, app: App[None], handle: Callable[[Key], Awaitable[None]]) -> None:
        self._app = app
        self._handle = handle
        self.running = False
        self._slow = False
        """The job has outlasted `QUICK`, and its progress is showing."""
        self._cancelled = False
        self._may_quit = False
        self.thread_ended = threading.Event()
        self.thread_ended.set()
        self._share = 0.0
        self._keys: deque[Key] = deque()
        self._cancelling_key: Key | None = None
        """The esc that cancelled. It stays in line, to cancel what the keys before it start."""

    @property
    def idle(self) -> bool:
        return not (self.running or self._keys)

    def start(
        self, task: Callable[[Progress], Callable[[], object]], words: Words, may_quit: bool
    ) -> None:
        """`task` returns what to do afterwards. With `may_quit`, q need not wait for it to stop."""

        def run() -> None:
            PIPES.set(False)  # Waiting for one could not be cancelled.
            try:
                afterwards = task(self._progress)
            finally:
                self.thread_ended.set()
            self._app.call_later(self._finish, timer, afterwards)

        async def show_progress() -> None:
            from perceptron_tui.ui.widgets.dialogs import Busy

            if self.running and self._timer is timer:
                self._slow = True
                self._cancel_if_asked()
                await self._app.push_screen(Busy(words, lambda: self._share, QUICK))

        self.running = True
        self._cancelled = False
        self._may_quit = may_quit
        self._share = 0.0
        self.thread_ended.clear()
        timer = self._app.set_timer(QUICK, show_progress)
        self._timer = timer
        self._app.run_worker(run, thread=True)

    def _progress(self, share: float) -> None:
        # Esc does not cancel the worker, which would count as ended while its thread went on.
        self._share = share
        if self._cancelled or get_current_worker().is_cancelled:
            raise Cancelled

    def _finish(self, timer: Timer, afterwards: Callable[[], object]) -> None:
        timer.stop()
        if self._slow:
            self._app.pop_screen()
        self.running = False
        self._slow = False
        afterwards()
        self._app.call_later(self._handle_next_key)

    def hold(self, key: Key) -> None:
        """Keeps a key until the job, and the keys before it, are done."""
        self._keys.append(key)
        if self._slow:
            self._cancel_if_asked()

    def _cancel_if_asked(self) -> None:
        if stop := next((key for key in self._keys if key.key in ("escape", "q")), None):
            self._cancelled = True
            if stop.key == "escape":
                self._cancelling_key = stop
            elif self._may_quit and stop is self._keys[0]:
                self._app.exit()

    async def _handle_next_key(self) -> None:
        """Each key has a turn of the app's queue, so what it sets going ends before the next."""
        if self._keys and not self.running:
            key = self._keys.popleft()
            if key is not self._cancelling_key:
                await self._handle(key)
            self._app.call_later(self._handle_next_key)
