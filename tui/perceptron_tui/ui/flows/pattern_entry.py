"""Typing patterns: one in place of another, more of them, or a whole problem from paper."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from itertools import product

from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.writing import fit_in_a_scenario
from perceptron_tui.render.lines import shorten
from perceptron_tui.ui.flows import settings_form
from perceptron_tui.ui.flows.pattern_text import (
    Pattern,
    as_patterns,
    pattern_at,
    pattern_text,
    read_pattern,
)
from perceptron_tui.ui.flows.questions import ask, choose, open_dialog
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.widgets.dialogs import AskRows

Use = Callable[[Document], object]
_OF_THE_OLD_PATTERNS = dict.fromkeys(
    ("names", "products", "grid", "control", "positive", "negative", "order", "targets")
)
"""Edits that unset the keys which make no sense for other patterns."""
_MOST_TRUTH_TABLE_INPUTS = 8


def with_patterns(document: Document, patterns: Patterns, **others: object) -> Document:
    """The document with these patterns, which take the place of its data file if it has one."""
    if document.reading and not fit_in_a_scenario(patterns):
        raise Fault("edit_the_data").at(document.reading.file)
    if document.reading:
        implied = {
            key: value
            for key, value in document.implied_by_data.items()
            if key not in document.values
        }
        others = implied | {"data": None} | others
        del others["patterns"]
    return document.edited(patterns=patterns, **others)


async def _ask_rows(
    page: Page,
    title: str,
    hint: str,
    read: Callable[[str, Sequence[Pattern]], Pattern],
    finish: Callable[[Sequence[Pattern]], Patterns],
    then: Callable[[Patterns], Awaitable[None]],
    draft: Callable[[Patterns], Document],
    pasted: str,
) -> None:
    """`draft` gives the scenario as it would be with the rows so far, in case the link drops."""

    def keep(rows: Sequence[Pattern]) -> None:
        session = page.app.session
        if session and rows:
            typed = "\n".join(map(pattern_text, rows))
            session.keep_draft(lambda: draft(finish(rows)).checked(), typed)
        elif session:
            session.keep()

    def show(pattern: Pattern) -> str:
        return page.words.text(pattern_text(pattern))

    await open_dialog(
        page, AskRows(page.words, title, hint, read, show, finish, keep, pasted), then
    )


def _hint(page: Page, like: Pattern) -> str:
    return page.words("editor.pattern_hint", example=shorten(pattern_text(like), 40))


async def _splice(page: Page, document: Document, rows: range, new: Patterns, use: Use) -> None:
    """Puts `new` in place of these rows.

    A -1 among 0 and 1, or a 0 among -1 and 1, is more often a change of convention than a third
    class, so the user is asked which it is.
    """
    words = page.words
    old = document.scenario.patterns
    patterns = old.spliced(rows.start, rows.stop, new)
    added = set(new.sizes) - set(old.sizes)
    has_both_lows = set(patterns.sizes) - {1} == {-1, 0}
    if not (has_both_lows and added and document.problem.coding.graded):
        use(with_patterns(document, patterns))
        return
    new_low = -1 if -1 in added else 0
    old_low = 0 if new_low == -1 else -1

    def decided(two_classes: bool) -> None:
        if not two_classes:
            use(with_patterns(document, patterns))
            return
        labels = tuple(1 if label == 1 else new_low for label in patterns.labels)
        recoded = replace(patterns, labels=labels)
        use(with_patterns(document, recoded, outputs=None, positive=None, negative=None))

    options = [
        (words("editor.two_classes", old=old_low, new=new_low), True),
        (words("editor.own_class", new=new_low), False),
    ]
    await choose(page, words("editor.which_classes", old=old_low, new=new_low), options, decided)


async def change(page: Page, document: Document, row: int, use: Use) -> None:
    old = document.scenario.patterns
    like = pattern_at(old, row)
    await ask(
        page,
        page.words("editor.change", number=row + 1),
        _hint(page, like),
        page.words.text(pattern_text(like)),
        lambda text: as_patterns([read_pattern(text, like)], [*old.sizes]),
        lambda new: _splice(page, document, range(row, row + 1), new, use),
    )


async def add(page: Page, document: Document, use: Use, pasted: str = "") -> None:
    old = document.scenario.patterns
    like = pattern_at(old, len(old) - 1)
    await _ask_rows(
        page,
        page.words("action.add"),
        _hint(page, like),
        read=lambda text, _: read_pattern(text, like),
        finish=lambda rows: as_patterns(rows, [*old.sizes]),
        then=lambda new: _splice(page, document, range(len(old), len(old)), new, use),
        draft=lambda new: with_patterns(document, old.spliced(len(old), len(old), new)),
        pasted=pasted,
    )


async def blank(page: Page, document: Document, use: Use, pasted: str = "") -> None:
    """The patterns, the weights and the rate in turn. Backing out keeps what has been answered."""
    words = page.words

    def started(patterns: Patterns, **others: object) -> Document:
        fresh = _OF_THE_OLD_PATTERNS | {"weights": "zeros"} | others
        if -1 in patterns.sizes:
            fresh["outputs"] = None
        return with_patterns(document, patterns, **fresh).checked()

    async def go_on(new: Document, *keys: str) -> None:
        use(new)
        if keys:
            await settings_form.edit(page, new, keys[0], lambda newer: go_on(newer, *keys[1:]))

    async def typed(patterns: Patterns) -> None:
        async def decided(is_bias: bool) -> None:
            rest = replace(patterns, rows=[row[1:] for row in patterns.rows])
            new = started(rest, bias=first) if is_bias else started(patterns)
            await go_on(new, "weights", "rate")

        first = patterns.inputs(0)[0]
        is_constant = len({row[0] for row in patterns.rows}) == 1
        if is_constant and first in (1, -1) and min(len(patterns), patterns.width) > 1:
            options = [(words("editor.is_bias"), True), (words("editor.is_input"), False)]
            await choose(page, words("editor.constant", value=first), options, decided)
        else:
            await decided(False)

    await _ask_rows(
        page,
        words("editor.blank_title"),
        words("editor.blank_hint"),
        read=lambda text, rows: read_pattern(text, rows[0] if rows else None),
        finish=lambda rows: started(as_patterns(rows)).scenario.patterns,
        then=typed,
        draft=started,
        pasted=pasted,
    )


async def truth_table(page: Page, document: Document, use: Use) -> None:
    def make(count: int) -> None:
        rows = list(product((0, 1), repeat=count))
        labels = [document.problem.coding.low] * (len(rows) - 1) + [1]
        use(with_patterns(document, Patterns(rows, 1, labels), **_OF_THE_OLD_PATTERNS))

    options = [
        (f"{page.words.count('inputs', n)}, {page.words.count('patterns', 2**n)}", n)
        for n in range(1, _MOST_TRUTH_TABLE_INPUTS + 1)
    ]
    await choose(page, page.words("action.truth_table"), options, make, first=1)
