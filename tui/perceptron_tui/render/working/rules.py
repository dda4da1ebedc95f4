"""What each step will do, in symbols. It is read from the learner's own working."""

from bisect import bisect
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from perceptron_tui.engine.recorder import outline
from perceptron_tui.engine.tracing.terms import Cell, Term
from perceptron_tui.engine.tracing.watcher import Entry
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


def _layer(formulas: Formulas, cell: Cell) -> int:
    """What is not of one neuron, and every weight's update, goes with the last layer."""
    problem, last = formulas.problem, len(formulas.problem.shape.hidden) + 1
    shared = cell.neuron is None or problem.learner.quantities[cell.name].each == "weight"
    return last if shared else bisect(problem.shape.layers, cell.neuron or 0)


def _cases(formulas: Formulas, way: tuple[Entry, ...]) -> Iterator[tuple[object, Entry, str, str]]:
    """(which rule, an entry of it, its formula, its condition)"""
    write, problem = Expressions(formulas), formulas.problem
    seen: dict[tuple[str, int], list[str]] = {}
    reasons: tuple[Term, ...] = ()
    for entry in way:
        (name, j, place), reasons = entry.cell, entry.reasons or reasons
        place = entry.term.place if j is None else place  # Whichever weight this step took.
        by_weight = problem.learner.quantities[name].each == "weight"
        key = (name, _layer(formulas, entry.cell))
        if by_weight or key not in seen:
            formula = write.symbols(entry.term, True, 0, place)
            if formula not in seen.setdefault(key, []):
                seen[key].append(formula)
                yield (*key, len(seen[key])), entry, formula, write.condition(reasons, place=place)


def rules(formulas: Formulas) -> list[Rule]:
    derived, key = formulas.problem.derived, ("rules", formulas.words)
    if key not in derived:
        derived[key] = [*_rules(formulas, False), *_rules(formulas, True)]
    return derived[key]  # type: ignore[no-any-return]


def _rules(formulas: Formulas, moving: bool) -> list[Rule]:
    problem, words, write = formulas.problem, formulas.words, Expressions(formulas)
    ways, found = outline(problem, moving), dict[Any, list[tuple[Entry, str, str]]]()
    for way in ways:
        for key, *case in _cases(formulas, way):
            found.setdefault(key, []).append(tuple(case))  # type: ignore[arg-type]
    listed: list[Rule] = []
    order = [entry.cell.name for entry in max(ways, key=len, default=())]
    places = {name: order.index(name) if name in order else len(order) for name, *_ in found}
    for cases in sorted(found.values(), key=lambda own: places[own[0][0].cell.name] * moving):
        entry, always = cases[0][0], len(cases) == len(ways)
        name, layer = entry.cell.name, _layer(formulas, entry.cell)
        conditions = {
            formula: words("formula.or").join({c: None for _, f, c in cases if f == formula})
            for _, formula, _ in cases
        }
        *others, last = dict.fromkeys(formula for _, formula, _ in cases)
        texts = [words("formula.if", formula=f, condition=conditions[f]) for f in others]
        texts.append(words("formula.else", formula=last) if others and always else last)
        formula = words("formula.comma").join(texts)
        if (
            name == "output"
            and problem.learner.compete
            and not (entry.term.sign or entry.term.cell)
        ):
            formula = words("formula.winner")
        label = words("term.new_w") if name == "w" else write.name(Cell(name))
        rule = Rule(
            name, (layer,), label, formula, "" if always else conditions[last], entry.term, moving
        )
        for n, own in enumerate(listed):
            if (own.name, own.formula) == (name, formula) and layer not in own.layers:
                listed[n] = own._replace(layers=(*own.layers, layer))
                break
        else:
            listed.append(rule)
    listed = [_told_apart(formulas, r, listed) for r in listed]
    return listed


def _told_apart(formulas: Formulas, rule: Rule, listed: list[Rule]) -> Rule:
    """With a label that says which layers it is for, if they do not all have it."""
    hidden, words = len(formulas.problem.shape.hidden), formulas.words
    if rule.layers == (hidden + 1,) or sum(own.name == rule.name for own in listed) == 1:
        return rule
    if sorted(rule.layers) == [*range(1, hidden + 1)]:
        return rule._replace(label=words("formula.hidden", name=rule.label))
    return rule._replace(label=words("formula.layer", name=rule.label, layer=sorted(rule.layers)))


def formula_of(formulas: Formulas, name: str, neuron: int) -> str:
    own = [rule for rule in rules(formulas) if rule.name == name]
    layer = _layer(formulas, Cell(name, neuron))
    return next((rule for rule in own if layer in rule.layers), own[0]).formula


def method_rows(
    formulas: Formulas, room: Room | None = None, only: Container[str] | None = None
) -> list[Line]:
    """Every rule, or `only` those of some quantities."""
    out, write, lines = Equations(formulas, room), Expressions(formulas), []
    out.margin = max(out.margin, *(len(rule.label) for rule in rules(formulas)))
    moving = not formulas.problem.learner.presenting
    for rule in rules(formulas):
        if only is not None and rule.name not in only:
            continue
        if rule.moving > moving:
            moving = True
            lines.append([(formulas.words("working.then"), "head")])
        if rule.name == "net" and rule.term.sign == "dot" and rule.term.parts[1].sign != "list":
            lines += out.sum(rule.label, write.symbols(rule.term, True), [], 2)
        elif rule.condition and not formulas.problem.learner.mistake_driven:
            text = formulas.words("formula.if", formula=rule.formula, condition=rule.condition)
            lines += out.row(rule.label, text)
        else:
            lines += out.row(rule.label, rule.formula)
    return lines
