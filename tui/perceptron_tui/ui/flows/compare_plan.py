"""Choosing what to compare: settings, the values of each, and how many seeds."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from math import prod
from typing import NamedTuple

from perceptron_tui.course.compare.experiment import (
    MAX_RUNS,
    Comparison,
    compare,
    parse_vary,
    usual_runs,
)
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.ui.flows import settings_form
from perceptron_tui.ui.flows.questions import ask, open_dialog
from perceptron_tui.ui.flows.settings_list import SettingsPage
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.dialogs import Tick
from perceptron_tui.ui.widgets.lists import Row

_USUAL = {
    "noise": ("0.1", "0.2", "0.3", "0.4"),
    "rate": ("0.1", "0.5", "1"),
    "weights": ("zeros", "random"),
    "hidden": ("2", "4"),
}


class Plan(NamedTuple):
    document: Document
    values: Mapping[str, Sequence[str]]
    """Of each setting that varies."""
    seeds: int


def _listed(values: Sequence[str]) -> str:
    """The values as `parse_vary` reads them."""
    if len(values) == 1 and "," in values[0]:
        return f"{values[0]};"  # The semicolon shows that its comma is a decimal one.
    return "; ".join(values)


def _read_seeds(text: str) -> int:
    if not text.strip().isdecimal() or len(text) > 9 or not 1 <= int(text) <= MAX_RUNS:
        raise Fault("wants_whole", text=text, least=1, most=MAX_RUNS)
    return int(text)


def last_plan(session: Session) -> Plan:
    """What was last chosen for this run, if anything was."""
    values: dict[str, list[str]] = {}
    seeds = 1
    with suppress(Fault):  # A stored place may be damaged.
        for text in session.entries.get("compare", []):
            for key, value in parse_vary(text):
                values.setdefault(key, []).append(value)
        for text in session.entries.get("seeds", []):
            seeds = _read_seeds(text)
    return Plan(session.document.ready_for_weights(), values, seeds)


class Planner(SettingsPage):
    BINDINGS = keys(run_plan="y")
    FOOTER = ("next_row", "pick", "run_plan", "help", "close")

    def __init__(self, plan: Plan, then: Callable[[Plan, Comparison], object]) -> None:
        super().__init__(plan.document, "compare.title", without=("decimals",))
        self._values = dict(plan.values)
        self._seeds = plan.seeds
        self._then = then
        self.settings.unfolded = not set(plan.values) <= set(self.settings.keys)

    @property
    def _vary(self) -> list[str]:
        """The plan as `--vary` takes it."""
        return [f"{key}={_listed(values)}" for key, values in self._values.items()]

    def _keep(self) -> None:
        if session := self.app.session:
            session.keep_entries("compare", self._vary)
            session.keep_entries("seeds", [self._seeds])

    def lead(self) -> str:
        if not self._values:
            return self.words("compare.choose")
        count = prod(map(len, self._values.values()))
        return self.words("compare.chosen", count=count, keys=list(self._values))

    def replaced_rows(self) -> Mapping[str, Row]:
        def row(key: str, values: Sequence[str]) -> Row:
            listed = _listed(values)
            name = settings_form.name(key, self.words)
            return Row(self.words("compare.varies", name=name, values=listed), key, "changed")

        return {key: row(key, values) for key, values in self._values.items()}

    async def picked(self, key: str) -> None:
        words = self.words
        document = self.document
        title = settings_form.name(key, words)
        now = self._values.get(key)

        def use(values: Sequence[str]) -> None:
            if values:
                self._values = self._values | {key: values}
            else:
                self._values = {other: kept for other, kept in self._values.items() if other != key}
            self._keep()

        def read(text: str) -> list[str]:
            if not any(sign in text for sign in ",;[{"):  # Then spaces part the values.
                text = ";".join(text.split())
            values = [value for _, value in parse_vary(f"{key}={text}")] if text else []
            for value in values:
                document.typed(key, value)  # Raises a fault if the setting cannot take it.
            return values

        present = settings_form.value_text(document, key, words)
        options = [
            (row, value) for row, value in settings_form.options(document, key, words) if value
        ]
        if options:
            ticked = now or [present]
            await open_dialog(self, Tick(words, title, options, ticked, self.app.role_styles), use)
        else:
            offered = _listed(now or _USUAL.get(key, [present]))
            hint = f"{settings_form.explanation(key, '', words)}\n{words('compare.values_hint')}"
            await ask(self, title, hint, offered, read, use)

    async def action_run_plan(self) -> None:
        vary = self._vary

        def start(seeds: int) -> None:
            def show(comparison: Comparison) -> None:
                self.action_close()
                self._then(Plan(self.document, self._values, seeds), comparison)

            self._seeds = seeds
            self._keep()
            self.work(lambda progress: compare(self.document, vary, seeds, progress), show)

        title = self.words("compare.ask_runs")
        hint = self.words("compare.runs_hint")
        offered = usual_runs(vary) if self._seeds == 1 else self._seeds
        await ask(self, title, hint, str(offered), _read_seeds, start)
