"""Handling signals differently for a while."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager


@contextmanager
def _handling(names: tuple[str, ...], handler: Callable[[int, object], None]) -> Iterator[None]:
    """Signals that this system lacks, or that are ignored as under `nohup`, are left alone."""
    with ExitStack() as restore:
        for number in (getattr(signal, name) for name in names if hasattr(signal, name)):
            allowed = threading.current_thread() is threading.main_thread()
            if allowed and signal.getsignal(number) not in (signal.SIG_IGN, None):
                restore.callback(signal.signal, number, signal.signal(number, handler))
        yield


def unwinding_when_terminated() -> AbstractContextManager[None]:
    """So that a half-written file is removed. Elsewhere, compiled code could delay the end."""
    return _handling(("SIGTERM", "SIGHUP"), lambda number, _: sys.exit(128 + number))


def leaving_keys_to_a_child() -> AbstractContextManager[None]:
    """Ctrl+C signals both processes. A child would inherit `SIG_IGN`, but not a handler."""
    return _handling(("SIGINT", "SIGQUIT"), lambda *_: None)
