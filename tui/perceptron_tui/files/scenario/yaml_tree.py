"""YAML as a tree of plain text with line numbers.

A YAML loader would turn `0.1` into a double, `010` into 8 and `no` into false. Building the
tree from the parser's events avoids that, and lets size limits act before any work is done.
"""

from collections.abc import Iterator
from typing import Any

import yaml

from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.node import Node

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def parse_yaml(text: str) -> Node:
    try:
        events = yaml.parse(text, LOADER)
        roots = [
            _Builder(events).node(next(events), 0)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.MarkedYAMLError as error:
        raise _syntax_fault(error, text) from None
    except (yaml.YAMLError, UnicodeError) as error:
        start = text.encode(errors="replace")[: getattr(error, "position", 0)]
        raise Node("", start.count(b"\n") + 1).fault("yaml_character") from None
    roots = [root for root in roots if not root.empty]
    if len(roots) > 1:
        raise roots[1].fault("yaml_documents")
    return roots[0] if roots else Node("", 1, plain=True)


def _syntax_fault(error: yaml.MarkedYAMLError, text: str) -> Fault:
    message = f"{error.context} {error.problem}"
    was_left_open = any(word in message for word in ("flow", "quoted", "simple key"))
    mark = error.context_mark if was_left_open else error.problem_mark
    line = mark.line if mark else 0
    written = [*text.split("\n"), ""][line]
    code = "yaml_syntax"
    if "nest" in message or "flow level" in message:
        return Node("", line + 1).fault("yaml_depth", limit=limits.NESTING)
    indent = written.removesuffix(written.lstrip())
    if "\t" in indent:
        code = "yaml_tab"
    elif "escape" in message or "hexdecimal" in message:  # So libyaml spells it.
        code = "yaml_backslash"
    elif "flow" in message or "quoted" in message:
        code = "yaml_unclosed"
    elif "mapping values" in message or "simple key" in message:
        code = "yaml_colon"
    return Node("", line + 1).fault(code)


class _Builder:
    """Makes the nodes of one document. PyYAML's events differ in their fields, hence `Any`."""

    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, Node] = {}
        self._count = 0

    def node(self, event: Any, depth: int) -> Node:
        kind = type(event)
        before = self._count
        node = Node("", event.start_mark.line + 1)
        self._count += 1
        if kind is yaml.ScalarEvent:
            node.value = event.value
            node.plain = not event.style
        elif kind is yaml.AliasEvent:
            if event.anchor not in self._anchors:
                raise node.fault("yaml_alias", name=event.anchor)
            known = self._anchors[event.anchor]
            node.value = known.value
            node.plain = known.plain
            self._count += known.size
        elif depth >= limits.NESTING:
            raise node.fault("yaml_depth", limit=limits.NESTING)
        elif kind is yaml.SequenceStartEvent:
            self._list(node, depth + 1)
        else:
            self._mapping(node, depth + 1)
        if self._count > limits.YAML_VALUES:
            raise node.fault("yaml_size", limit=limits.YAML_VALUES)
        if event.anchor and kind is not yaml.AliasEvent:
            node.size = self._count - before
            self._anchors[event.anchor] = node
        return node

    def _list(self, node: Node, depth: int) -> None:
        """Fills in a list. `[0,5, 1]` is refused, as its first comma may be a decimal one."""
        items: list[Node] = []
        previous = None
        spaced = False
        example = ""
        while type(event := next(self._events)) is not yaml.SequenceEndEvent:
            if previous and _split_number(previous, event):
                example = f"{previous.value},{event.value}"
            elif previous and previous.end_mark.index + 1 < event.start_mark.index:
                spaced = True
            items.append(self.node(event, depth))
            previous = event
        if example and spaced:
            raise node.fault("list_comma", text=example, fixed=example.replace(",", "."))
        node.value = items
        node.decimal_comma = bool(example)

    def _mapping(self, node: Node, depth: int) -> None:
        pairs: dict[str, Node] = {}
        folded: set[str] = set()
        last: tuple[Any, Node] | None = None
        while type(event := next(self._events)) is not yaml.MappingEndEvent:
            key = self.node(event, depth)
            value_event = next(self._events)
            value = self.node(value_event, depth)
            if last and value.empty:
                last_event, last_value = last
                if _split_number(last_event, event):
                    # In {w0: 0,5} YAML sees a key 5 with no value. It can only mean one half.
                    last_value.value = f"{last_value.value},{key.value}"
                    last = None
                    continue
            if not isinstance(key.value, str):
                raise key.fault("yaml_syntax")
            if key.value.casefold() in folded:
                raise key.fault("duplicate_key", key=key.value)
            folded.add(key.value.casefold())
            value.line = key.line
            pairs[key.value] = value
            last = (value_event, value)
        node.value = pairs


def _split_number(left: Any, right: Any) -> bool:
    """Could these two be the halves of a number with a decimal comma?"""
    return bool(
        left.end_mark.index + 1 == right.start_mark.index
        and type(left) is type(right) is yaml.ScalarEvent
        and left.value.lstrip("-+−").isdigit()
        and right.value.isdigit()
    )
