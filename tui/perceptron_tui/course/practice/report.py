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
    right = sum(answer.right for answer in answers)
    asked = len(answers)
    return words(f"practice.{key}", right=right, asked=asked, share=percent(right / asked))


def score(quiz: Practice, words: Words) -> Iterator[Block]:
    yield Paragraph(_tally("score", quiz.answers, words), "bold")
    pairs = list(zip(quiz.asked, quiz.answers, strict=True))
    sums = [answer for asked, answer in pairs if not isinstance(asked, Choice)]
    choices = [answer for asked, answer in pairs if isinstance(asked, Choice)]
    if sums:
        yield Paragraph(_tally("sums", sums, words))
    if choices:
        yield Paragraph(_tally("understanding", choices, words))
    counts = Counter(slip for answer in quiz.answers for slip in answer.slips)
    repeated = {slip: count for slip, count in counts.most_common() if count > 1}
    single = {slip: count for slip, count in counts.most_common() if count == 1}
    for title, slips in (("practice.recurred", repeated), ("practice.once", single)):
        if slips:
            yield Heading(words(title))
        for slip, count in slips.items():
            yield Paragraph(words("practice.slip", slip=words(f"slip.{slip}"), count=count))


def _rows(quiz: Practice, formulas: Formulas) -> Iterator[list[str]]:
    words = formulas.words
    for asked, answer in zip(quiz.asked, quiz.answers, strict=True):
        given = answer.given
        truth = answer.truth
        if isinstance(asked, Choice):
            given = asked.option(given, formulas)
            truth = asked.option(truth, formulas)
        elif quiz.again and answer is quiz.answers[-1]:
            truth = words("practice.pending")  # The student may yet go back to it.
        mark = words("practice.yes" if answer.right else "practice.no")
        yield [str(answer.step), asked.heading(formulas), words.text(given), truth, mark]


def hand_in(quiz: Practice, words: Words, student: str, when: datetime) -> Iterator[Block]:
    formulas = Formulas(quiz.run.problem, words)
    words = formulas.prose
    count = quiz.done - quiz.first + 1
    yield Heading(f"{words('practice.title')}: {words.own(formulas.problem.scenario.title)}", 1)
    yield Paragraph(words("practice.student", name=student))
    yield Paragraph(words("practice.date", date=f"{when:%Y-%m-%d %H:%M %Z}".strip()))
    yield Paragraph(words("practice.settings", settings=settings_text(formulas)))
    if count:
        yield Paragraph(words("practice.steps", count=count, first=quiz.first, last=quiz.done))
    else:
        yield Paragraph(words("practice.no_steps"))
    yield Paragraph(words("practice.self_reported"))
    yield Heading(words("practice.result"))
    yield from score(quiz, words)
    yield Heading(words("practice.answers"))
    names = ("step", "question", "given", "truth", "mark")
    header = [words(f"practice.column_{name}") for name in names]
    yield Table(header, _rows(quiz, formulas), left=len(header))
    yield from statement(formulas)
