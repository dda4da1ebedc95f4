"""The command's arguments, with help and errors in the user's language."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

from perceptron_tui.engine import limits
from perceptron_tui.files.formats import TABLES
from perceptron_tui.language.characters import clean
from perceptron_tui.language.words import LANGUAGES, Words, locale_language
from perceptron_tui.ui.terminal.checks import ascii_locale

COMMANDS = ("learn", "run", "plot", "check", "compare", "exercise", "mark")
_COMMON = "rate tie weights seed max_epochs rule order control scale positive negative"
FLAGS = {key.replace("_", "-"): key for key in _COMMON.split()} | {
    "target": "data.target",
    "ignore": "data.ignore",
}
"""The settings that have a flag of their own, by that flag."""
_LAST_STEP = 10**15
"""Further than any run goes."""
RUN_FORMATS = (*TABLES, "yaml", "svg")
RUN_TABLES = (
    "steps",
    "changes",
    "epochs",
    "classes",
    "training",
    "control",
    "weights",
    "classified",
)
COMPARE_TABLES = ("summary", "weights", "pocket", "classified")
MARK_FORMATS = ("csv", "table", "json")


class _Parser(argparse.ArgumentParser):
    def __init__(self, command: str, words: Words) -> None:
        super().__init__(
            prog="perceptron" if command == "screen" else f"perceptron {command}",
            usage=words(f"usage.{command}"),
            description=words(f"about.{command}"),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        self.words = words

    def add(self, *names: str, key: str = "", **options: Any) -> None:
        """Adds an argument. Its help is the catalog's `option.KEY`, by default for its name."""
        text = self.words(f"option.{key or names[-1].lstrip('-')}")
        self.add_argument(*names, help=text.replace("%", "%%"), **options)

    def error(self, message: str) -> NoReturn:
        hint = self.words("cli.see_help", command=self.prog)
        self.exit(2, f"{self.prog}: {self.words.text(message)}\n{hint}\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"perceptron {version('perceptron-tui')}")
        parser.exit()


def _whole(least: int, most: int, words: Words) -> Callable[[str], int]:
    """An argument's type: a whole number in this range."""

    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                words("fault.wants_whole", text=clean(text), least=least, most=most)
            )
        return int(text)

    return read


def _translate_argparse(words: Words) -> None:
    """argparse looks its own phrases up through gettext's `_`, for which Python has no catalogs."""

    def translated(text: str) -> str:
        key = f"argparse.{text}"
        return words(key) if key in words else text

    vars(argparse)["_"] = translated


def _add_setting_flags(parser: _Parser, command: str) -> None:
    """`--rate 0.1` becomes `--set rate=0.1`, so that the last one given wins."""
    for flag, key in FLAGS.items():
        is_secret_seed = command == "exercise" and key == "seed"
        text = parser.words("option.secret_seed" if is_secret_seed else f"setting.{key}")
        parser.add_argument(
            f"--{flag}",
            action="append",
            dest="settings",
            type=partial("{}={}".format, key),
            metavar="V",
            help=text.replace("%", "%%"),
        )


def _parser(command: str, words: Words) -> _Parser:
    _translate_argparse(words)
    parser = _Parser(command, words)
    add = parser.add

    file = words("cli.file")
    number = "N"
    if command == "learn":
        add("chapter", metavar=words("cli.chapter"), nargs="?", default="")
        add("--format", choices=("json",), key="learn_format")
    elif command in ("screen", "exercise"):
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
        add("--step", type=_whole(0, _LAST_STEP, words), metavar=number)
    if command == "plot":
        add("--view", metavar=words("cli.view"))
        add("--step", type=_whole(0, _LAST_STEP, words), metavar=number, key="plot_step")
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
    if command != "learn":
        add("--set", action="append", dest="settings", default=[], metavar=words("cli.setting"))
        _add_setting_flags(parser, command)
    add("--lang", choices=LANGUAGES)
    add("--ascii", action="store_true")
    return parser


def words_for(argv: Sequence[str]) -> Words:
    """Looks for --lang and --ascii before parsing, since the parser's own help needs them."""
    language = locale_language()
    previous = ""
    for word in argv:
        chosen = ""
        if word.startswith("--lang="):
            chosen = word.removeprefix("--lang=")
        elif previous == "--lang":
            chosen = word
        if chosen in LANGUAGES:
            language = chosen
        previous = word
    return Words(language, "--ascii" in argv or ascii_locale())


def _split_command(argv: Sequence[str]) -> tuple[str, list[str]]:
    """The command, and the other arguments. With none named, it is the full-screen app."""
    previous = ""
    for place, word in enumerate(argv):
        if not word.startswith("-") and previous != "--lang":
            if word in COMMANDS:
                return word, [*argv[:place], *argv[place + 1 :]]
            break
        previous = word
    return "screen", list(argv)


def parse(argv: Sequence[str], words: Words) -> argparse.Namespace:
    command, rest = _split_command(argv)
    args = _parser(command, words).parse_args(rest)
    args.command = command
    return args
