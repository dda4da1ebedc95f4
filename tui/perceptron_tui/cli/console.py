"""Results go to standard output or a file; messages and progress go to standard error."""

import io
import sys
import threading
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING

from perceptron_tui.engine.faults import Fault, Progress
from perceptron_tui.files.disk import blamed, typed_path, write_text
from perceptron_tui.text.words import Words

if TYPE_CHECKING:
    from perceptron_tui.files.datasets.reading import Reading
    from perceptron_tui.files.scenario.document import Document


def say(message: str) -> None:
    print(message, file=sys.stderr)


def load(args: Namespace, words: Words) -> "Document":
    """The scenario that the arguments name, with its files read."""
    with progress_bar(words):
        document = _with_settings(args)
        assert document.scenario
    return document


def _with_settings(args: Namespace) -> "Document":
    from perceptron_tui.files.scenario.library import open_scenario

    document = open_scenario(args.scenario)
    for setting in args.settings:
        key, equals, value = setting.partition("=")
        try:
            if not equals:
                raise Fault("set_form", text=setting)
            document = document.typed(key, value)
        except Fault as fault:
            raise fault.at("--set") from None
    return document


def tell_guesses(document: "Document", words: Words, *others: "Reading") -> None:
    """What was guessed about a data file is never kept quiet."""
    if reading := document.reading:
        for code, facts in reading.guesses:
            say(f"{words.text(reading.file.name)}: {words(f'reading.{code}', **facts)}")
    for other in filter(None, (document.control_reading, *others)):
        told = (
            words(f"reading.{code}", **facts)
            for code, facts in other.facts
            if code in ("inputs", "target")
        )
        say(f"{words.text(other.file.name)}: {' '.join(told)}")


@contextmanager
def progress_bar(words: Words, wanted: bool = True) -> Iterator[Progress]:
    """On a terminal, a bar once the job has taken half a second."""
    share, began, done = 0.0, monotonic(), threading.Event()

    def progress(now: float) -> None:
        nonlocal share
        share = now

    def draw() -> None:
        text = ""
        while not done.wait(0.2 if text else 0.5):
            bar = "#" * int(share * 24)
            text = f"[{bar:<24}] {monotonic() - began:4.1f} s  {words('cli.to_cancel')}"
            print(f"\r{text}", end="", file=sys.stderr, flush=True)
        print(f"\r{' ' * len(text)}\r" if text else "", end="", file=sys.stderr, flush=True)

    painter = threading.Thread(target=draw if wanted and sys.stderr.isatty() else None, daemon=True)
    painter.start()
    try:
        yield progress
    finally:
        done.set()
        painter.join()


def file_words(args: Namespace, words: Words) -> Words:
    """Only what is meant for the terminal is held to its characters. Files are UTF-8."""
    on_screen = not getattr(args, "output", None) and (
        args.format in ("table", None) or sys.stdout.isatty()
    )
    return words if on_screen or args.ascii else Words(words.language)


def check_output(args: Namespace, words: Words) -> None:
    """Before any long work, ask about a file that would be replaced."""
    if args.output and not args.force and typed_path(args.output).exists():
        if sys.stdin.isatty() and sys.stderr.isatty():
            print(words("cli.overwrite", file=args.output), end=" ", file=sys.stderr, flush=True)
            args.force = sys.stdin.readline().strip().lower()[:1] in ("y", "s")
        if not args.force:
            raise Fault("exists_force").at(args.output)


def deliver(chunks: Iterable[str], args: Namespace, words: Words) -> None:
    if getattr(args, "output", None):
        path = typed_path(args.output)
        write_text(path, chunks, overwrite=args.force)
        say(words("export.written", file=path.absolute()))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    if words.ascii and sys.stdout.isatty():
        chunks = map(words.signs, chunks)
    try:
        sys.stdout.writelines(chunks)
        sys.stdout.flush()
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise
        with blamed(typed_path("stdout")):
            raise
