"""The command's arguments, with help and errors in the user's language."""

import argparse
import re
import shlex
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn

from perceptron_tui.engine import limits
from perceptron_tui.files.formats import TABLES
from perceptron_tui.language.characters import clean
from perceptron_tui.language.words import LANGUAGES, Words, locale_language
from perceptron_tui.ui.terminal.checks import ascii_locale

COMMANDS = ("learn", "run", "plot", "check", "compare", "exercise", "mark", "keys")
_COMMON = "rate tie weights seed max_epochs rule order control scale positive negative"
FLAGS = {key.replace("_", "-"): key for key in _COMMON.split()} | {
    "target": "data.target",
    "ignore": "data.ignore",
}
"""The settings that have a flag of their own, by that flag."""
_LAST_STEP = 10**15
"""Further than any run goes."""
RUN_FORMATS = (*TABLES, "yaml", "svg", "html")
RUN_TABLES = (
    "steps",
    "changes",
    "epochs",
    "weights",
    "matrix",
    "classes",
    "confusion",
    "neurons",
    "training",
    "control",
    "classified",
)
COMPARE_TABLES = ("summary", "weights", "pocket", "classified")
MARK_FORMATS = ("csv", "tsv", "table", "json")


class TypedSetting(NamedTuple):
    option: str
    """As it was typed, for an error to name: `--rate` or `--set`."""
    text: str
    """`rate=0.1`"""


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


def _from_flag(flag: str, value: str) -> TypedSetting:
    return TypedSetting(f"--{flag}", f"{FLAGS[flag]}={value}")


def _add_settings(parser: _Parser, command: str) -> None:
    """`--rate 0.1` and `--set rate=0.1` go into one list, so that the last one given wins."""
    parser.add(
        "--set",
        action="append",
        dest="settings",
        default=[],
        type=partial(TypedSetting, "--set"),
        metavar=parser.words("cli.setting"),
    )
    for flag, key in FLAGS.items():
        is_secret_seed = command == "exercise" and key == "seed"
        text = parser.words("option.secret_seed" if is_secret_seed else f"setting.{key}")
        parser.add_argument(
            f"--{flag}",
            action="append",
            dest="settings",
            type=partial(_from_flag, flag),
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
    elif command == "keys":
        add("scenario", metavar=words("cli.rule_or_scenario"), nargs="?", key="keys_of")
        add("--rule", metavar=words("cli.name"), key="keys_rule")
        parser.set_defaults(format="table")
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
        add("--limits", metavar="X0,X1,Y0,Y1")
        add("-o", "--output", required=True, metavar=file, key="image")
    if command == "check":
        add("--format", choices=("table", "json"), default="table")
    if command == "compare":
        add("--vary", action="append", default=[], metavar=words("cli.vary"))
        add("--runs", type=_whole(1, 10**9, words), metavar=number)
        add("--format", choices=TABLES)
        add("--table", choices=COMPARE_TABLES, metavar=words("cli.name"), key="compare_table")
        add("--classify", metavar=file, key="compare_classify")
        add("--view", choices=("histogram", "curves", "recall"), key="compare_view")
        add("--of", metavar=words("cli.column"))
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
    if command not in ("learn", "keys"):
        _add_settings(parser, command)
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


def _with_limits_attached(argv: Sequence[str]) -> list[str]:
    """`--limits -1,2,…` becomes `--limits=-1,2,…`, or argparse would take -1,2,… for an option."""
    attached: list[str] = []
    for word in argv:
        if attached[-1:] == ["--limits"] and re.match(r"-[\d.]", word):
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached


def _keys_command(command: str, arguments: Sequence[str]) -> str:
    """What lists the keys of the rule in hand: the one that is named, or else the scenario's."""
    if rules := re.findall(r"(?:--rule[ =]|--set[ =]rule=)([\w-]+)", " ".join(arguments)):
        return f"perceptron keys {rules[-1]}"
    starts_with_scenario = arguments and not arguments[0].startswith("-")
    if starts_with_scenario and command not in ("learn", "mark"):
        return f"perceptron keys {shlex.quote(arguments[0])}"
    return "perceptron keys"


def _way_to_set(unknown: Sequence[str], words: Words) -> str:
    """How to write the first unknown option that is, or is likely to mean, a scenario's key."""
    from perceptron_tui.engine.settings.suggestions import Suggestion, suggestion
    from perceptron_tui.engine.settings.values import folded_key
    from perceptron_tui.files.scenario.keys import SETTINGS

    for word in unknown:
        if not word.startswith("--"):
            continue
        option = word.partition("=")[0]
        name = folded_key(option.removeprefix("--"))
        likely = Suggestion(name) if name in SETTINGS else suggestion(name, list(SETTINGS))
        if likely:
            flag = likely.key.replace("_", "-")
            start = f"--{flag} " if flag in FLAGS else f"--set {likely.key}="
            written = start + (likely.value or words("cli.value"))
            return words("cli.write_instead", option=option, written=written)
    return ""


def parse(argv: Sequence[str], words: Words) -> argparse.Namespace:
    command, rest = _split_command(argv)
    parser = _parser(command, words)
    if command != "keys":
        # argparse fills in what follows a percent sign, but only in a text that has this.
        keys_command = _keys_command(command, rest).replace("%(prog)", "")
        parser.epilog = words("cli.see_keys", command=keys_command)
    args, unknown = parser.parse_known_args(_with_limits_attached(rest))
    if unknown:
        advice = _way_to_set(unknown, words) if "settings" in args else ""
        message = words("argparse.unrecognized arguments: %s") % " ".join(unknown)
        parser.error(f"{message}. {advice}" if advice else message)
    args.command = command
    return args
