"""A row for each class: its precision, recall and accuracy."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from perceptron_tui.engine.analysis.answers import class_value
from perceptron_tui.engine.analysis.classes import ClassScore, class_scores
from perceptron_tui.language.digits import percent
from perceptron_tui.render.tables.listing import Field, Listing
from perceptron_tui.render.working.formulas import Formulas


class _Record(NamedTuple):
    sample: str
    score: ClassScore


def classes_listing(
    formulas: Formulas, confusions: Mapping[str, Counter[tuple[int, int]]], brief: bool = False
) -> Listing:
    """`confusions` are by sample. It is `brief` below a confusion matrix, which has the counts."""
    words = formulas.words
    coding = formulas.problem.coding

    def figure(key: str, show: Callable[[float], str] = str) -> Field:
        return Field(key, words(f"tables.{key}"), lambda record: getattr(record.score, key), show)

    def sample_name(name: str) -> str:
        return words(f"tables.sample_{name}")

    sample = Field("sample", words("tables.sample"), attrgetter("sample"), sample_name)
    which_class = Field(
        "class",
        words("term.class"),
        lambda record: record.score.which,
        show=formulas.class_name,
        write=partial(class_value, coding),
    )
    labels = [which_class] if brief else [sample, which_class]
    counts = ["patterns"] if brief else ["patterns", "answered", "right"]
    fields = [
        *labels,
        *map(figure, counts),
        *(figure(key, percent) for key in ("precision", "recall", "accuracy", "f1")),
    ]
    records = [
        _Record(name, score)
        for name, confusion in confusions.items()
        for score in class_scores(confusion, len(coding.classes))
    ]
    return Listing(fields, records, [words("tables.classes_note")], left=len(labels))
