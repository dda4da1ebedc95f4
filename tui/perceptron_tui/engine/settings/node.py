"""A setting's value as text in lists and mappings, which is how files and Python both give it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault


@dataclass(slots=True)
class Node:
    """A value that is not yet read, and where it was written. `[1, 2]` is a node of two nodes."""

    value: "str | list[Node] | dict[str, Node]"
    line: int
    """For a value in a mapping, the line of its key."""
    plain: bool = False
    """Text written without quotes."""
    size: int = 1
    """How many values it holds, counting itself."""
    decimal_comma: bool = False
    """A list in which some comma has a digit on each side, as in `[0,5]`."""

    @classmethod
    def of(cls, value: object, depth: int = 0) -> "Node":
        """A Python value as it would be typed, so that 0.1 is one tenth."""
        if depth > limits.NESTING:
            raise Fault("yaml_depth", limit=limits.NESTING)
        if value is None:
            return cls("", 0, plain=True)
        if isinstance(value, Mapping):
            return cls({str(k): cls.of(v, depth + 1) for k, v in value.items()}, 0)
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            return cls([cls.of(item, depth + 1) for item in value], 0)
        return cls(str(value), 0)

    @property
    def empty(self) -> bool:
        return self.plain and self.value in ("", "~", "null")

    def fault(self, code: str, **facts: object) -> Fault:
        fault = Fault(code, **facts)
        fault.line = self.line
        return fault
