"""One task of the course: its text on top, the student's move under it, and then the reply."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from textual import events

from perceptron_tui.course.lessons.attempt import Attempt, drawn
from perceptron_tui.course.lessons.chapter import Word
from perceptron_tui.course.lessons.checking import blamed_on
from perceptron_tui.course.lessons.claims import Facts
from perceptron_tui.course.lessons.glossary import Labels, glossary_blocks, name_of
from perceptron_tui.course.lessons.prose import prose_lines, reply_lines
from perceptron_tui.course.lessons.report import MARKS, statuses, tally
from perceptron_tui.course.lessons.stage import Stage
from perceptron_tui.course.lessons.syllabus import Syllabus
from perceptron_tui.course.lessons.trial import MOMENTS
from perceptron_tui.course.marking.calculator import CHARACTERS, LONGEST
from perceptron_tui.engine.faults import Fault, Progress
from perceptron_tui.files.course_progress import CourseProgress, Work
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Heading, Paragraph
from perceptron_tui.render.charts.gallery import Gallery
from perceptron_tui.render.lines import Line, indented, wrap
from perceptron_tui.ui.flows.questions import choose
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.screens.help import Help
from perceptron_tui.ui.widgets.bars import message_lines

_REPLY_ROWS = 4
"""Kept free, so that the chart holds still when a reply comes."""
_MOST_REPLY_ROWS = 7
_WIDEST = 110
_TALLEST_STAGE = 22


class Course(NamedTuple):
    syllabus: Syllabus
    progress: CourseProgress
    go_to: Callable[[int], None]
    """Opens the chapter at this place, once the list of chapters is showing again."""


def open_task(
    page: Page, course: Course, place: int, index: int, show: Callable[[Page], object]
) -> None:
    """Whatever training the task's knobs can call for is done first, so that no key waits."""
    chapter = course.syllabus.entries[place].chapter
    task = chapter.tasks[index]
    work = course.progress.of(chapter.key, task.name)

    def prepare(progress: Progress) -> Attempt:
        with blamed_on(chapter, task):
            attempt = Attempt(task, drawn(task, course.progress.seed))
            attempt.start.train(progress)
            for name in MOMENTS:
                if name in task.knobs:
                    attempt.start.changed({name: task.knobs[name][-1]}).train(progress)
            left = {name: text for name, text in work.knobs.items() if attempt.allows(name, text)}
            if left and work.status != "done":
                attempt.set(left)
                attempt.shown.train(progress)
            return attempt

    page.work(prepare, lambda attempt: show(TaskPage(course, place, index, attempt)))


class TaskPage(Page):
    BINDINGS = keys(
        next_knob="down", previous_knob="up", turn_up="right,plus", turn_down="left,minus",
        flip_cell="space", erase="backspace", check="enter", train_task="enter", go_on="enter",
        hint="h", skip="s", task_before="p,pageup", words="question_mark,f1", chapters="escape",
    )  # fmt: skip
    FOOTER = (
        "go_on", "next_knob", "turn_up", "flip_cell", "check", "train_task", "hint", "skip",
        "words", "chapters",
    )  # fmt: skip

    def __init__(self, course: Course, place: int, index: int, attempt: Attempt) -> None:
        super().__init__()
        self._course = course
        self._place = place
        self._index = index
        self._chapter = course.syllabus.entries[place].chapter
        self._attempt = attempt
        self._stage = Stage(attempt)
        self._words_before = course.syllabus.words_before(place, index)
        self._hint = 0
        """The number of the hint that is showing, if one is."""
        work = course.progress.of(self._chapter.key, attempt.task.name)
        self._hints_given = 0 if work.status == "done" else work.hints
        if work.status != "done":
            self._stage.typed = work.typed

    def _changing_work(self) -> Work:
        return self._course.progress.changing(self._chapter.key, self._attempt.task.name)

    @property
    def topics(self) -> tuple[str, ...]:
        return ("task", "cells" if self._stage.picture else self._attempt.task.kind)

    # Drawing

    def _words_so_far(self) -> list[Word]:
        word = self._attempt.task.word
        is_new = word and self._attempt.solved and word not in self._words_before
        return [*self._words_before, word] if word and is_new else self._words_before

    def heading(self) -> tuple[Sequence[str], str]:
        words = self.words
        found = statuses(self._chapter, self._course.progress)
        marks = [MARKS[status] for status in found]
        marks[self._index] = f"[{marks[self._index]}]"
        parts = [
            f"{self._place + 1} {words.own(self._chapter.title)}",
            words("task.number", number=self._index + 1, count=len(found)),
        ]
        return parts, words.signs(" ".join(marks))

    def _reply(self, labels: Labels, width: int) -> list[Line]:
        words = self.words
        attempt = self._attempt
        task = attempt.task
        verdict = attempt.verdict
        if self.notice:
            return message_lines(self.notice, width, _MOST_REPLY_ROWS, words)
        if self._hint:
            hint = Facts(attempt.start).fill(task.hints[self._hint - 1], words)
            opening = words("task.hint", number=self._hint, count=len(task.hints))
            return reply_lines(opening, hint, "note", width, words)
        if not verdict:
            return []
        if not verdict.right:
            return reply_lines(words("task.wrong"), verdict.say(labels), "bad", width, words)
        new_word = name_of(task.word, words) if task.word else ""
        if attempt.shown is not verdict.trial:  # The student has played on since.
            return reply_lines(words("task.earlier"), verdict.say(labels), "dim", width, words)
        return reply_lines(words("task.right"), verdict.say(labels), "good", width, words, new_word)

    def body(self, width: int, height: int) -> list[Line]:
        attempt = self._attempt
        width = min(width, _WIDEST)
        known = [word.key for word in self._words_so_far()]
        labels = Labels(self.words, known, attempt.task.captions)
        text = prose_lines(Facts(attempt.start).fill(attempt.task.say, self.words), width - 3)
        try:
            with blamed_on(self._chapter, attempt.task):
                reply = self._reply(labels, width)
                kept = max(_REPLY_ROWS, len(reply)) if self._stage.chart else len(reply)
                rows = min(_TALLEST_STAGE, height - len(text) - 2 - kept)
                stage = self._stage.draw(labels, width - 4, rows)[:rows]
        except Fault as fault:  # A lecturer's task may fail for just some values of its knobs.
            reply = []
            stage = wrap(self.words.fault(fault), width - 4, "bad")
        lines = indented([[], *text, [], *stage], ("  ", ""))
        if len(lines) + max(_REPLY_ROWS, len(reply)) < height:
            lines.append([])
        return lines + reply

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        attempt = self._attempt
        task = attempt.task
        has_cells = bool(self._stage.picture)
        offered = {
            "help": False,
            "next_knob": has_cells or len(task.knobs) > 1 or (task.options and not attempt.solved),
            "turn_up": task.knobs,
            "flip_cell": has_cells,
            "erase": task.asked and not attempt.solved,
            "check": task.kind != "try" and not attempt.solved,
            "train_task": task.kind == "try" and not (attempt.solved and attempt.shown.steps),
            "go_on": attempt.solved and (task.kind != "try" or attempt.shown.steps),
            "hint": task.hints and not attempt.solved,
            "skip": not attempt.solved,
            "task_before": self._index > 0,
        }
        offered["previous_knob"] = offered["next_knob"]
        offered["turn_down"] = offered["turn_up"]
        return bool(offered.get(action, True))

    def before_action(self, action: str) -> None:
        super().before_action(action)
        if action in ("check", "train_task"):
            self._hint = 0

    # The student's move

    async def type_ahead(self, event: events.Key) -> bool:
        attempt = self._attempt
        task = attempt.task
        text = event.character or ""
        if attempt.solved or not (event.is_printable or event.key == "paste"):
            return False
        if task.asked and set(text) <= CHARACTERS:
            self._type((self._stage.typed + text).lstrip())
        elif task.asked and text == "=":  # What came before it was the answer's name.
            self._type("")
        elif text in [str(number) for number in range(1, len(task.options) + 1)]:
            self._stage.chosen = int(text) - 1
        else:
            return False
        self.notice = []
        self.redraw()
        return True

    def _type(self, typed: str) -> None:
        # One too many is kept, so that a sum that is too long is refused and not cut short.
        self._stage.typed = typed[: LONGEST + 1]
        self._changing_work().typed = self._stage.typed

    def action_erase(self) -> None:
        self._type(self._stage.typed[:-1])

    def _move_cursor(self, by: int) -> None:
        stage = self._stage
        task = self._attempt.task
        if stage.picture:
            self._move_in_picture(by * Gallery(self._attempt.start.problem).columns)
        elif stage.chosen is None:
            stage.chosen = 0 if by > 0 else len(task.options) - 1
        else:
            stage.chosen = (stage.chosen + by) % len(task.options or task.knobs)

    def _move_in_picture(self, by: int) -> None:
        cell = (self._stage.chosen or 0) + by
        if 0 <= cell < self._attempt.start.problem.shape.inputs:
            self._stage.chosen = cell

    def action_next_knob(self) -> None:
        self._move_cursor(1)

    def action_previous_knob(self) -> None:
        self._move_cursor(-1)

    def _knobs_changed(self) -> None:
        """A reply to other values would now be false. The one that explains the task stays."""
        attempt = self._attempt
        self._changing_work().knobs = dict(attempt.knobs)
        if attempt.verdict and not attempt.verdict.right:
            attempt.verdict = None

    def _turn(self, by: int) -> None:
        if self._stage.picture:
            self._move_in_picture(by)
        else:
            attempt = self._attempt
            attempt.move(self._stage.knob, by)
            self._knobs_changed()
            if self._stage.knob not in MOMENTS and set(MOMENTS) & set(attempt.shown.changes):
                self.work(attempt.shown.train, lambda _: None)  # It has to be trained anew.

    def action_turn_up(self) -> None:
        self._turn(1)

    def action_turn_down(self) -> None:
        self._turn(-1)

    def action_flip_cell(self) -> None:
        self._attempt.flip(self._stage.picture, self._stage.chosen or 0)
        self._knobs_changed()

    # Checking

    def _checked(self, _: object = None) -> None:
        verdict = self._attempt.verdict
        assert verdict
        self._changing_work().record(verdict.given, verdict.right)
        if not verdict.right:
            self._type("")
        self._course.progress.flush()

    def action_check(self) -> None:
        attempt = self._attempt
        stage = self._stage
        chosen = stage.chosen
        if attempt.task.knobs and not attempt.is_untouched:
            self.work(attempt.check_knobs, self._checked)
        elif attempt.task.options and chosen is not None:
            self.work(lambda progress: attempt.check_option(chosen, progress), self._checked)
        elif stage.typed:
            self.work(lambda _: attempt.check_number(stage.typed), self._checked)
        else:
            self.tell(self.words(f"task.first_{self.topics[-1]}"))

    def action_train_task(self) -> None:
        self.work(self._attempt.check_knobs, self._checked)

    def action_hint(self) -> None:
        """One that has not been given yet; and after the last, round again."""
        count = len(self._attempt.task.hints)
        self._hint = self._hint % count + 1 if self._hint else min(self._hints_given + 1, count)
        self._hints_given = max(self._hints_given, self._hint)
        work = self._changing_work()
        if work.status != "done":
            work.hints = self._hints_given
        self._course.progress.flush()

    # Going elsewhere

    def _go_to_task(self, index: int) -> None:
        def show(page: Page) -> None:
            self.app.switch_screen(page)
            page.redraw()

        self._course.progress.flush()
        open_task(self, self._course, self._place, index, show)

    def action_task_before(self) -> None:
        self._go_to_task(self._index - 1)

    async def action_skip(self) -> None:
        work = self._changing_work()
        work.status = work.status or "skipped"
        await self.action_go_on()

    async def action_go_on(self) -> None:
        if self._index + 1 < len(self._chapter.tasks):
            self._go_to_task(self._index + 1)
        else:
            self._course.progress.flush()
            await self._close_chapter()

    async def _close_chapter(self) -> None:
        words = self.words
        chapter = self._chapter
        entries = self._course.syllabus.entries
        options: list[tuple[str, Callable[[], None]]] = []
        if chapter.opens:
            name = words.own(chapter.opens.scenario.title)
            options.append((words("course.open", title=name), self._open_scenario))
        if self._place + 1 < len(entries) and not entries[self._place + 1].fault:
            name = words.own(entries[self._place + 1].chapter.title)
            options.append((words("course.next", title=name), self._next_chapter))
        options.append((words("course.back"), self.action_chapters))
        found = statuses(chapter, self._course.progress)
        title = f"{words.own(chapter.title)}: {tally(found, words)}"
        await choose(self, title, options, lambda go: go(), words.own(chapter.closing))

    def _open_scenario(self) -> None:
        document = self._chapter.opens
        assert document
        self.work(lambda _: self.app.new_session(document), self.app.show)

    def _next_chapter(self) -> None:
        self.action_chapters()
        self._course.go_to(self._place + 1)

    def action_chapters(self) -> None:
        self._course.progress.flush()
        self.app.pop_screen()

    def action_words(self) -> None:
        so_far = self._words_so_far()

        def words_so_far(words: Words, width: int) -> Iterator[Block]:
            yield Heading(words("task.words_so_far"))
            if so_far:
                yield from glossary_blocks(reversed(so_far), words, width)
            else:
                yield Paragraph(words("task.no_words"))

        actions = {
            name: bound for name, bound in self.actions().items() if self.check_action(name, ())
        }
        self.open(Help(actions, self.topics, words_so_far))
