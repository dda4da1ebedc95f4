"""Results go to standard output or a file; messages and progress go to standard error."""

import errno
import io
import os
import re
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from perceptron_tui.engine.faults import Fault, Progress
from perceptron_tui.files.disk import READING_PROGRESS, absolute, blamed, reachable, typed_path
from perceptron_tui.files.drafts import Content, write_file
from perceptron_tui.files.formats import format_of
from perceptron_tui.language.words import Words
from perceptron_tui.ui.terminal.signals import unwinding_when_terminated

if TYPE_CHECKING:
    from perceptron_tui.files.datasets.reading import Reading
    from perceptron_tui.files.scenario.document import Document


_BAR_WIDTH = 24


def stand_in_for_closed_streams() -> None:
    """Python makes a closed stream `None`, so give each a stand-in.

    That of standard output is read-only, so that results fail to be written and do not vanish.
    """
    for name, access, mode in (
        ("stdin", os.O_RDONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode, errors="replace"))


def write_in_utf8() -> None:
    """Results, help and messages alike. On Windows a pipe would otherwise get a code page."""
    for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors)


@contextmanager
def standard_output() -> Iterator[None]:
    """What is written inside has arrived by the end, or else is a fault."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except OSError as error:
        # Python flushes once more as it exits, and would report the failure in its own words.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # Its word for a closed pipe.
            raise BrokenPipeError from None
        with blamed(Path("stdout")):
            raise


def say(message: str) -> None:
    with suppress(OSError):
        print(message, file=sys.stderr)


def load(args: Namespace, words: Words, mendable: bool = False) -> "Document":
    """The scenario that the arguments name, with its files read.

    If `mendable`, a data file's problems are left for the screen to help with.
    """
    from perceptron_tui.files.scenario.library import open_scenario

    with progress_bar(words) as progress:
        document = with_settings(open_scenario(args.scenario), args)
        watching = READING_PROGRESS.set(progress)
        try:
            assert document.scenario  # Asking for it reads the files.
        except Fault as fault:
            from perceptron_tui.files.datasets.problems import Problems

            is_for_the_form = isinstance(fault, Problems) and (document.text is None or fault.asks)
            if not (mendable and is_for_the_form):
                raise
        finally:
            READING_PROGRESS.reset(watching)
    return document


def _key_of(setting: str) -> str:
    """`data`, of `data.target=3`."""
    return re.split("[.=]", setting)[0].strip()


def typed_keys(args: Namespace) -> list[str]:
    """The keys that --set and its flags name, in whole or in part."""
    from perceptron_tui.files.scenario.keys import setting_name

    keys = []
    for option, text in args.settings:
        try:
            keys.append(setting_name(_key_of(text)))
        except Fault as fault:
            raise fault.at(option) from None
    return keys


def with_settings(document: "Document", args: Namespace) -> "Document":
    for option, setting in args.settings:
        key, equals, value = setting.partition("=")
        try:
            if not equals:
                raise Fault("set_form", text=setting)
            document = document.typed(key, value)
        except Fault as fault:
            if option != "--set" and not fault.file:
                fault.setting = ""  # The flag is its name.
            raise fault.at(option) from None
    return document


@contextmanager
def flag_named(args: Namespace) -> Iterator[None]:
    """A fault of a key that one flag has set names that flag: `--target`, and not `data`."""
    try:
        yield
    except Fault as fault:
        typed = getattr(args, "settings", [])
        options = {option for option, text in typed if _key_of(text) == fault.setting}
        if len(options) == 1 and options != {"--set"} and not fault.line:
            fault.setting = options.pop()
        raise


def tell_guesses(document: "Document", words: Words, new_inputs: "Reading | None" = None) -> None:
    """Says what was guessed about each data file, which is never kept quiet."""
    if reading := document.reading:
        for code, facts in reading.guesses:
            say(f"{words.text(reading.file.name)}: {words(f'reading.{code}', **facts)}")
    for other in filter(None, (document.control_reading, new_inputs)):
        told = (
            words(f"reading.{code}", **facts)
            for code, facts in other.facts
            if code in ("inputs", "target", "missing", "renumbered", "transposed")
            or code.startswith("bitmaps")
        )
        say(f"{words.text(other.file.name)}: {' '.join(told)}")


@contextmanager
def progress_bar(words: Words, wanted: bool = True) -> Iterator[Progress]:
    """On a terminal, a bar once the job has taken half a second."""
    share = 0.0
    began = monotonic()
    done = threading.Event()

    def progress(now: float) -> None:
        nonlocal share
        share = now

    def draw() -> None:
        text = ""
        while not done.wait(0.2 if text else 0.5):
            bar = "#" * int(share * _BAR_WIDTH)
            text = f"[{bar:<{_BAR_WIDTH}}] {monotonic() - began:4.1f} s  {words('cli.to_cancel')}"
            print(f"\r{text}", end="", file=sys.stderr, flush=True)
        print(f"\r{' ' * len(text)}\r" if text else "", end="", file=sys.stderr, flush=True)

    is_shown = wanted and sys.stderr.isatty()
    painter = threading.Thread(target=draw if is_shown else None, daemon=True)
    painter.start()
    try:
        yield progress
    finally:
        done.set()
        painter.join()


def choose_format(args: Namespace, formats: Sequence[str], fault: str = "extension_flag") -> None:
    """With no --format, the one that -o names, or else the first."""
    args.format = args.format or format_of(typed_path(args.output or ""), formats, fault)


def file_words(args: Namespace, words: Words) -> Words:
    """The words for a result. Files are UTF-8, so only the terminal's may be held to ASCII."""
    to_file = getattr(args, "output", None)
    on_screen = not to_file and (args.format == "table" or sys.stdout.isatty())
    return words if on_screen or args.ascii else Words(words.language)


def check_output(args: Namespace, words: Words) -> None:
    """Before any long work, ask about a file that would be replaced."""
    if args.output and not args.force and os.path.exists(reachable(typed_path(args.output))):
        if sys.stdin.isatty() and sys.stderr.isatty():
            print(words("cli.overwrite", file=args.output), end=" ", file=sys.stderr, flush=True)
            args.force = sys.stdin.readline().strip().lower()[:1] in ("y", "s")
        if not args.force:
            raise Fault("exists_force").at(args.output)


def deliver(chunks: Content, args: Namespace, words: Words, private: bool = False) -> None:
    """Writes a result to the file that -o names, or else to standard output."""
    if getattr(args, "output", None):
        path = typed_path(args.output)
        with unwinding_when_terminated():
            write_file(path, chunks, overwrite=args.force, private=private)
        say(words("export.written", file=absolute(path)))
        return
    assert not isinstance(chunks, bytes), "An image needs -o."
    if words.ascii and (sys.stdout.isatty() or args.format == "table"):
        chunks = map(words.signs, chunks)
    with standard_output():
        sys.stdout.writelines(chunks)
