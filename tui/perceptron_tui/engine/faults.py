"""What goes wrong with a user's input, as a code and facts. `text` puts it into words."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

Progress = Callable[[float], None]
"""Told the share of a long job that is done. It may raise, which cancels the job."""


def unwatched(share: float) -> None:
    """The `Progress` of a job that nobody watches."""


def part(progress: Progress, index: int, count: int) -> Progress:
    """The `Progress` of one of `count` equal parts of a job."""
    return lambda share: progress((index + share) / count)


class Choice(NamedTuple):
    """One answer to a fault that is a question."""

    code: str
    """It names a message in the catalogs' `answer` table."""
    facts: dict[str, object]
    options: str
    """Those of the command that give this answer."""
    value: Any
    """What they set."""


class Fault(Exception):
    """Input that cannot be used. `code` names a message in the catalogs' `fault` table."""

    def __init__(self, code: str, setting: str = "", /, **facts: object) -> None:
        super().__init__(code, facts)
        self.code = code
        self.setting = setting
        """The scenario key at fault, if there is one."""
        self.facts = facts
        self.file = ""
        self.line = 0
        self.others: list[Fault] = []
        """More that is wrong with the same input."""
        self.options = ""
        """Options of the command that are known to get past them all."""
        self.choices: list[Choice] = []

    @property
    def asks(self) -> bool:
        """Is it, or one of its others, a question?"""
        return any(fault.choices for fault in (self, *self.others))

    def at(self, file: object = "", line: int = 0) -> Self:
        """Say where, unless something closer to the cause already has."""
        if not self.file:
            self.file = str(file)
            self.line = self.line or line
        return self
