"""What a chapter's file holds. docs/chapters.md explains each field as a key of that file."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from perceptron_tui.engine.data.scenario import Text
from perceptron_tui.files.scenario.document import Document

Changes = Mapping[str, str]
"""Weights, inputs or settings by name, each with its new value as it would be typed."""
CELLS = ("probe", "drawing")
"""The knobs that are pictures, whose cells the student flips."""


@dataclass(frozen=True)
class Condition:
    """`loss < {start.loss}`"""

    measure: str
    sign: str
    other: str
    """A word, or a sum in which measures are named between braces."""


@dataclass(frozen=True)
class Reply:
    """What is said to a wrong answer of which these conditions hold."""

    conditions: tuple[Condition, ...]
    text: Text


@dataclass(frozen=True)
class Option:
    """A claim. It is right if its conditions hold once its changes are made."""

    text: Text
    changes: Changes
    conditions: tuple[Condition, ...]
    reply: Text


@dataclass(frozen=True)
class Word:
    """One of the glossary's, by its key; or else a lecturer's, with its name and meaning."""

    key: str
    name: Text | None = None
    meaning: Text | None = None


@dataclass(frozen=True, eq=False)
class Task:
    name: str
    line: int
    kind: str
    """`set`, `try`, `predict` or `choose`."""
    document: Document
    given: Mapping[str, tuple[str, ...]]
    """How it starts. Where there are several values, each student draws one."""

    # What is asked

    knobs: Mapping[str, tuple[str, ...]]
    """What the student may change, and to which values."""
    goal: tuple[Condition, ...]
    asked: str
    """What is to be predicted: a measure, a sum of them, or with a `goal`, a knob."""
    changes: Changes
    """What a prediction is about."""
    options: tuple[Option, ...]

    # What is shown

    say: Text
    show: tuple[str, ...]
    watch: tuple[str, ...]
    hill: tuple[str, float, float] | None
    """The weight along which the loss is drawn, and from where to where."""
    captions: Mapping[str, Text]
    hints: tuple[Text, ...]
    replies: tuple[Reply, ...]
    then: Text
    word: Word | None


@dataclass(frozen=True, eq=False)
class Chapter:
    name: str
    path: Path
    bundled: bool
    title: Text
    description: Text
    tasks: tuple[Task, ...]
    opens: Document | None
    """The scenario that it leads to."""
    closing: Text

    @property
    def key(self) -> str:
        """What progress is stored under. A lecturer's chapter may have the name of one of ours."""
        return self.name if self.bundled else f"course/{self.name}"
