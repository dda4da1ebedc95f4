"""Practice's questions that take no sum: will the weights change, which way, is training over.

Each answer is read from what the run did. A question is left out, as `None`, where someone who
works by hand could not tell, or could rightly say either.
"""

from dataclasses import dataclass, field
from itertools import combinations

from perceptron_tui.engine.data.patterns import BY_HAND, Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.declarations import UPDATE
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.language.digits import Digits
from perceptron_tui.render.working.columns import columns
from perceptron_tui.render.working.formulas import Formulas

_KEYS = {"yes": "1ys", "no": "2n", "rises": "1+", "falls": "2-−"}
"""The keys that choose each option, the same in every language."""


@dataclass(frozen=True)
class Choice:
    """Its texts are `ask_KEY`, `why_REASON` and each option, under `practice` in the catalogs."""

    key: str
    right: str
    reason: str
    options: tuple[str, str] = ("yes", "no")
    stage: int = UPDATE
    """The first that would give it away."""
    neuron: int = 0
    facts: dict[str, int] = field(default_factory=dict)
    goal: str = ""
    """The rule for stopping, if it is a setting that the student has to be told."""

    def chosen(self, key: str) -> str | None:
        """The option that this key chooses."""
        for option in self.options:
            if key.casefold() in list(_KEYS[option]):
                return option
        return None

    def _text(self, key: str, formulas: Formulas) -> str:
        nets = (
            column
            for column in columns(formulas.problem)
            if column.cell == Cell("net", self.neuron)
        )
        net = next((column.heading(formulas) for column in nets), "")
        return formulas.words(f"practice.{key}", heading=net, **self.facts)

    def heading(self, formulas: Formulas) -> str:
        return self._text(f"ask_{self.key}", formulas)

    def why(self, formulas: Formulas) -> str:
        return self._text(f"why_{self.reason}", formulas)

    def option(self, name: str, formulas: Formulas) -> str:
        return self._text(name, formulas)


def _too_slight(problem: Problem, step: Step, neuron: int) -> bool:
    """Whatever change there is would be lost in the decimals that are shown."""
    pairs = zip(step.before[neuron], step.after[neuron], strict=True)
    most = max(abs(float(new - old)) for old, new in pairs)
    return most < 10.0 ** -Digits(problem).places if problem.rule.smooth else not most


def _why_changed(problem: Problem, step: Step) -> str:
    rule = problem.rule
    if rule.batch:
        return "batch_applied"
    if rule.mistake_driven:
        return "mistake"
    if problem.coding.kind == "none":
        return "untaught"
    if rule.lowers_error and any(step.of("error")):
        return "any_error"
    return "not_zero" if step.mistake or not problem.coding.graded else "even_so"


def _why_unchanged(problem: Problem, step: Step) -> str:
    rule = problem.rule
    if not step.rate:
        return "no_rate"
    if rule.batch:
        return "batch_zero" if step.ends_epoch else "batch_waits"
    if rule.mistake_driven and not step.mistake:
        return "no_mistake"
    if not any(step.x):
        return "no_input"
    return "rounded_away" if step.updated and rule.rounding else "zero"


def answers_pattern(problem: Problem, step: Step) -> bool:
    """The step answers a pattern. Neurons that only store it or compete for it always move."""
    return bool(step.pattern) and (problem.shape.single or problem.coding.kind != "none")


def will_change(problem: Problem, step: Step) -> Choice | None:
    if not (answers_pattern(problem, step) and problem.rule.learns):
        return None
    if step.after == step.before:
        return Choice("change", "no", _why_unchanged(problem, step))
    if all(_too_slight(problem, step, j) for j in range(len(step.before))):
        return None
    return Choice("change", "yes", _why_changed(problem, step))


def _line_moves(problem: Problem, step: Step) -> bool:
    """There is a line before and after, and it is not the same one."""
    if not (problem.shape.single and problem.coding.kind == "two" and len(step.x) == 3):
        return False

    def coefficients(weights: Weights) -> tuple[Value, ...]:
        w0, w1, w2 = weights[0]
        return w0 * step.x[0] - problem.cut, w1, w2

    old = coefficients(step.before)
    new = coefficients(step.after)
    # Two equations are of the same line if their coefficients are in proportion.
    differs = any(old[i] * new[k] != old[k] * new[i] for i, k in combinations(range(3), 2))
    return differs and any(old[1:]) and any(new[1:]) and not problem.recipe.products


def which_way(problem: Problem, step: Step) -> Choice | None:
    """It is asked of the pattern's net. The line's distance would not do: a correction may bring
    it nearer, or carry it past the pattern and further off."""
    rule = problem.rule
    shape = problem.shape
    by_this_pattern_alone = not (rule.batch or shape.hidden or "earlier" in step.kept)
    if not (answers_pattern(problem, step) and rule.by_nets and by_this_pattern_alone):
        return None
    with_dot_product = {
        entry.cell.neuron
        for entry in step.working
        if entry.cell.name == "net" and entry.term.sign == "dot"
    }
    neurons = [j for j in range(len(step.before)) if j in with_dot_product]
    moved = [j for j in neurons if not _too_slight(problem, step, j)]
    if not moved:
        return None
    j = moved[step.number % len(moved)]  # They take turns to be asked about.
    parts = zip(step.before[j], step.after[j], step.x, strict=True)
    gains = [(new - old) * x for old, new, x in parts if new != old]
    if not (min(gains) > 0 or max(gains) < 0):
        return None
    way = "rises" if gains[0] > 0 else "falls"
    error = step.values.get(Cell("error", j), 0)
    by_error = (rule.mistake_driven or rule.lowers_error) and error * gains[0] > 0
    key = "line" if _line_moves(problem, step) else "way"
    return Choice(key, way, f"error_{way}" if by_error else way, ("rises", "falls"), neuron=j)


def _can_tell_if_over(problem: Problem, step: Step) -> bool:
    """Could someone who works by hand tell, after this step, whether training has ended?"""
    goal = problem.goal
    if not (step.ends_epoch and problem.rule.learns):
        return False
    if goal == "all-right":
        if problem.epoch_length == 1 and not step.updated:
            return False  # Nothing has changed since it was last asked.
        # Every pattern has to be tried again, unless the step itself has counted the wrong ones.
        return len(problem.order) <= BY_HAND or not step.pattern
    if goal == "still":
        return not step.pattern
    return goal in ("clean-epoch", "quiet-epoch", "clean-run", "limit") and not problem.rule.moves


def is_over(run: Run, step: Step) -> Choice | None:
    problem = run.problem
    goal = problem.goal
    if not _can_tell_if_over(problem, step):
        return None
    ending = run.ending if run.reach(step.number + 1) == step.number else None
    if ending and ending.outcome != "converged":
        as_asked = goal == "limit" and ending.reason == "max_epochs"
        if not as_asked:
            return None  # A cycle or a limit stops the program, where the rule would go on.
    recalling = goal == "still"
    goal_is_usual = recalling or (goal == "clean-epoch" and problem.rule.mistake_driven)
    right = "yes" if ending else "no"
    facts = {
        "epoch": step.epoch,
        "epochs": problem.max_epochs,
        "count": step.mistakes,
        "run": len(problem.order),
    }
    kind = "clean-epoch" if goal == "quiet-epoch" and step.mistakes else goal
    return Choice(
        "settled" if recalling else "over",
        right,
        f"{kind}_{right}",
        stage=UPDATE + 1,
        facts=facts,
        goal="" if goal_is_usual else goal,
    )
