"""How practice went: the score, and the whole of it as something to hand in."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from perceptron_tui.course.practice.quiz import Answer, Practice
from perceptron_tui.course.practice.understanding import Choice
from perceptron_tui.language.digits import percent
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Heading, Paragraph, Table
from perceptron_tui.render.export.handouts import statement
from perceptron_tui.render.settings_line import settings_text
from perceptron_tui.render.working.formulas import Formulas


def _tally(key: str, answers: list[Answer], words: Words) -> str:
    right, asked = sum(answer.right for answer in answers), len(answers)
    return words(f"practice.{key}", right=right, asked=asked, share=percent(right / asked))


def score(quiz: Practice, words: Words) -> Iterator[Block]:
    yield Paragraph(_tally("score", quiz.answers, words), "bold")
    pairs = list(zip(quiz.asked, quiz.answers, strict=True))
    for key, choices in (("sums", False), ("understanding", True)):
        if own := [answer for asked, answer in pairs if isinstance(asked, Choice) == choices]:
            yield Paragraph(_tally(key, own, words))
    counts = Counter(slip for answer in quiz.answers for slip in answer.slips)
    for repeated in (True, False):
        if slips := [(slip, n) for slip, n in counts.most_common() if (n > 1) == repeated]:
            yield Heading(words("practice.recurred" if repeated else "practice.once"))
            for slip, count in slips:
                yield Paragraph(words("practice.slip", slip=words(f"slip.{slip}"), count=count))


def _rows(quiz: Practice, formulas: Formulas) -> Iterator[list[str]]:
    words = formulas.words
    for asked, answer in zip(quiz.asked, quiz.answers, strict=True):
        given, truth = answer.given, answer.truth
        if isinstance(asked, Choice):
            given, truth = asked.option(given, formulas), asked.option(truth, formulas)
        elif quiz.again and answer is quiz.answers[-1]:
            truth = words("practice.pending")  # The student may yet go back to it.
        mark = words("practice.yes" if answer.right else "practice.no")
        yield [str(answer.step), asked.heading(formulas), words.text(given), truth, mark]


def hand_in(quiz: Practice, words: Words, student: str, when: datetime) -> Iterator[Block]:
    formulas = Formulas(quiz.run.problem, words)
    words, count = formulas.prose, quiz.done - quiz.first + 1
    yield Heading(f"{words('practice.title')}: {words.own(formulas.problem.scenario.title)}", 1)
    yield Paragraph(words("practice.student", name=student))
    yield Paragraph(words("practice.date", date=f"{when:%Y-%m-%d %H:%M %Z}".strip()))
    yield Paragraph(words("practice.settings", settings=settings_text(formulas)))
    yield Paragraph(
        words("practice.steps", count=count, first=quiz.first, last=quiz.done)
        if count
        else words("practice.no_steps")
    )
    yield Paragraph(words("practice.self_reported"))
    yield Heading(words("practice.result"))
    yield from score(quiz, words)
    yield Heading(words("practice.answers"))
    names = ("step", "question", "given", "truth", "mark")
    yield Table([words(f"practice.column_{name}") for name in names], _rows(quiz, formulas), 5)
    yield from statement(formulas)
