"""Settings written back as YAML, and put into a file's text without losing its comments."""

import json
import os
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import yaml

from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.data.scenario import GivenWeights
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.spec import DataSpec
from perceptron_tui.files.disk import absolute
from perceptron_tui.files.scenario.yaml_tree import LOADER

_PLAIN = re.compile(r"(?!null$)\w[\w./-]*( [\w./-]+)*")
"""Text that needs no quotes."""
_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
"""All that YAML counts as the end of a line."""


def _escaped(char: str) -> str:
    is_surrogate = 0xD800 <= ord(char) < 0xE000  # Half of a character, which YAML cannot hold.
    code = ord("\N{REPLACEMENT CHARACTER}" if is_surrogate else char)
    return f"\\U{code:08x}"


def _quoted(text: str) -> str:
    if _PLAIN.fullmatch(text):
        return text
    in_quotes = json.dumps(text, ensure_ascii=False)
    return "".join(char if char.isprintable() else _escaped(char) for char in in_quotes)


def flow(value: object, folder: Path | None = None) -> str:
    """A value on one line. Paths are made relative to `folder`, or else absolute."""
    match value:
        case None:
            return ""
        case type():
            raise Fault("learner_unsaved", "rule")
        case bool():
            return str(value).lower()
        case int() | Fraction():
            return exact_text(value)
        case Path():
            path = os.path.realpath(absolute(value))
            if folder:
                with suppress(ValueError):  # On Windows, no relative path leads to another drive.
                    path = os.path.relpath(path, os.path.realpath(absolute(folder)))
            return _quoted(Path(path).as_posix())  # Every system reads this form.
        case GivenWeights():
            return flow(value.values)
        case DataSpec():
            given = {k: v for k, v in asdict(value).items() if v not in (None, ())}
            return flow(value.file if len(given) == 1 and value.file else given, folder)
        case Patterns():
            return f"[{', '.join(_pattern_lines(value))}]"
        case Mapping() if list(value) == [""]:
            # A lone neuron's weights, and a text in no stated language, are kept under "".
            return flow(value[""])
        case Mapping():
            pairs = [f"{flow(key)}: {flow(item, folder)}" for key, item in value.items()]
            return "{" + ", ".join(pairs) + "}"
        case tuple() | list():
            return f"[{', '.join(map(flow, value))}]"
    return _quoted(str(value))


def setting_text(key: str, value: object, folder: Path | None = None) -> str:
    is_off = (key == "bias" and value == 0) or (key == "grid" and value == ())
    return "none" if is_off else flow(value, folder)


def _pattern_lines(patterns: Patterns) -> list[str]:
    lines = []
    for i, label in enumerate(patterns.labels):
        target = "" if label is None else f", target: {flow(label)}"
        lines.append(f"{{inputs: {flow(patterns.inputs(i))}{target}}}")
    return lines


def block(key: str, value: object, folder: Path | None) -> list[str]:
    """A key and its value as the lines of a file."""
    if value is None:
        return []
    if isinstance(value, Patterns):
        return [f"{key}:", *(f"  - {line}" for line in _pattern_lines(value))]
    inner = value.values if isinstance(value, GivenWeights) else value
    if isinstance(inner, Mapping) and "" not in inner:
        return [f"{key}:", *(f"  {flow(k)}: {flow(v)}" for k, v in inner.items())]
    return [f"{key}: {setting_text(key, value, folder)}"]


def _comments(text: str) -> dict[int, int]:
    """For each line that has a comment, counting from 0, the column where it starts."""
    lines = _LINE_BREAK.split(text)
    covered: dict[int, int] = {}  # How far along each line its tokens reach.
    for token in yaml.scan(text, LOADER):
        start = token.start_mark
        end = token.end_mark
        assert start and end
        covered |= {n: len(lines[n]) for n in range(start.line, end.line)}
        covered[end.line] = max(covered.get(end.line, 0), end.column)
        if getattr(token, "style", None) in ("|", ">"):
            covered[start.line] = start.column
    found = {n: line.find("#", covered.get(n, 0)) for n, line in enumerate(lines)}
    return {n: column for n, column in found.items() if column >= 0}


def with_dependants(text: str, starts: Mapping[str, int], keys: Collection[str]) -> set[str]:
    """These keys, and those with an alias whose anchor would go when they are written anew."""
    found = set(keys)
    if "*" not in text:  # It has no aliases.
        return found
    owners: dict[str, str] = {}  # The key under which each anchor stands.
    for token in yaml.scan(text, LOADER):
        if isinstance(token, yaml.AnchorToken | yaml.AliasToken) and token.start_mark:
            above = [key for key in starts if starts[key] <= token.start_mark.line + 1]
            key = max(above, key=starts.__getitem__, default="")
            if isinstance(token, yaml.AnchorToken):
                owners[token.value] = key
            elif owners[token.value] in found:
                found.add(key)
    return found


def splice(text: str, starts: Mapping[str, int], blocks: Mapping[str, list[str]]) -> str:
    """Replace or add top-level keys. `starts` gives the line, from 1, of each key in `text`."""
    lines = _LINE_BREAK.split(text.rstrip("\n")) if text.strip() else []
    comments = _comments(text) if "#" in text else {}
    parted = [_parted(line, comments.get(n)) for n, line in enumerate(lines)]
    # In YAML, a line of three dots ends the document.
    end = next((n for n, line in enumerate(parted) if line.content == "..."), len(lines))
    key_at = {start - 1: key for key, start in starts.items()}

    result = lines[: min(key_at, default=end)]
    for first, next_key in pairwise([*sorted(key_at), end]):
        key = key_at[first]
        if key in blocks:
            # The comments and blank lines that follow its value stay where they are.
            stop = 1 + max(n for n in range(first, next_key) if parted[n].content)
            result += _with_comments(blocks[key], parted[first:stop]) + lines[stop:next_key]
        else:
            result += lines[first:next_key]
    result += [line for key, new in blocks.items() if key not in starts for line in new]
    return "\n".join([*result, *lines[end:]]) + "\n"


class _Line(NamedTuple):
    content: str
    comment: str


def _parted(line: str, comment_column: int | None) -> _Line:
    if comment_column is None:
        return _Line(line.rstrip(), "")
    return _Line(line[:comment_column].rstrip(), line[comment_column:])


def _with_comments(new: list[str], old: list[_Line]) -> list[str]:
    """One key's new lines, with the comments of its old ones.

    A comment stays beside its line if that line survives, and otherwise moves above the key:

        old                     new             result
        weights:  # by hand     weights:        # a guess
          w1: 1  # a guess        w1: 5         weights:  # by hand
          w2: 2  # from class     w2: 2           w1: 5
                                                  w2: 2  # from class
    """
    above = []
    result = list(new)
    unclaimed = {line.strip(): i for i, line in enumerate(new)}
    for n, (content, comment) in enumerate(old):
        if not comment:
            continue
        if n == 0 and new:  # The key's line survives, whatever its value is now.
            result[0] += f"  {comment}"
        elif content.strip() in unclaimed:
            index = unclaimed.pop(content.strip())  # If old lines are alike, the first claims it.
            result[index] += f"  {comment}"
        else:
            above.append(comment)
    return above + result


def only_comments(text: str) -> str:
    lines = _LINE_BREAK.split(text)
    return "\n".join(lines[n][column:] for n, column in _comments(text).items())
