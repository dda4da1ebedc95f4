"""Asking for inputs to classify: one pattern's values, or a file of them."""

import os
import re
from collections.abc import Callable

from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.numbers import is_number, parse_numbers
from perceptron_tui.files.disk import typed_path
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.ui.flows.questions import ask
from perceptron_tui.ui.page import Page


async def ask_new_inputs(page: Page, document: Document, show: Callable[[Patterns], None]) -> None:
    words = page.words
    names = document.scenario.input_names
    session = page.app.session
    assert session

    def read(text: str) -> Patterns | str:
        given = inputs_or_file(text)
        session.keep_entries("classify", [text])
        return given

    def inputs_or_file(text: str) -> Patterns | str:
        if os.path.isfile(typed_path(text.strip())):
            return text.strip()
        first_value = re.split("[;, ]", text.strip(" (["))[0]
        if not is_number(first_value):
            raise Fault("numbers_or_file", count=len(names))
        return Patterns.of([parse_numbers(text, len(names))], [None])

    def answered(given: Patterns | str) -> None:
        if isinstance(given, str):
            page.work(lambda _: document.new_inputs(typed_path(given)).patterns, show)
        else:
            show(given)

    hint = words("details.inputs", names=names)
    last_answer = "".join(session.entries.get("classify", []))
    await ask(page, words("action.classify"), hint, last_answer, read, answered)
