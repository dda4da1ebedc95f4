"""Why the patterns can or cannot be learnt, with the ways out one key away."""

from collections.abc import Callable, Iterator, Sequence

from perceptron_tui.course.lessons.why import has_theorem, plain_promise, plain_reason, why_blocks
from perceptron_tui.engine.analysis.repeats import clashes
from perceptron_tui.engine.analysis.separability import Verdict, separability
from perceptron_tui.engine.faults import Progress
from perceptron_tui.engine.position import NEVER
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.charts.views import pattern_view
from perceptron_tui.render.lines import Line, beside, padded
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.ui.flows import settings_form
from perceptron_tui.ui.flows.what_if import try_out
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.screens.reader import Reader
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.bars import message_lines

_MOST_INPUTS_MULTIPLIED = 6


def why(page: RunPage) -> None:
    run = page.session.run

    def task(progress: Progress) -> Verdict:
        verdict = separability(run.problem, progress)
        if verdict.separable and run.problem.rule.mistake_driven:
            run.finish(progress)
        return verdict

    def way_out(document: Document, change: Callable[[Words], str]) -> None:
        page.show_main_view()
        try_out(page, document, change, NEVER)

    page.work(task, lambda verdict: page.open(Why(page.session, verdict, way_out)))


class Why(Reader):
    BINDINGS = keys(product="x", network="n", theorem="t", close="escape,enter,q,w")
    FOOTER = ("product", "network", "theorem", "scroll_on", "help", "close")

    def __init__(
        self,
        session: Session,
        verdict: Verdict,
        then: Callable[[Document, Callable[[Words], str]], None],
    ) -> None:
        super().__init__("why.title", self._blocks)
        self._shows_theorem = False
        self._then = then
        self._session = session
        self._verdict = verdict
        self._view: View | None = None

    def _blocks(self, words: Words, width: int) -> Iterator[Block]:
        session = self._session
        verdict = self._verdict
        formulas = Formulas(session.problem, words)
        ending = session.run.ending if session.problem.rule.mistake_driven else None
        if self._shows_theorem:
            yield from why_blocks(formulas, verdict, ending, width)
            return
        yield from plain_reason(formulas, verdict)
        yield from why_blocks(formulas, verdict, ending, width, theorem=False)
        yield from plain_promise(formulas, verdict, ending)

    def heading(self) -> tuple[Sequence[str], str]:
        parts, right = super().heading()
        return [self.words.own(self._session.problem.scenario.title), *parts], right

    @property
    def _product(self) -> tuple[str, ...] | None:
        """The first product of two inputs that is not there yet."""
        problem = self._session.problem
        names = problem.scenario.input_names
        count = min(len(names), _MOST_INPUTS_MULTIPLIED)
        pairs = [(a, b) for b in range(count) for a in range(b)]
        squares = [(a, a) for a in range(count)]
        for a, b in pairs + squares:
            if (a, b) not in problem.recipe.products:
                return names[a], names[b]
        return None

    def body(self, width: int, height: int) -> list[Line]:
        session = self._session
        verdict = self._verdict
        words = self.words
        if not self._view or self._view.words is not words:
            self._view = pattern_view(session.run, Formulas(session.problem, words))
        ways = []
        if self.check_action("product", ()) and self._product:
            ways.append(
                (words("why.way_product", name=words.signs("·").join(self._product)), "note")
            )
        if self.check_action("network", ()):
            ways.append((words("why.way_network"), "note"))
        if self.check_action("theorem", ()):
            key = "why.way_back" if self._shows_theorem else "why.way_theorem"
            ways.append((words(key), "note"))
        said = message_lines(self.notice or ways, width, 4, words)
        left = max(49, width // 2)
        rows = height - len(said) - 1
        problem = session.problem
        score = None
        if verdict.weights and problem.shape.single:
            score = session.score((tuple(map(problem.number, verdict.weights)),))
        elif problem.scenario.patterns.width > 2 or not problem.coding.graded:
            # These charts show nothing without weights.
            score = session.score(session.weights)
        scene = Scene(score, marked=[i for i, _ in verdict.conflict])
        chart = self._view.draw(scene, width - left - 2, min(rows, (width - left) // 2))
        return [[], *padded(beside(self.text(left, rows), left + 1, chart), rows), *said]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("product", "network"):
            fails = self._verdict.separable is False and not self._session.problem.shape.hidden
            fails = fails and not clashes(self._session.problem)  # Nothing could tell those apart.
            return fails and (action == "network" or self._product is not None)
        if action == "theorem":
            return has_theorem(self._session.problem, self._verdict)
        return super().check_action(action, parameters)

    def action_theorem(self) -> None:
        self._shows_theorem = not self._shows_theorem
        self.start_again()

    def _try(self, document: Document, key: str, **facts: object) -> None:
        self.app.pop_screen()
        self._then(document, lambda words: words(key, **facts))

    def action_product(self) -> None:
        product = self._product
        document = self._session.document
        assert product
        products = (*document.scenario.products, product)
        self._try(
            document.edited(products=products),
            "why.added",
            name=self.words.signs("·").join(product),
        )

    def action_network(self) -> None:
        document = settings_form.changed(self._session.document, "rule", "backprop")
        defaults = dict.fromkeys(("batch", "order", "bias", "max_steps"))
        self._try(
            document.edited(hidden=(3,), weights="random", outputs="binary", **defaults),
            "why.networked",
        )
