"""The marking scheme, a score and what it lost, in words that suit a student."""

from fractions import Fraction

from perceptron_tui.course.marking import scheme
from perceptron_tui.course.marking.diagnosis import LONGEST_QUOTE
from perceptron_tui.course.marking.verdicts import Mark
from perceptron_tui.language.digits import percent
from perceptron_tui.render.lines import shorten
from perceptron_tui.render.working.formulas import Formulas


def part_name(part: str, formulas: Formulas) -> str:
    """By the columns that earn it."""
    problem = formulas.problem
    words = formulas.words
    if part == "weights":
        return words("score.weights")
    kinds = (column.kind for column in scheme.asked(problem) if scheme.part_of(column) == part)
    *others, last = map(words.term, dict.fromkeys(kinds))
    return words("repeats.set", others=others, last=last) if others else last


def scheme_text(formulas: Formulas) -> str:
    words = formulas.words
    worth = scheme.worth(formulas.problem)
    parts = "; ".join(f"{part_name(part, formulas)}: {_shown(worth[part])}" for part in worth)
    sentences = [words("score.scheme", total=_shown(sum(worth.values())), parts=parts)]
    sentences.append(words("score.follow_through"))
    if "weights" in worth:
        sentences.append(words("score.where_due"))
    sentences.append(words("score.misconceptions"))
    return " ".join(sentences)


def score_texts(mark: Mark, formulas: Formulas) -> list[str]:
    """The score and each part's share; or why there is none."""
    words = formulas.words
    grade = mark.grade
    if grade.score is None:
        line, text = mark.illegible[0] if mark.illegible else (0, "")
        part = part_name(grade.baseless, formulas) if grade.baseless else ""
        why = words(f"doubt.{grade.doubt}", line=line, text=shorten(text, LONGEST_QUOTE), part=part)
        return [words("score.none", why=why)]
    parts = [
        words(
            "score.part",
            name=part_name(part, formulas),
            earned=_shown(grade.earned[part]),
            worth=_shown(worth),
        )
        for part, worth in grade.worth.items()
    ]
    earned = _shown(sum(grade.earned.values()))
    total = _shown(sum(grade.worth.values()))
    return [
        words("score.total", share=percent(grade.score), earned=earned, total=total),
        words("score.parts", parts="; ".join(parts)),
    ]


def loss_texts(mark: Mark, formulas: Formulas) -> list[str]:
    """What cost marks, besides single slips."""
    words = formulas.words
    grade = mark.grade
    if grade.score is None:
        return []
    texts = []
    for name in grade.misconceptions:
        if name == "no_update":
            texts.append(words("score.frozen"))
        else:
            texts.append(words("score.misconception", slip=words(f"slip.{name}")))
    if grade.baseless:
        texts.append(words("score.baseless", part=part_name(grade.baseless, formulas)))
    if mark.slips and mark.steps_left and not mark.by_epoch:
        texts.append(words("score.steps_left", count=mark.steps_left))
    if lacking := lacking_text(mark, formulas):
        texts.append(lacking)
    return texts


def lacking_text(mark: Mark, formulas: Formulas) -> str:
    """Empty if the table has every column that earns marks."""
    absent = [column for column in mark.absent if scheme.part_of(column) in mark.grade.worth]
    texts = []
    if any(column.storing for column in absent):
        texts.append(formulas.words("score.no_matrix"))
    if headings := [column.heading(formulas) for column in absent if not column.storing]:
        texts.append(formulas.words("score.lacking", headings=headings, count=len(headings)))
    return " ".join(texts)


def _shown(marks: Fraction | int) -> str:
    return f"{float(marks):.2f}".rstrip("0").rstrip(".")
