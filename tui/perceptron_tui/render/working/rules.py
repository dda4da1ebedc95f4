"""What each step will do, in symbols. It is read from the rule's own working.

`outline` takes a step down each of the rule's branches. A quantity that gets different formulas
on different branches has a rule with cases: `1 if net ≥ 0, else 0`.
"""

from bisect import bisect
from collections.abc import Container, Iterator
from typing import NamedTuple

from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.tracing.terms import Cell, Entry, Term
from perceptron_tui.engine.training.outline import (
    Working,
    outline,
    prediction_outline,
    whole_outline,
)
from perceptron_tui.render.lines import Line
from perceptron_tui.render.working.equations import Equations, Room
from perceptron_tui.render.working.expressions import Expressions
from perceptron_tui.render.working.formulas import Formulas


class Rule(NamedTuple):
    name: str
    layers: tuple[int, ...]
    """Those that it is for, from 1."""
    label: str
    formula: str
    condition: str
    """When it applies, if not always."""
    term: Term
    moving: bool
    """It is part of a move, and not of a pattern's presentation."""


class _Case(NamedTuple):
    """What one branch does for one rule."""

    rule: tuple[str, int, int]
    """The quantity, the layer, and which of that quantity's formulas in the branch this is."""
    entry: Entry
    formula: str
    condition: str


def _layer(formulas: Formulas, cell: Cell) -> int:
    """What is not of one neuron, and every weight's update, goes with the last layer."""
    problem = formulas.problem
    if cell.neuron is None or problem.rule.quantities[cell.name].each == "weight":
        return len(problem.shape.hidden) + 1
    return bisect(problem.shape.layers, cell.neuron)


def _cases(formulas: Formulas, branch: tuple[Entry, ...]) -> Iterator[_Case]:
    write = Expressions(formulas)
    seen: dict[tuple[str, int], list[str]] = {}
    for entry in branch:
        name, neuron, place = entry.cell
        if neuron is None:
            place = entry.term.place  # Whichever weight this step took.
        layer = _layer(formulas, entry.cell)
        earlier = seen.setdefault((name, layer), [])
        # One neuron speaks for its layer, but weights may each have a formula of their own.
        if earlier and formulas.problem.rule.quantities[name].each != "weight":
            continue
        formula = write.rule(entry.term, place)
        if formula not in earlier:
            earlier.append(formula)
            condition = write.condition(entry.reasons, place=place)
            yield _Case((name, layer, len(earlier)), entry, formula, condition)


def rules(formulas: Formulas) -> list[Rule]:
    """Those for presenting a pattern, and then those for a move. They are found only once."""
    derived = formulas.problem.derived
    key = ("rules", formulas.words)
    if key not in derived:
        derived[key] = [
            rule
            for moving in (False, True)
            for rule in _rules(formulas, outline(formulas.problem, moving), moving)
        ]
    found: list[Rule] = derived[key]
    return found


def _rules(formulas: Formulas, branches: list[Working], moving: bool) -> list[Rule]:
    cases_by_rule: dict[tuple[str, int, int], list[_Case]] = {}
    for branch in branches:
        for case in _cases(formulas, branch):
            cases_by_rule.setdefault(case.rule, []).append(case)
    groups = list(cases_by_rule.values())
    if moving:
        # A short branch skips quantities, so it is the longest that gives their order.
        order = [entry.cell.name for entry in max(branches, key=len, default=())]

        def position(cases: list[_Case]) -> int:
            name = cases[0].entry.cell.name
            return order.index(name) if name in order else len(order)

        groups.sort(key=position)
    listed: list[Rule] = []
    for cases in groups:
        always = len(cases) == len(branches)
        _add_rule(listed, _rule_of(formulas, cases, always, moving))
    return [_told_apart(formulas, rule, listed) for rule in listed]


def _rule_of(formulas: Formulas, cases: list[_Case], always: bool, moving: bool) -> Rule:
    """It applies `always` if every branch has a case for it."""
    words = formulas.words
    join = formulas.dialect.join

    def when(formula: str) -> str:
        conditions = dict.fromkeys(case.condition for case in cases if case.formula == formula)
        return join(words("formula.or"), conditions)

    *others, last = dict.fromkeys(case.formula for case in cases)
    texts = [words("formula.if", formula=other, condition=when(other)) for other in others]
    texts.append(words("formula.else", formula=last) if others and always else last)
    formula = join(words("formula.comma"), texts)
    entry = cases[0].entry
    name = entry.cell.name
    is_constant = not (entry.term.sign or entry.term.cell)
    if name == "output" and formulas.problem.rule.compete and is_constant:
        formula = words("formula.winner")
    label = words("term.new_w") if name == "w" else Expressions(formulas).name(Cell(name))
    condition = "" if always else when(last)
    layers = (_layer(formulas, entry.cell),)
    return Rule(name, layers, label, formula, condition, entry.term, moving)


def _add_rule(listed: list[Rule], rule: Rule) -> None:
    """If another layer has the same rule, it is listed once for both."""
    [layer] = rule.layers
    for n, other in enumerate(listed):
        if other.name == rule.name and other.formula == rule.formula and layer not in other.layers:
            listed[n] = other._replace(layers=(*other.layers, layer))
            return
    listed.append(rule)


def _told_apart(formulas: Formulas, rule: Rule, listed: list[Rule]) -> Rule:
    """With a label that says which layers it is for, if they do not all have it."""
    words = formulas.words
    output_layer = len(formulas.problem.shape.hidden) + 1
    namesakes = [other for other in listed if other.name == rule.name]
    if rule.layers == (output_layer,) or len(namesakes) == 1:
        return rule
    layers = sorted(rule.layers)
    if layers == list(range(1, output_layer)):
        return rule._replace(label=words("formula.hidden", name=rule.label))
    return rule._replace(label=words("formula.layer", name=rule.label, layer=layers))


def formula_of(formulas: Formulas, name: str, neuron: int) -> str:
    candidates = [rule for rule in rules(formulas) if rule.name == name]
    layer = _layer(formulas, Cell(name, neuron))
    for rule in candidates:
        if layer in rule.layers:
            return rule.formula
    return candidates[0].formula


def _is_net_of_inputs(rule: Rule) -> bool:
    return rule.name == "net" and rule.term.sign == "dot" and rule.term.parts[1].sign != "list"


def prediction_rows(formulas: Formulas) -> list[Line]:
    """How the trained rule answers, for one that has a `predict` of its own."""
    out = Equations(formulas)
    listed = _rules(formulas, prediction_outline(formulas.problem), moving=False)
    return [line for rule in listed for line in out.row(rule.label, rule.formula)]


def moves_only_the_winner(problem: Problem) -> bool:
    """On every way through a step."""
    branches, is_whole = whole_outline(problem, moving=False)
    if not is_whole:
        return False
    for branch in branches:
        winners = {entry.term.value - 1 for entry in branch if entry.cell.name == "winner"}
        if not {entry.cell.neuron for entry in branch if entry.cell.name == "w"} <= winners:
            return False
    return True


def method_rows(
    formulas: Formulas, room: Room | None = None, only: Container[str] | None = None
) -> list[Line]:
    """Every rule, or `only` those of some quantities."""
    out = Equations(formulas, room)
    out.margin = max(out.margin, *(len(rule.label) for rule in rules(formulas)))
    lines: list[Line] = []
    reached_moves = not formulas.problem.rule.presenting
    for rule in rules(formulas):
        if only is not None and rule.name not in only:
            continue
        if rule.moving and not reached_moves:
            reached_moves = True
            lines.append([(formulas.words("working.then"), "head")])
        if _is_net_of_inputs(rule):
            spelt_out = Expressions(formulas).symbols(rule.term, general=True)
            lines += out.sum(rule.label, spelt_out, [], rows=2)
        elif rule.condition and not formulas.problem.rule.mistake_driven:
            text = formulas.words("formula.if", formula=rule.formula, condition=rule.condition)
            lines += out.row(rule.label, text)
        else:
            lines += out.row(rule.label, rule.formula)
    return lines
