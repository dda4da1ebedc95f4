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
                previous = signal.signal(number, handler)
                restore.callback(signal.signal, number, previous)
        yield


def unwinding_when_terminated() -> AbstractContextManager[None]:
    """Makes SIGTERM and SIGHUP raise `SystemExit`, so that a half-written file is removed.

    It is not on all the time, because compiled code could then delay the end.
    """
    return _handling(("SIGTERM", "SIGHUP"), lambda number, _: sys.exit(128 + number))


def leaving_keys_to_a_child() -> AbstractContextManager[None]:
    """Lets Ctrl+C reach only a child process, which would inherit `SIG_IGN` but not a handler."""
    return _handling(("SIGINT", "SIGQUIT"), lambda *_: None)
