"""An input that is one of a few words, as numbers."""

from collections.abc import Iterable
from dataclasses import dataclass

from perceptron_tui.engine.data.patterns import label_key
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.table import is_missing

MOST_WORDS = 50


def word_key(word: str) -> tuple[int, object]:
    return label_key(" ".join(word.split()))


@dataclass(frozen=True)
class WordCode:
    """Two words are 0 and 1, in sorted order. More have an input each."""

    words: tuple[str, ...]

    @classmethod
    def of(cls, cells: Iterable[str]) -> "WordCode":
        spelt: dict[tuple[int, object], str] = {}
        for cell in dict.fromkeys(cells):
            if not is_missing(cell):
                spelt.setdefault(word_key(cell), " ".join(cell.split()))
        return cls(tuple(spelt[key] for key in sorted(spelt)))

    @property
    def marked(self) -> tuple[str, ...]:
        """The word that makes each input 1."""
        return self.words[1:] if len(self.words) == 2 else self.words

    def knows(self, word: str) -> bool:
        return word_key(word) in map(word_key, self.words)

    def inputs(self, word: str) -> tuple[int, ...]:
        if not self.knows(word):
            raise Fault("unseen_word", text=word, words=self.words)
        return tuple(1 if word_key(word) == word_key(marked) else 0 for marked in self.marked)
