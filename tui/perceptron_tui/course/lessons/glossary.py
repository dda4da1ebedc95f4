"""The course's words, and what things are called until their word has been met."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from perceptron_tui.course.lessons.chapter import Word
from perceptron_tui.engine.data.scenario import Text
from perceptron_tui.language.words import Words, catalog
from perceptron_tui.render.blocks import Block, Verbatim
from perceptron_tui.render.lines import Line, beside, text_width, wrap

KEYS = tuple(key.removeprefix("word.") for key in catalog("en") if key.startswith("word."))
"""In the order in which the course defines them."""
GLOSSARY = tuple(map(Word, KEYS))

_WORD_OF = {"epochs": "epoch", "control_loss": "control", "control_accuracy": "control"}
"""The word that a measure's label uses, where that is not the measure's own name."""


def name_of(word: Word, words: Words) -> str:
    return words.own(word.name) if word.name else words(f"word.{word.key}")


def meaning_of(word: Word, words: Words) -> str:
    return words.own(word.meaning) if word.meaning else words(f"meaning.{word.key}")


def glossary_blocks(listed: Iterable[Word], words: Words, width: int) -> Iterator[Block]:
    entries = [(name_of(word, words), meaning_of(word, words)) for word in listed]
    column = min(width // 3, max((text_width(name) for name, _ in entries), default=0) + 3)
    lines: list[Line] = []
    for name, meaning in entries:
        lines += beside(wrap(f" {name}", column - 1, "bold"), column, wrap(meaning, width - column))
    yield Verbatim(lines)


class Labels:
    """Names a measure on the screen: `sum` while the student has yet to meet `net`."""

    def __init__(self, words: Words, known: Collection[str], captions: Mapping[str, Text]) -> None:
        self.words = words
        self.known = known
        self._captions = captions

    def caption(self, name: str) -> str:
        """The task's own name for something, if it has one."""
        return self.words.own(self._captions[name]) if name in self._captions else ""

    def __call__(self, name: str) -> str:
        words = self.words
        if caption := self.caption(name):
            return caption
        name = name.removeprefix("start.")
        owner, _, measure = name.rpartition(".")
        if name.startswith("slope."):
            return words("measure.slope", weight=name.removeprefix("slope."))
        if f"unnamed.{measure}" in words and _WORD_OF.get(measure, measure) not in self.known:
            label = words(f"unnamed.{measure}")
        elif f"measure.{measure}" in words:
            label = words(f"measure.{measure}")
        elif f"term.{measure}" in words:
            label = words.term(measure)
        else:
            return words.text(name)
        return words("measure.of", owner=owner, name=label) if owner else label
