"""`perceptron keys`: every key that a rule takes, with a line on each."""

from argparse import Namespace
from collections.abc import Iterator
from textwrap import wrap

from perceptron_tui.cli.console import deliver
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.keys import ignored_by
from perceptron_tui.engine.settings.records import RECORDS, record_of
from perceptron_tui.engine.settings.records.record import Record
from perceptron_tui.files.scenario.keys import DATA_OPTIONS, SETTINGS
from perceptron_tui.files.scenario.library import open_scenario
from perceptron_tui.files.scenario.yaml_writer import flow
from perceptron_tui.language.words import Words

_WIDTH = 79
_KEY_WIDTH = 18


def main(args: Namespace, words: Words) -> int:
    name = args.rule or args.scenario
    lines = _of_one_rule(_rule(name), words) if name else _of_every_rule(words)
    deliver((f"{line}\n" for line in lines), args, words)
    return 0


def _rule(name: str) -> type[Record]:
    """The rule of that name, or else the rule of that scenario."""
    if name.casefold() in RECORDS:
        return RECORDS[name.casefold()]
    try:
        return record_of(open_scenario(name).values.get("rule"))
    except Fault as fault:
        if fault.code == "no_scenario":
            raise Fault("no_rule", rules=list(RECORDS)).at(name) from None
        raise


def _takes(rule: type[Record], key: str) -> bool:
    """Any rule can be given `weights`, even one that otherwise assumes zeros."""
    return key == "weights" or key not in ignored_by(rule)


def _of_one_rule(rule: type[Record], words: Words) -> Iterator[str]:
    words = words.within((rule.family, rule.name))
    yield from wrap(words("keys.of_rule", rule=rule.name), _WIDTH)
    yield ""
    for key, setting in (SETTINGS | rule.own_keys()).items():
        if not _takes(rule, key):
            continue
        choices = rule.choices.get(key, setting.choices)
        if choices == setting.choices:
            sentences = _meaning(key, choices, words)
        else:
            sentences = [*_meaning(key, (), words), words("keys.rules_values", choices=choices)]
        if setting.default is not None:
            sentences.append(words("keys.default", value=flow(setting.default)))
        yield from _entry(key, sentences)
    yield from _data_options(words)


def _of_every_rule(words: Words) -> Iterator[str]:
    yield from wrap(words("keys.of_all"), _WIDTH)
    yield ""
    for key, setting in SETTINGS.items():
        sentences = _meaning(key, setting.choices, words)
        takers = [name for name, rule in RECORDS.items() if _takes(rule, key)]
        others = [name for name in RECORDS if name not in takers]
        if len(takers) <= len(others):
            sentences.append(words("keys.only_for", rules=takers))
        elif others:
            sentences.append(words("keys.not_for", rules=others))
        yield from _entry(key, sentences)
    yield from _data_options(words)


def _meaning(key: str, choices: tuple[str, ...], words: Words) -> list[str]:
    meaning = words(f"setting.{key}")
    sentences = [meaning if meaning.endswith(".") else f"{meaning}."]
    if not all(choice in meaning for choice in choices):
        sentences.append(words("keys.values", choices=", ".join(choices)))
    return sentences


def _data_options(words: Words) -> Iterator[str]:
    yield ""
    for option in DATA_OPTIONS:
        if option != "file":  # That is `data` itself.
            yield from _entry(f"data.{option}", [words(f"setting.data.{option}")])


def _entry(key: str, sentences: list[str]) -> list[str]:
    return wrap(
        " ".join(sentences),
        _WIDTH,
        initial_indent=f"{key} ".ljust(_KEY_WIDTH),
        subsequent_indent=" " * _KEY_WIDTH,
        break_on_hyphens=False,
    )
