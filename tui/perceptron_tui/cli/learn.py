"""`perceptron learn`: the course, or how far the student has got in it."""

from argparse import Namespace

from perceptron_tui.cli.console import deliver, progress_bar
from perceptron_tui.course.lessons.report import statuses
from perceptron_tui.course.lessons.syllabus import Syllabus
from perceptron_tui.files.course_progress import CourseProgress
from perceptron_tui.language.words import Words
from perceptron_tui.render.export.data_formats import json_text
from perceptron_tui.render.export.plain_matplotlib import ignore_users_settings
from perceptron_tui.ui.terminal.checks import require_terminal


def main(args: Namespace, words: Words) -> int:
    syllabus = Syllabus()
    progress = CourseProgress()
    place = syllabus.find(args.chapter) if args.chapter else None
    entries = syllabus.entries if place is None else [syllabus.entries[place]]
    if args.format or place is not None:
        with progress_bar(words) as share:
            for entry in entries:
                entry.check(share)
    if args.format:
        listed = []
        for entry in entries:
            found = statuses(entry.chapter, progress)
            listed.append(
                {
                    "name": entry.chapter.name,
                    "title": Words(words.language).own(entry.chapter.title),
                    "tasks": len(found),
                    "done": found.count("done"),
                    "skipped": found.count("skipped"),
                }
            )
        deliver([json_text(listed), "\n"], args, words)
        return 0
    require_terminal()

    from perceptron_tui.ui.launch import launch

    ignore_users_settings()
    return launch(None, words, keep_language=bool(args.lang), course=(syllabus, place))
