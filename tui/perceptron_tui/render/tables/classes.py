"""A row for each class: its precision, recall and accuracy."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from perceptron_tui.engine.analysis.answers import class_value
from perceptron_tui.engine.analysis.classes import class_scores
from perceptron_tui.language.digits import percent
from perceptron_tui.render.tables.listing import Field, Listing
from perceptron_tui.render.working.formulas import Formulas


def classes_listing(
    formulas: Formulas, confusions: Mapping[str, Counter[tuple[int, int]]], brief: bool = False
) -> Listing:
    """`confusions` are by sample. It is `brief` below a confusion matrix, which has the counts."""
    words, coding = formulas.words, formulas.problem.coding

    def figure(key: str, show: Callable[[Any], str] = str) -> Field:
        return Field(key, words(f"tables.{key}"), lambda record: getattr(record[1], key), show)

    def sample_name(name: str) -> str:
        return words(f"tables.sample_{name}")

    named = (formulas.class_name, partial(class_value, coding))
    fields = [
        *[Field("sample", words("tables.sample"), lambda own: own[0], sample_name)] * (not brief),
        Field("class", words("term.class"), lambda own: own[1].which, *named),
        *map(figure, ("patterns", "answered", "right")[: 1 if brief else 3]),
        *(figure(key, percent) for key in ("precision", "recall", "accuracy", "f1")),
    ]
    records = [
        (name, score)
        for name, confusion in confusions.items()
        for score in class_scores(confusion, len(coding.classes))
    ]
    return Listing(fields, records, [words("tables.classes_note")], left=2 - brief)
