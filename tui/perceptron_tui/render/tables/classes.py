"""A row for each class: its precision, recall and accuracy, or the answers that it got."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from perceptron_tui.engine.analysis.answers import class_value
from perceptron_tui.engine.analysis.classes import ClassScore, class_scores
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.exact_text import label_text
from perceptron_tui.engine.data.targets import NO_CLASS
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


def confusion_listing(score: Score, formulas: Formulas) -> Listing:
    """A row for each true class, and a column for each answer."""
    coding = score.problem.coding
    classes = range(len(coding.classes))
    answers = list(classes)
    if any(answer == NO_CLASS for _, answer in score.confusion):
        answers.append(NO_CLASS)

    def count_of(answer: int) -> Field:
        name = "none" if answer == NO_CLASS else label_text(class_value(coding, answer))
        heading = formulas.class_name(answer)
        return Field(f"answer_{name}", heading, lambda own: score.confusion[own, answer])

    heading = formulas.words("report.confusion")
    true_class = Field(
        "true_class", heading, int, formulas.class_name, partial(class_value, coding)
    )
    return Listing([true_class, *map(count_of, answers)], classes, left=1)
