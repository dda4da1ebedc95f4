"""The command's arguments, with help and errors in the user's language."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from perceptron_tui.engine import limits
from perceptron_tui.files.formats import TABLES
from perceptron_tui.language.characters import clean
from perceptron_tui.language.words import LANGUAGES, Words, locale_language
from perceptron_tui.ui.terminal.checks import ascii_locale

COMMANDS = ("run", "plot", "check", "compare", "exercise", "mark")
_COMMON = "rate tie weights seed max_epochs rule order control scale positive negative"
FLAGS = {key.replace("_", "-"): key for key in _COMMON.split()} | {
    "target": "data.target",
    "ignore": "data.ignore",
}
RUN_FORMATS = (*TABLES, "yaml", "svg")
RUN_TABLES = ("steps", "changes", "epochs", "classes", "training", "control", "classified")
COMPARE_TABLES = ("summary", "weights", "pocket", "classified")
MARK_FORMATS = ("csv", "table", "json")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        hint = self.words("cli.see_help", command=self.prog)
        self.exit(2, f"{self.prog}: {self.words.text(message)}\n{hint}\n")

    words: Words


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"perceptron {version('perceptron-tui')}")
        parser.exit()


def _whole(least: int, most: int, words: Words) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                words("fault.wants_whole", text=clean(text), least=least, most=most)
            )
        return int(text)

    return read


def _parser(command: str, words: Words) -> _Parser:
    # argparse looks its own phrases up through gettext, for which Python ships no translations.
    vars(argparse)["_"] = lambda text: words(key) if (key := f"argparse.{text}") in words else text
    parser = _Parser(
        prog="perceptron" + (f" {command}" if command != "screen" else ""),
        usage=words(f"usage.{command}"),
        description=words(f"about.{command}"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.words = words

    def add(*names: str, key: str = "", **options: Any) -> None:
        text = words(f"option.{key or names[-1].lstrip('-')}")
        parser.add_argument(*names, help=text.replace("%", "%%"), **options)

    file = words("cli.file")
    number = "N"
    if command in ("screen", "exercise"):
        add(
            "scenario",
            metavar=words("cli.scenario"),
            nargs="?",
            default="or" if command == "exercise" else "",
        )
    else:
        add("scenario", metavar=words("cli.scenario"))
    if command == "screen":
        add("--version", action=_Version, nargs=0)
    if command == "run":
        add("--format", choices=RUN_FORMATS, metavar="F", key="run_format")
        add("--table", choices=RUN_TABLES, metavar=words("cli.name"), key="run_table")
        add("--trace", choices=("all", "updates", "none"))
        add("--solution", action="store_true")
        add("--classify", metavar=file)
        add("--step", type=_whole(0, 10**15, words), metavar=number)
    if command == "plot":
        add("--view", metavar=words("cli.view"))
        add("--step", type=_whole(0, 10**15, words), metavar=number, key="plot_step")
        add("-o", "--output", required=True, metavar=file, key="image")
    if command == "check":
        add("--format", choices=("table", "json"), default="table")
    if command == "compare":
        add("--vary", action="append", default=[], metavar=words("cli.vary"))
        add("--runs", type=_whole(1, 10**9, words), default=1, metavar=number)
        add("--format", choices=TABLES)
        add("--table", choices=COMPARE_TABLES, metavar=words("cli.name"), key="compare_table")
        add("--classify", metavar=file, key="compare_classify")
        add("--view", choices=("histogram", "curves"), key="compare_view")
    if command == "exercise":
        add("--students", type=_whole(1, limits.STUDENTS, words), metavar=number)
        add("--names", metavar=file)
        add("-o", "--output", "--out", required=True, metavar=words("cli.folder"), key="folder")
        add("--format", choices=("markdown", "latex"), default="markdown")
        add("--separator", choices=("comma", "semicolon"), key="sheet_separator")
        add("--epochs", type=_whole(1, 20, words), metavar=number)
        add("--patterns", type=_whole(2, 12, words), metavar=number)
        add("--inputs", type=_whole(1, 5, words), metavar=number)
        add("--not-separable", action="store_true")
        add("--with-tie", action="store_true")
    if command == "mark":
        add("table", metavar=words("cli.table"))
        add("--format", choices=MARK_FORMATS, key="mark_format")
        add("--feedback", metavar=words("cli.folder"))
        add("--worksheet", metavar=file)
    if command in ("run", "compare", "mark"):
        add("-o", "--output", metavar=file)
    if command in ("run", "plot", "compare", "mark"):
        add("--force", action="store_true")
    add("--set", action="append", dest="settings", default=[], metavar=words("cli.setting"))
    for flag, key in FLAGS.items():
        # A flag is a --set, so that the last one given wins.
        secret = (command, key) == ("exercise", "seed")
        text = words("option.secret_seed" if secret else f"setting.{key}").replace("%", "%%")
        parser.add_argument(
            f"--{flag}",
            action="append",
            dest="settings",
            type=f"{key}=".__add__,
            metavar="V",
            help=text,
        )
    add("--lang", choices=LANGUAGES)
    add("--ascii", action="store_true")
    return parser


def words_for(argv: Sequence[str]) -> Words:
    rest = list(argv)
    language = locale_language()
    for n, word in enumerate(rest):
        chosen = (
            word[7:]
            if word.startswith("--lang=")
            else word
            if rest[n - 1 : n] == ["--lang"]
            else ""
        )
        language = chosen if chosen in LANGUAGES else language
    return Words(language, "--ascii" in rest or ascii_locale())


def parse(argv: Sequence[str], words: Words) -> argparse.Namespace:
    rest = list(argv)
    bare = (n for n, word in enumerate(rest) if word[:1] != "-" and rest[n - 1 : n] != ["--lang"])
    first = next(bare, None)
    command = rest.pop(first) if first is not None and rest[first] in COMMANDS else "screen"
    args = _parser(command, words).parse_args(rest)
    args.command = command
    return args
