"""What goes wrong with a user's input, as a code and facts. `text` puts it into words."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

Progress = Callable[[float], None]
"""Told the share of a long job that is done. It may raise, which cancels the job."""


def unwatched(share: float) -> None:
    """The `Progress` of a job that nobody watches."""


def part(progress: Progress, index: int, count: int) -> Progress:
    """The `Progress` of one of `count` equal parts of a job.

    When `part(progress, 1, 4)` is told 0.5, it tells `progress` 0.375: a part and a half of four.
    """
    return lambda share: progress((index + share) / count)


class Choice(NamedTuple):
    """One answer to a fault that is a question."""

    code: str
    """It names a message in the catalogs' `answer` table."""
    facts: dict[str, object]
    options: str
    """The command-line options that give this answer."""
    value: Any
    """The value that those options set."""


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
        """Command-line options that are known to get past this fault and its others."""
        self.choices: list[Choice] = []

    @property
    def asks(self) -> bool:
        """Does this fault, or one of its others, offer the user answers to choose from?"""
        return any(fault.choices for fault in (self, *self.others))

    def at(self, file: object = "", line: int = 0) -> Self:
        """Note the file and line at fault, unless code closer to the cause already has."""
        if not self.file:
            self.file = str(file)
            self.line = self.line or line
        return self
