"""Long work in a thread, with progress and a way to cancel."""

import threading
from collections.abc import Callable
from time import monotonic
from typing import Any

from perceptron_tui.engine.faults import Progress


class _Cancelled(Exception):
    pass


class Job:
    def __init__(self, task: Callable[[Progress], object]) -> None:
        self.share = 0.0
        self.began = monotonic()
        self.value: Any = None
        self.error: Exception | None = None
        self._stop = False
        self._thread = threading.Thread(target=self._run, args=(task,), daemon=True)
        self._thread.start()

    def _run(self, task: Callable[[Progress], object]) -> None:
        try:
            self.value = task(self._progress)
        except Exception as error:  # Whoever started the job raises it again.
            self.error = error

    def _progress(self, share: float) -> None:
        self.share = share
        if self._stop:
            raise _Cancelled

    def wait(self, seconds: float) -> bool:
        """Has it ended?"""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self._stop = True

    @property
    def cancelled(self) -> bool:
        return isinstance(self.error, _Cancelled)
