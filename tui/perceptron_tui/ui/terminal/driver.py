"""Cures for what real terminals and links do to Textual. Each has a test in a pseudo-terminal."""

import codecs
import os
import select
import signal
import threading
from collections.abc import Callable

from textual.driver import Driver

from perceptron_tui.ui.terminal.screen_diff import Shadow


class _KeyDecoder:
    """Keys arrive whole, so bytes that are not UTF-8 are a Latin-1 keyboard's."""

    _held = b""

    def decode(self, data: bytes, final: bool = False) -> str:
        data = self._held + data
        self._held = b""
        try:
            # Only a paste is long enough to be cut in the middle of a character.
            text, used = codecs.utf_8_decode(data, "strict", len(data) < 32)
        except UnicodeDecodeError:
            return data.decode("latin-1")
        self._held = data[used:]
        return text


def prepare(shadow: Shadow) -> type[Driver] | None:
    """Returns the driver to run the app with, or `None` for Textual's own."""
    # Exported by some shells and by tmux, these would hide every later change of size.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    if os.name != "posix":
        return None
    from textual.drivers import linux_driver

    # Textual's strict decoder crashes on a Latin-1 ñ, and it offers no public way to change it.
    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: _KeyDecoder

    class ChangesOnlyDriver(linux_driver.LinuxDriver):
        def write(self, data: str) -> None:
            super().write(shadow.thinned(data))

    return ChangesOnlyDriver


def exit_on_hang_up(clean_up: Callable[[], None]) -> None:
    """With the terminal gone there is nothing to restore, and Textual would spin for ever."""

    def leave(*_: object) -> None:
        try:
            clean_up()
        finally:
            os._exit(128 + signal.SIGHUP)

    def watch() -> None:
        poller = select.poll()
        poller.register(0, select.POLLHUP)
        if any(event & (select.POLLHUP | select.POLLERR) for _, event in poller.poll()):
            leave()

    if os.name == "posix":
        signal.signal(signal.SIGHUP, lambda *_: threading.Thread(target=leave).start())
        threading.Thread(target=watch, daemon=True).start()
