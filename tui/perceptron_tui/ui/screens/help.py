"""Help, made from a page's bindings and grouped by what the user wants to do."""

from collections import Counter
from collections.abc import Iterator

from textual.binding import Binding

from perceptron_tui.course.lessons.glossary import GLOSSARY, glossary_blocks
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Heading, Paragraph, Verbatim
from perceptron_tui.render.lines import Line, beside, text_width, wrap
from perceptron_tui.ui.keys import key_names, keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.screens.reader import Content, Reader

GROUPS = {
    "first": "step back mistake finish restart view what_if scenarios"
    " open blank other_list pick change run_plan answer more less train train_from"
    " next_knob previous_knob turn_up turn_down check train_task go_on hint skip task_before"
    " chapters open_chapter close leave score language quit",
    "probe": "probe flip_cell memory noise recall next_cell previous_cell cell_below cell_above",
    "run": "epoch go_to play faster slower reseed carry_on",
    "step": "stages part details table columns_on columns_back notes",
    "look": "view_back zoom axes theme",
    "learn": "why practice manual product network notch zero erase",
    "patterns": "add flip delete truth_table undo",
    "try": "edit restore compare classify data",
    "files": "open_file save export external discard",
    "move": "next_row previous_row next_rows previous_rows scroll_on scroll_back"
    " page_on page_back pan_right pan_left to_start to_end",
}
"""The actions under each heading, `help.group_NAME`. Those left over come last."""


def show_help(page: Page) -> None:
    actions = page.actions()
    uses = Counter(binding.key for binding in actions.values())
    for name, binding in list(actions.items()):
        # A key with two meanings is listed under the one that it has now.
        if (name == "quit" or uses[binding.key] > 1) and not page.check_action(name, ()):
            del actions[name]
    page.open(Help(actions, page.topics))


def _groups(actions: dict[str, Binding], words: Words, width: int) -> Iterator[Block]:
    unlisted = {name: key_names(binding, words) for name, binding in actions.items()}
    column = max(map(text_width, unlisted.values())) + 3
    for group, names in (GROUPS | {"other": " ".join(actions)}).items():
        lines: list[Line] = []
        for name in names.split():
            if name in unlisted:
                does = wrap(words(f"action.{name}"), width - column)
                lines += beside([[(f" {unlisted.pop(name)}", "bold")]], column, does)
        if lines:
            yield Heading(words(f"help.group_{group}"))
            yield Verbatim(lines)


class Help(Reader):
    BINDINGS = keys(close="escape,enter,q,question_mark,f1")
    FOOTER = ("scroll_on", "page_on", "language", "close")

    def __init__(
        self, actions: dict[str, Binding], topics: tuple[str, ...], lead: Content | None = None
    ) -> None:
        """`lead` goes before the keys."""

        def content(words: Words, width: int) -> Iterator[Block]:
            words = words.within(topics)
            if lead:
                yield from lead(words, width)
            yield from _groups(actions, words, width)
            if "stages" in actions:
                yield Heading(words("help.reading"))
                for topic in ("chart", "counts", "errors", "rounded"):
                    if text := words(f"help.{topic}"):
                        yield Paragraph(text)
                yield Heading(words("help.words"))
                yield from glossary_blocks(GLOSSARY, words, width)

        super().__init__("help.title", content)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "help" and super().check_action(action, parameters)
