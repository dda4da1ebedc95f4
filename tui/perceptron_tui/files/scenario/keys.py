"""The engine's keys, and those that name files."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings import forms, keys, values
from perceptron_tui.engine.settings.node import Node
from perceptron_tui.engine.settings.numbers import is_number
from perceptron_tui.engine.settings.values import Setting, choice, flag, names, pairs, scalar
from perceptron_tui.files.datasets.grid import SEPARATORS
from perceptron_tui.files.datasets.spec import DataSpec
from perceptron_tui.files.disk import typed_path
from perceptron_tui.files.scenario.yaml_tree import parse_yaml


def _path(node: Node) -> Path:
    return typed_path(scalar(node, limits.TEXT))


def _control(node: Node) -> object:
    written = "none" if isinstance(node.value, list) else scalar(node, limits.TEXT)
    if written.casefold() == "none" or is_number(written.removesuffix("%")):
        return forms.control(node)
    return typed_path(written)


def _names_a_saved_run(text: str) -> bool:
    """`run.json` and `runs/first` do. `zeroes`, `0.5`, `1/2` and `w0: 1/2` do not."""
    return re.search(r"\.[a-z]+$|/[^\W\d]", text.strip(), re.IGNORECASE) is not None


def _weights(node: Node) -> object:
    if isinstance(node.value, str) and _names_a_saved_run(node.value):
        return _path(node)
    return keys.SETTINGS["weights"].read("weights", node)


def _data(node: Node) -> DataSpec:
    if isinstance(node.value, str):
        return DataSpec(_path(node))
    parts = pairs(node, list(DATA_OPTIONS), "{file: data.csv, target: class, ignore: [id]}")
    options: dict[str, Any] = {
        key: DATA_OPTIONS[key](part) for key, part in parts.items() if not part.empty
    }
    return DataSpec(**options)


def _separator(node: Node) -> str:
    by_sign = {sign: name for name, sign in SEPARATORS.items()}
    return by_sign.get(str(node.value)) or choice(node, list(SEPARATORS))


DATA_OPTIONS: dict[str, Callable[[Node], object]] = {
    "file": _path,
    "target": names,
    "ignore": names,
    "keep": names,
    "separator": _separator,
    "decimal": lambda n: choice(n, ("point", "comma")),
    "header": flag,
    "sheet": scalar,
    "missing": lambda n: choice(n, ("refuse", "skip")),
    "target_file": _path,
    "rows": values.whole(1, limits.INPUTS),
    "transpose": flag,
}

SETTINGS = {key: setting for key, setting in keys.SETTINGS.items() if key != "patterns"} | {
    "weights": replace(keys.SETTINGS["weights"], reader=_weights),
    "control": Setting(_control),
    "data": Setting(_data, reshapes=True),
    "patterns": keys.SETTINGS["patterns"],
}
"""In the order in which they are written to a file, so the long list of patterns is last."""


def read_setting(key: str, node: Node, folder: Path) -> object:
    """`None` means the default. Paths are taken as relative to `folder`."""
    value = SETTINGS[key].read(key, node)
    if isinstance(value, DataSpec):
        file = folder / value.file if value.file else None
        target_file = folder / value.target_file if value.target_file else None
        return replace(value, file=file, target_file=target_file)
    return folder / value if isinstance(value, Path) else value


def named_files(settings: Mapping[str, object]) -> list[Path]:
    data = settings.get("data")
    named = [*settings.values(), *(vars(data).values() if isinstance(data, DataSpec) else ())]
    return [path for path in named if isinstance(path, Path)]


def typed_setting(key: str, text: str) -> object:
    """A value as it is typed on the command line or in a form."""
    prose = key in ("title", "description", "positive", "negative") and not text.startswith("{")
    if key == "weights" and _names_a_saved_run(text):
        return typed_path(text)
    if SETTINGS[key].listed and "," in text and not text.startswith("["):
        text = f"[{text}]"
    may_be_mapping = key in ("weights", "round", "generate", "notation", "marks")
    if may_be_mapping and ":" in text and not text.startswith("{"):
        text = f"{{{text}}}"
    try:
        node = Node(text, line=0, plain=not text) if prose else parse_yaml(text)
        return read_setting(key, node, Path())
    except Fault as fault:
        fault.setting = key
        fault.line = 0
        raise


def setting_name(key: str) -> str:
    """The key as it is properly spelt, or a fault if there is no such key."""
    return values.known_key(key, SETTINGS, Node("", 0))
