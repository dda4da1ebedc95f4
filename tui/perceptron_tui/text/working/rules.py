"""What each step will do, in symbols. It is read from the learner's own working."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from perceptron_tui.engine.recorder import outline
from perceptron_tui.engine.working.terms import Cell, Term
from perceptron_tui.engine.working.watcher import Entry
from perceptron_tui.text.lines import Line
from perceptron_tui.text.working.equations import Equations, Room
from perceptron_tui.text.working.expressions import Expressions
from perceptron_tui.text.working.formulas import Formulas


class Rule(NamedTuple):
    name: str
    hidden: bool
    label: str
    formula: str
    condition: str
    """When it applies, if not always."""
    term: Term
    moving: bool
    """It is part of a move, and not of a pattern's presentation."""


def _cases(formulas: Formulas, way: tuple[Entry, ...]) -> Iterator[tuple[object, Entry, str, str]]:
    """(which rule, an entry of it, its formula, its condition)"""
    write, problem = Expressions(formulas), formulas.problem
    seen: dict[tuple[str, bool], list[str]] = {}
    reasons: tuple[Term, ...] = ()
    for entry in way:
        (name, j, place), reasons = entry.cell, entry.reasons or reasons
        place = entry.term.place if j is None else place  # Whichever weight this step took.
        by_weight = problem.learner.quantities[name].each == "weight"
        key = (name, not by_weight and j is not None and j < problem.shape.first_output)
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
        name, j, _ = entry.cell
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
        hidden = name not in ("w", "held") and j is not None and j < problem.shape.first_output
        twin = next((own for own in listed if own.name == name and own.hidden != hidden), None)
        if twin and twin.formula == formula:
            continue
        if twin and hidden:
            label = words("formula.hidden", name=label)
        listed.append(
            Rule(
                name, hidden, label, formula, "" if always else conditions[last], entry.term, moving
            )
        )
    return listed


def formula_of(formulas: Formulas, name: str, neuron: int) -> str:
    own = [rule for rule in rules(formulas) if rule.name == name]
    hidden = neuron < formulas.problem.shape.first_output
    return next((rule for rule in own if rule.hidden == hidden), own[0]).formula


def method_rows(formulas: Formulas, room: Room | None = None) -> list[Line]:
    out, write, lines = Equations(formulas, room or Room()), Expressions(formulas), []
    out.margin = max(out.margin, *(len(rule.label) for rule in rules(formulas)))
    moving = not formulas.problem.learner.presenting
    for rule in rules(formulas):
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
