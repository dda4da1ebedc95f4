"""Trying a change in mid-run, and seeing its outcome beside the previous one."""

from collections.abc import Callable
from dataclasses import replace

from perceptron_tui.course.compare.experiment import parting
from perceptron_tui.course.compare.report import parting_text
from perceptron_tui.course.compare.rescaling import is_rescaled
from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Progress, part
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Ending
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.language.words import Words
from perceptron_tui.render.ending import brief
from perceptron_tui.render.lines import shorten
from perceptron_tui.render.reading import left_out_text
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.ui.flows import settings_form
from perceptron_tui.ui.flows.settings_list import SettingsPage
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.widgets.bars import Message


def _outcome(run: Run, ending: Ending, words: Words) -> str:
    """How a run ended, with its weights if they are few."""
    text = brief(ending, words)
    weights = run.problem.shape.flat(ending.weights)
    if len(weights) < 5:
        text += f", w = {Formulas(run.problem, words).digits.vector(weights)}"
    return text


def try_out(page: RunPage, document: Document, change: Callable[[Words], str], step: int) -> None:
    """Run both to their ends, then show `step` of the new one with the two outcomes."""
    session = page.session
    old = page.session.run

    def task(progress: Progress) -> tuple[Run, Callable[[Words], list[Message]]]:
        new = Run(document.problem)
        old_ending = old.finish(part(progress, 0, 2))
        new_ending = new.finish(part(progress, 1, 2))
        same_shape = old.problem.shape == new.problem.shape
        where_they_part = parting(old, new, progress) if same_shape else None
        rescaled = is_rescaled(old, new)

        def messages(words: Words) -> list[Message]:
            texts = [
                change(words),
                words("trying.before", outcome=_outcome(old, old_ending, words)),
                words("trying.now", outcome=_outcome(new, new_ending, words)),
            ]
            left_out = left_out_text(new.problem, words)
            if left_out != left_out_text(old.problem, words):
                texts.append(left_out)
            if rescaled:
                texts.append(words("compare.rescaled"))
            elif same_shape:
                texts.append(parting_text((old, new), where_they_part, words))
            return [(text, "note") for text in texts]

        return new, messages

    def use(found: tuple[Run, Callable[[Words], list[Message]]]) -> None:
        run, messages = found
        session.load(document, run)
        page.remark(min(step, run.known), messages)
        page.go(lambda _: step)

    page.work(task, use)


class WhatIf(SettingsPage):
    FOOTER = ("next_row", "pick", "help", "close")

    def __init__(self, page: RunPage) -> None:
        super().__init__(page.session.document, "action.what_if")
        self._page = page

    def lead(self) -> str:
        return self.words("trying.choose")

    async def picked(self, key: str) -> None:
        def use(new: Document) -> None:
            def change(words: Words) -> str:
                old = settings_form.value_text(self.document, key, words)
                now = settings_form.value_text(new, key, words)
                said = settings_form.phrase(new, key, shorten(now, 40), words)
                if settings_form.choices(new, key):
                    return words("trying.choice", new=said)
                return words("trying.change", new=said, old=shorten(old, 40) or words("form.unset"))

            self.action_close()
            try_out(self._page, new, change, self._page.session.cursor)

        await settings_form.edit(self, self.document, key, use)


def what_if(page: RunPage) -> None:
    page.open(WhatIf(page))


def switch(page: RunPage, document: Document, step: int, said: str) -> None:
    """Changes to another scenario's run, at this step, and says so if there is something `said`."""

    def use(run: Run) -> None:
        page.session.load(document, run)
        page.go(lambda _: step)
        if said:
            page.tell(said)

    page.work(lambda _: Run(document.problem), use)


def restore(page: RunPage) -> None:
    switch(page, page.session.original, page.session.cursor, page.words("trying.restored"))


def reseed(page: RunPage) -> None:
    """The next seed's weights, with the split and the order left as they are."""
    session = page.session
    session.draws += 1
    problem = session.problem
    seed = session.problem.scenario.seed + session.draws
    drawn = replace(problem.scenario, weights="random", seed=seed)
    weights = problem.shape.given(
        problem.rule.first_weights(drawn, problem.shape, problem.training)
    )
    document = session.document.ready_for_weights().edited(weights=weights)
    switch(page, document, 0, page.words("trying.reseeded", seed=seed))


def carry_on(page: RunPage) -> None:
    """Goes past the end of a run, by raising the limit that stopped it."""
    session = page.session
    ending = page.session.run.finish()
    problem = session.problem
    document = session.document
    if ending.reason == "max_updates":
        document = document.edited(max_updates=2 * ending.updates)
        said = page.words("trying.more_updates", updates=2 * ending.updates)
    elif ending.reason == "max_steps":
        document = document.edited(max_steps=2 * ending.steps)
        said = page.words("trying.more_steps", steps=2 * ending.steps)
    else:
        epochs = min(limits.EPOCHS, max(problem.max_epochs, 2 * ending.epochs))
        document = document.edited(max_epochs=epochs)
        said = page.words("trying.more_epochs", epochs=epochs)
    if ending.outcome == "cycle":
        document = document.edited(stop="limit")
        said = page.words("trying.past_cycle")
    switch(page, document, ending.steps + 1, said)
