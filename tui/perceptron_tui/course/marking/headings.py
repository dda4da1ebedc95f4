"""Matches the headings that a student wrote to the columns of the trace."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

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
    """One spelling for all the ways to write a heading: `w1'` and `W1(t+1)` are both `w1new`."""
    heading = re.sub("[δΔ∆]", "delta", plain_heading(heading))
    heading = re.sub(r"(?<=\w)\\?['′’]|\([tkn] ?\+ ?1\)", "new", heading)
    return folded(re.sub("ŷ|y\u0302", "output", heading, flags=re.IGNORECASE))


def _synonyms(kind: str) -> list[str]:
    """What students call this kind of column, in every language."""
    words = []
    for language in LANGUAGES:
        words += catalog(language).get(f"heading.{kind}", folded(kind)).split()
    return words


MISTAKES = Column("mistakes", "mistakes", WORKED)


_ROWS_SAMPLED = 30
"""To see what a counter counts."""


def _spellings_of_changes(problem: Problem) -> dict[str, Column]:
    """`deltaw1`, `h1deltaw1`, `biaschange` and the like."""
    spellings = {}
    for column in change_columns(problem):
        neuron = problem.shape.neurons[column.neuron]
        names = [f"{word}{column.index}" for word in _synonyms("weight")]
        if column.index == 0:
            names += _synonyms("bias")
        for name, word in product(names, _synonyms("moved")):
            for spelling in (neuron + word + name, word + neuron + name, neuron + name + word):
                spellings[spelling] = column
    return spellings


def _weight_names(problem: Problem, column: Column) -> list[str]:
    names = [f"{word}{column.index}" for word in _synonyms("weight")]
    if column.index == 0:
        names += _synonyms("bias")
        if problem.scenario.bias == -1:
            names += _synonyms("threshold")
    return [problem.shape.neurons[column.neuron] + name for name in names]


def _spellings_of(problem: Problem, column: Column) -> Iterator[str]:
    """Its neuron's or its weight's name, before or after a word for its kind."""
    if column.kind == "input":
        yield f"x{column.index}"
        return
    words = _synonyms(column.kind)
    if column.kind == "before" or column.storing:
        words.append("")  # The weight's name is enough.
    if column.kind in ("before", "after"):
        names = _weight_names(problem, column)
    else:
        neuron, _, _ = column.key.rpartition(".")
        names = [neuron]
    for name, word in product(names, words):
        yield name + word
        yield word + name


def _spellings_on_screen(problem: Problem) -> dict[str, Column]:
    """Our own headings for what is worked out, narrow and wide, in every language."""
    worked = [
        column for column in columns(problem) if column.group == WORKED or column.kind == "rate"
    ]
    spellings = {}
    for language in LANGUAGES:
        formulas = Formulas(problem, Words(language))
        for column, narrow in product(worked, (True, False)):
            spellings[_spelling(column.heading(formulas, narrow))] = column
    return spellings


def _spellings_in_notation(problem: Problem) -> dict[str, Column]:
    spellings = {}
    for in_ascii in (False, True):
        formulas = Formulas(problem, Words(ascii=in_ascii))
        for column in (*columns(problem), *change_columns(problem)):
            heading = _spelling(column.heading(formulas))
            spellings[heading] = column
            if column.kind == "after":
                weight = heading.removesuffix("new")
                for word in _synonyms("after"):
                    spellings[weight + word] = column
                    spellings[word + weight] = column
    return spellings


def _known_spellings(problem: Problem) -> dict[str, Column]:
    """The column that each means. Where two clash, the later and more particular one wins."""
    table = columns(problem)
    known = {}
    for column in table:
        if column.kind == "output" and "." in column.key:
            known[problem.shape.neurons[column.neuron]] = column  # `h1` is that neuron's output.
    known |= _spellings_of_changes(problem)
    for column in table:
        known |= dict.fromkeys(_spellings_of(problem, column), column)
    known |= _spellings_on_screen(problem)
    known |= {_spelling(column.key): column for column in table}
    if problem.scenario.notation:  # What the course calls a thing comes before all else.
        known |= _spellings_in_notation(problem)
    return known


def _counted_from_one(letter: str, heading: str) -> str:
    """`w[0]` becomes `w[1]`."""
    pattern = rf"(?i)^({letter}[\[_ ]?)(\d{{1,4}})"
    return re.sub(pattern, lambda found: f"{found[1]}{int(found[2]) + 1}", heading)


class Headings:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._known = _known_spellings(problem)
        self._new_weights = {
            (column.neuron, column.index): column
            for column in columns(problem)
            if column.kind == "after"
        }

    def _from_one(self, headings: Sequence[str]) -> Sequence[str]:
        """A program that keeps its bias apart calls the first input's weight `w[0]`."""
        spelt = set(map(_spelling, headings))
        last = self._problem.shape.inputs
        bias_is_apart = not self._problem.shape.biased or not spelt.isdisjoint(_synonyms("bias"))
        for letter in "wx" if bias_is_apart else "x":
            starts_at_zero = f"{letter}0" in spelt
            ends_one_short = f"{letter}{last - 1}" in spelt and f"{letter}{last}" not in spelt
            if starts_at_zero and ends_one_short:
                headings = [_counted_from_one(letter, heading) for heading in headings]
        return headings

    def match(self, headings: Sequence[str]) -> dict[int, Column]:
        """Each recognised heading's place and column."""
        headings = self._from_one(headings)
        spelt = [_spelling(heading) for heading in headings]
        found: dict[int, Column] = {}
        for place, heading in enumerate(headings):
            name = re.split("[(=]", heading)[0]  # Without any formula or remark after it.
            column = self._known.get(spelt[place]) or self._known.get(_spelling(name))
            if column and column.group == CHANGE and re.search(r"[-−] ?1\)", heading):
                continue  # Δw(t-1) is the step before's.
            if column and column.kind == "before" and column in found.values():
                # A weight that is headed twice is the old one and then the new.
                column = self._new_weights.get((column.neuron, column.index))
            if column and column not in found.values():
                found[place] = column
        # Books differ on these two letters, so each takes whichever meaning is still free.
        for letter, kinds in (("t", ("target", "step")), ("y", ("target", "output"))):
            meanings = [self._known[kind] for kind in kinds if kind in self._known]
            free = [meaning for meaning in meanings if meaning not in found.values()]
            sure = len(free) == 1 or (letter == "t" and free)
            if sure and letter in spelt:
                found.setdefault(spelt.index(letter), free[0])
        return found

    def as_results(self, found: dict[int, Column]) -> dict[int, Column] | None:
        """If the weights are written once, after the output, they may well be the new ones."""
        worked = [place for place, column in found.items() if column.group == WORKED]
        weights = [place for place, column in found.items() if column.kind == "before"]
        has_new_weights = any(column.kind == "after" for column in found.values())
        if has_new_weights or not (weights and self._new_weights):
            return None
        if worked and min(weights) < max(worked):
            return None
        meant = dict(found)
        for place in weights:
            meant[place] = self._new_weights[found[place].neuron, found[place].index]
        return meant

    def with_counters(self, found: dict[int, Column], rows: Sequence[Row]) -> dict[int, Column]:
        """`i` or `iteration` counts epochs if it stays put from row to row, and otherwise steps."""
        found = dict(found)
        (_, header), *sample = rows[:_ROWS_SAMPLED]
        for place, heading in enumerate(header):
            if place in found or _spelling(heading) not in _synonyms("counter"):
                continue
            counts = [cells[place] if place < len(cells) else "" for _, cells in sample]
            stays = any(below in ("", above) for above, below in pairwise(counts))
            column = self._known.get("epoch" if stays else "step")
            if column and column not in found.values():
                found[place] = column
        return found

    def as_epochs(
        self, found: dict[int, Column], header: Sequence[str]
    ) -> dict[int, Column] | None:
        """A table of weights that says nothing of any one pattern may have a row for each epoch."""
        if self._problem.epoch_length <= 1 or self._problem.rule.moves:
            return None
        meant = {}
        for place, heading in enumerate(header):
            if self._problem.coding.graded and _spelling(heading) in _synonyms("mistakes"):
                meant[place] = MISTAKES
                break
        groups = {column.group for column in found.values()}
        for place, column in found.items():
            if column.group == GIVEN or column.kind in ("pattern", "net", "output"):
                return None
            if column.group == (AFTER if AFTER in groups else BEFORE):
                meant[place] = self._new_weights.get((column.neuron, column.index), column)
            elif column.group == COUNTER:
                meant[place] = column
        return meant if any(column.group == AFTER for column in meant.values()) else None
