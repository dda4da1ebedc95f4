"""Matches the headings that a student wrote to the columns of the trace."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import islice, pairwise, product

from perceptron_tui.engine.problem import Problem
from perceptron_tui.files.datasets.grid import Row
from perceptron_tui.files.datasets.headings import folded
from perceptron_tui.language.words import LANGUAGES, Words, catalog
from perceptron_tui.render.maths import ACCENTS, GREEK
from perceptron_tui.render.working.columns import (
    AFTER,
    BEFORE,
    CHANGE,
    COUNTER,
    GIVEN,
    WORKED,
    Column,
    change_columns,
    columns,
)
from perceptron_tui.render.working.formulas import Formulas

_GREEK_BY_NAME = {name: letter for letter, name in GREEK.items()}
_ACCENTS_BY_NAME = {name: accent for accent, name in reversed(ACCENTS.items())}
_SIGN_OF_TEX = re.compile(r"[\\^]|_ ?\{?[hy]_")
_TEX_WRAPPING = re.compile(r"\\(?:text(?:rm)?|mathrm|underline|ensuremath)|[${}]")
_TEX_GREEK = re.compile(rf"\\({'|'.join(_GREEK_BY_NAME)}) ?")
_TEX_ACCENT = re.compile(rf"\\({'|'.join(_ACCENTS_BY_NAME)})(\w)")
_TEX_NEURON = re.compile(r"^(?P<name>.*)[_^] ?\(?(?P<layer>[hy])_ ?(?P<number>\d+)\)?")


def plain_heading(heading: str) -> str:
    """What a heading that was set as mathematics says: `$\\hat{y}$` is ŷ."""
    if not _SIGN_OF_TEX.search(heading):
        return heading
    text = _TEX_WRAPPING.sub("", heading)
    text = _TEX_GREEK.sub(lambda found: _GREEK_BY_NAME[found[1]], text)
    text = _TEX_ACCENT.sub(lambda found: found[2] + _ACCENTS_BY_NAME[found[1]], text)
    text = text.replace("\\cdot", "·")
    text = _TEX_NEURON.sub(r"\g<layer>\g<number>.\g<name>", text)  # net_h_1 is h1.net.
    return unicodedata.normalize("NFC", text)


def _spelling(heading: str) -> str:
    heading = re.sub("[δΔ∆]", "delta", plain_heading(heading))
    heading = re.sub(r"(?<=\w)\\?['′’]|\([tkn] ?\+ ?1\)", "new", heading)
    return folded(re.sub("ŷ|y\u0302", "output", heading, flags=re.IGNORECASE))


def _synonyms(kind: str) -> list[str]:
    lists = (catalog(code).get(f"heading.{kind}", folded(kind)) for code in LANGUAGES)
    return [word for own in lists for word in own.split()]


MISTAKES = Column("mistakes", "mistakes", WORKED)


class Headings:
    def __init__(self, problem: Problem) -> None:
        table, self._problem = columns(problem), problem
        self._renewed = {(c.neuron, c.index): c for c in table if c.kind == "after"}
        self._known: dict[str, Column] = {}
        for column in change_columns(problem):
            neuron = problem.shape.neurons[column.neuron]
            names = [f"{word}{column.index}" for word in _synonyms("weight")]
            for name, word in product(
                names + _synonyms("bias") * (not column.index), _synonyms("moved")
            ):
                orders = (neuron + word + name, word + neuron + name, neuron + name + word)
                self._known |= dict.fromkeys(orders, column)
        for column in table:
            names, words = [column.key.rpartition(".")[0]], [""]
            if column.kind == "input":
                names = [f"x{column.index}"]
            else:
                words = _synonyms(column.kind) + [""] * (column.kind == "before" or column.storing)
            if column.kind in ("before", "after"):
                neuron = problem.shape.neurons[column.neuron]
                names = [f"{neuron}{word}{column.index}" for word in _synonyms("weight")]
                bias = _synonyms("bias") + _synonyms("threshold") * (problem.scenario.bias == -1)
                names += [neuron + word for word in bias if not column.index]
            for name in names:
                self._known |= {
                    text: column for word in words for text in (name + word, word + name)
                }
        for formulas in (Formulas(problem, Words(code)) for code in LANGUAGES):
            own = (c for c in table if c.group == WORKED or c.kind == "rate")
            self._known |= {
                _spelling(c.heading(formulas, n)): c for c in own for n in (True, False)
            }
        outputs = (c for c in table if c.kind == "output" and "." in c.key)
        self._known = {problem.shape.neurons[c.neuron]: c for c in outputs} | self._known
        self._known |= {_spelling(column.key): column for column in table}
        if problem.scenario.notation:  # What the course calls a thing comes before all else.
            for formulas in (Formulas(problem, Words(ascii=own)) for own in (False, True)):
                for column in (*table, *change_columns(problem)):
                    heading = _spelling(column.heading(formulas))
                    self._known[heading] = column
                    for word in _synonyms("after") if column.kind == "after" else ():
                        bare = heading.removesuffix("new")
                        self._known |= {bare + word: column, word + bare: column}

    def _from_one(self, headings: list[str]) -> list[str]:
        """A program that keeps its bias apart calls the first input's weight `w[0]`."""
        spelt, last = set(map(_spelling, headings)), self._problem.shape.inputs
        apart = not self._problem.shape.biased or any(b in spelt for b in _synonyms("bias"))
        for letter in "wx":
            shifted = f"{letter}0" in spelt and f"{letter}{last}" not in spelt
            if shifted and (apart or letter == "x") and f"{letter}{last - 1}" in spelt:
                pattern = rf"(?i)^({letter}[\[_ ]?)(\d{{1,4}})"
                headings = [
                    re.sub(pattern, lambda m: f"{m[1]}{int(m[2]) + 1}", h) for h in headings
                ]
        return headings

    def match(self, headings: list[str]) -> dict[int, Column]:
        """Each recognised heading's place and column."""
        headings = self._from_one(headings)
        spelt = [_spelling(heading) for heading in headings]
        found: dict[int, Column] = {}
        for place, heading in enumerate(headings):
            bare = re.split("[(=]", heading)[0]
            column = self._known.get(spelt[place]) or self._known.get(_spelling(bare))
            if column and column.group == CHANGE and re.search(r"[-−] ?1\)", heading):
                continue  # Δw(t-1) is the step before's.
            if column and column.kind == "before" and column in found.values():
                column = self._renewed.get((column.neuron, column.index))
            if column and column not in found.values():
                found[place] = column
        # Books differ on these two letters, so each takes whichever meaning is still free.
        for letter, kinds in (("t", ("target", "step")), ("y", ("target", "output"))):
            free = [c for kind in kinds if (c := self._known.get(kind)) and c not in found.values()]
            sure = len(free) == 1 or (letter == "t" and free)
            if sure and letter in spelt:
                found.setdefault(spelt.index(letter), free[0])
        return found

    def as_results(self, found: dict[int, Column]) -> dict[int, Column] | None:
        """If the weights are written once, after the output, they may well be the new ones."""
        worked = [place for place, column in found.items() if column.group == WORKED]
        weights = [place for place, column in found.items() if column.kind == "before"]
        renews = any(column.kind == "after" for column in found.values())
        if renews or not (weights and self._renewed):
            return None
        renewed = {p: self._renewed[found[p].neuron, found[p].index] for p in weights}
        return found | renewed if min(weights) > max(worked, default=-1) else None

    def with_counters(self, found: dict[int, Column], rows: Sequence[Row]) -> dict[int, Column]:
        """`i` or `iteration` counts epochs if it stays put from row to row, and otherwise steps."""
        for place, heading in enumerate(rows[0][1]):
            if place not in found and _spelling(heading) in _synonyms("counter"):
                cells = [own[place] if place < len(own) else "" for _, own in rows[1:30]]
                stays = any(b in ("", a) for a, b in pairwise(cells))
                column = self._known.get("epoch" if stays else "step")
                found = found | ({place: column} if column and column not in found.values() else {})
        return found

    def as_epochs(self, found: dict[int, Column], header: list[str]) -> dict[int, Column] | None:
        """A table of weights that says nothing of any one pattern may have a row for each epoch."""
        counted = (p for p, own in enumerate(header) if _spelling(own) in _synonyms("mistakes"))
        meant = dict.fromkeys(islice(counted, self._problem.coding.graded), MISTAKES)
        groups = {column.group for column in found.values()}
        for place, column in found.items():
            if column.group == GIVEN or column.kind in ("pattern", "net", "output"):
                return None
            if column.group == (AFTER if AFTER in groups else BEFORE):
                meant[place] = self._renewed.get((column.neuron, column.index), column)
            elif column.group == COUNTER:
                meant[place] = column
        weights = any(column.group == AFTER for column in meant.values())
        return (
            meant
            if weights and self._problem.epoch_length > 1 and not self._problem.learner.moves
            else None
        )
