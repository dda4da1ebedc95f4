"""How far a student has got in the course: in marks, in numbers, and as something to hand in."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from perceptron_tui.course.lessons.chapter import Chapter
from perceptron_tui.files.course_progress import CourseProgress
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Heading, Paragraph, Table
from perceptron_tui.render.lines import shorten

MARKS = {"done": "✓", "skipped": "-", "": "○"}
_ANSWERS_SHOWN = 3
_LONGEST_ANSWER = 40


def statuses(chapter: Chapter, progress: CourseProgress) -> list[str]:
    """`done`, `skipped` or nothing, for each task."""
    return [progress.of(chapter.key, task.name).status for task in chapter.tasks]


def tally(found: Sequence[str], words: Words) -> str:
    said = words("course.tally", done=found.count("done"), total=len(found))
    if skipped := found.count("skipped"):
        said += words("course.and_skipped", count=skipped)
    return said


def _rows(chapter: Chapter, progress: CourseProgress, words: Words) -> Iterator[list[str]]:
    for number, task in enumerate(chapter.tasks, 1):
        work = progress.of(chapter.key, task.name)
        answers = [shorten(answer, _LONGEST_ANSWER) for answer in work.answers[-_ANSWERS_SHOWN:]]
        status = words(f"course.status_{work.status or 'open'}")
        yield [
            str(number),
            status,
            str(work.tries),
            str(work.hints),
            words.text("; ".join(answers)),
        ]


def hand_in(
    chapters: Sequence[Chapter],
    progress: CourseProgress,
    words: Words,
    student: str,
    when: datetime,
) -> Iterator[Block]:
    yield Heading(words("course.title"), 1)
    yield Paragraph(words("practice.student", name=student))
    yield Paragraph(words("practice.date", date=f"{when:%Y-%m-%d %H:%M %Z}".strip()))
    yield Paragraph(words("practice.self_reported"))
    everything = [status for chapter in chapters for status in statuses(chapter, progress)]
    yield Paragraph(tally(everything, words), "bold")
    header = [
        words(f"course.column_{name}") for name in ("task", "status", "tries", "hints", "answers")
    ]
    for number, chapter in enumerate(chapters, 1):
        yield Heading(f"{number}. {words.own(chapter.title)}")
        yield Paragraph(tally(statuses(chapter, progress), words))
        if progress.has_begun(chapter.key):
            yield Table(header, _rows(chapter, progress, words), left=len(header))
