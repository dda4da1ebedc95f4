"""Messages in the user's language. The catalogs beside this file hold every one of them."""

import os
import sys
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from perceptron_tui.engine.data.exact_text import exact_text, label_text
from perceptron_tui.engine.data.patterns import Label
from perceptron_tui.engine.data.scenario import Text
from perceptron_tui.engine.faults import Choice, Fault
from perceptron_tui.language.characters import clean, to_ascii

_CATALOGS = Path(__file__).with_name("catalogs")
LANGUAGES = tuple(sorted(path.stem for path in _CATALOGS.glob("*.toml")))

# So that a message about a huge file still fits on a screen:
_MOST_LISTED = 12
_MOST_OTHER_FAULTS = 11
_LONGEST_QUOTE = 60


@cache
def catalog(language: str) -> dict[str, Any]:
    """Messages by `table.key`. One that depends on a count is a list: [for 1, for the rest]."""
    tables = tomllib.loads((_CATALOGS / f"{language}.toml").read_text("utf-8"))
    return {f"{name}.{key}": text for name, table in tables.items() for key, text in table.items()}


@cache
def _rewordings(language: str, topic: str) -> dict[str, Any]:
    prefix = f"for-{topic}."
    messages = catalog(language).items()
    return {key.removeprefix(prefix): text for key, text in messages if key.startswith(prefix)}


def _system_language() -> str:
    """Windows and macOS keep the user's choice in their own settings."""
    # A Mac's file may be missing or damaged in many ways, and none is worth stopping for.
    with suppress(Exception):
        if sys.platform == "win32":
            import ctypes
            import locale

            return locale.windows_locale[ctypes.windll.kernel32.GetUserDefaultUILanguage()]
        if sys.platform == "darwin":
            import plistlib

            file = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return str(plistlib.loads(file.read_bytes())["AppleLanguages"][0])
    return ""


def locale_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    code = (next(filter(None, names), "") or _system_language())[:2].lower()
    return code if code in LANGUAGES else "en"


def _shortened(fact: object) -> object:
    if isinstance(fact, str) and len(fact) > _LONGEST_QUOTE:
        return fact[: _LONGEST_QUOTE - 3] + "…"
    return fact


class _Facts(dict[str, str]):
    """A message may name any `term`, with a capital if need be, without being given it."""

    catalog: Mapping[str, Any]

    def __missing__(self, name: str) -> str:
        term: str = self.catalog[f"term.{name.lower()}"]
        return term[0].upper() + term[1:] if name[0].isupper() else term


class Words:
    """Call it with a message's key and the facts that fill it in: `words("cli.file")`."""

    def __init__(self, language: str = "en", ascii: bool = False) -> None:
        self.language = language
        self.ascii = ascii
        self._catalog = catalog(language)
        self._within: dict[tuple[str, ...], Words] = {}
        self._renamed: dict[object, Words] = {}

    def renamed(self, symbols: Mapping[str, str]) -> "Words":
        """With these symbols in place of the names of some terms."""
        key = tuple(symbols.items())
        if symbols and key not in self._renamed:
            renamed = copy(self)
            renamed._catalog = dict(self._catalog)
            for name, symbol in symbols.items():
                renamed._catalog[f"term.{name}"] = symbol
                renamed._catalog[f"narrow.{name}"] = symbol
            self._renamed[key] = renamed
        return self._renamed.get(key, self)

    def within(self, topics: tuple[str, ...]) -> "Words":
        """With the messages of the catalog's `for-TOPIC` tables in place of the usual ones."""
        if topics not in self._within:
            reworded = Words(self.language, self.ascii)
            reworded._within = self._within
            for topic in topics:
                if found := _rewordings(self.language, topic):
                    reworded._catalog = reworded._catalog | found
            self._within[topics] = reworded
        return self._within[topics]

    def __call__(self, key: str, /, **facts: object) -> str:
        message = self._catalog[key]
        if not facts and "{" not in message:
            return self.signs(message)
        if isinstance(message, list):
            singular, plural = message
            message = singular if facts["count"] == 1 else plural
        known = _Facts({name: self._fact(value) for name, value in facts.items()})
        known.catalog = self._catalog
        return self.signs(message.format_map(known))

    def __contains__(self, key: str) -> bool:
        return key in self._catalog

    def _fact(self, value: object) -> str:
        match value:
            case str() | Path():
                return clean(str(value))
            case None:
                return self("class.rest")
            case list() | tuple():
                shown = [self._fact(item) for item in value]
                if len(shown) > _MOST_LISTED:
                    shown = [*shown[:8], "…", shown[-1]]
                return ", ".join(shown)
            case int() | Fraction():
                return exact_text(value)
        return str(value)

    def signs(self, text: str) -> str:
        """Our own text, in the characters that the terminal has."""
        return to_ascii(text) if self.ascii else text

    def text(self, text: str) -> str:
        """A user's text."""
        return self.signs(clean(text))

    def own(self, text: Text) -> str:
        """A user's text, in the nearest language that they wrote it in."""
        return " ".join(self.own_lines(text))

    def own_lines(self, text: Text) -> list[str]:
        chosen = text.get(self.language) or text.get("") or text.get("en")
        return [self.text(line) for line in (chosen or next(iter(text.values()), "")).split("\n")]

    def label(self, label: Label) -> str:
        return self("class.rest") if label is None else self.text(label_text(label))

    def term(self, name: str) -> str:
        """A quantity or a setting. A rule from outside has only its own name for it."""
        return self(f"term.{name}") if f"term.{name}" in self else self.text(name)

    def count(self, noun: str, count: int) -> str:
        return self(f"count.{noun}", count=count)

    def fault(self, fault: Fault) -> str:
        """A line for it and for each of its others, and then the options that get past them."""
        lines = []
        for each in (fault, *fault.others[:_MOST_OTHER_FAULTS]):
            lines.append(self.cause(each))
            width = max((len(choice.options) for choice in each.choices), default=0)
            for choice in each.choices:
                lines.append(f"  {self.text(choice.options):<{width}}   {self.answer(choice)}")
        unshown = len(fault.others) - _MOST_OTHER_FAULTS
        if unshown > 0:
            lines.append(self("fault.more", count=unshown))
        if fault.options:
            lines.append(self("fault.options", options=fault.options))
        return "\n".join(lines)

    def answer(self, choice: Choice) -> str:
        return self(f"answer.{choice.code}", **choice.facts)

    def cause(self, fault: Fault) -> str:
        """`file:line: key: cause and fix`"""
        facts = {name: _shortened(value) for name, value in fault.facts.items()}
        place = f"{fault.file}:{fault.line}" if fault.file and fault.line else fault.file
        column = self("fault.column", column=facts["column"]) if "column" in facts else ""
        setting = "" if "key" in facts else fault.setting
        parts = (self.text(place), column, setting, self(f"fault.{fault.code}", **facts))
        return ": ".join(part for part in parts if part)
