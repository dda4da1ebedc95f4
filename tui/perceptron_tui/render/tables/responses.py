"""What some weights make of each pattern, as a few lines for the screen."""

from collections.abc import Callable, Sequence

from perceptron_tui.engine.analysis.scoring import Frozen, Score
from perceptron_tui.render.blocks import Table, as_lines
from perceptron_tui.render.lines import Line, width_of
from perceptron_tui.render.working.formulas import Formulas

Namer = Callable[[str], str]
"""Gives the heading for `net`, `output` or `target`."""


def _table(
    formulas: Formulas, score: Score, shown: Sequence[int], with_inputs: bool, name: Namer
) -> Table:
    """Each pattern is given by its inputs or by its number."""
    problem = formulas.problem
    digits = formulas.digits
    shape = problem.shape
    sample = problem.training
    frozen = Frozen(problem, sample, score.weights)
    wrong = set(score.wrong)
    # A few hidden neurons' outputs are shown too, if they are as short as 0 and 1.
    hidden = shape.first_output if shape.first_output <= 4 and not problem.rule.smooth else 0
    by_class = shape.outputs > 1 and problem.coding.graded
    terms = ["output", "target"] if by_class else ["net", "output", "target"]
    if problem.coding.kind == "none":
        terms = terms[:2]

    def row(index: int) -> list[str]:
        nets, outputs, chosen = frozen.respond(index)
        if with_inputs:
            cells = [digits(value) for value in sample.x(index)[1:]]
        else:
            cells = [str(sample.numbers[index])]
        cells += [digits(output) for output in outputs[:hidden]]
        if by_class:
            answer = [formulas.class_name(k)[:12] for k in (chosen, sample.classes[index])]
        else:
            answer = [digits(nets[-1]), digits(outputs[-1]), digits(sample.targets[index][0])]
        return [*cells, *answer[: len(terms)], "!" if index in wrong else ""]

    header = [input_name[:6] for input_name in formulas.names] if with_inputs else ["#"]
    header += [*shape.neurons[:hidden], *map(name, terms), ""]
    return Table(header, map(row, shown))


def response_lines(
    formulas: Formulas, score: Score, width: int, rows: int, name: Namer
) -> list[Line]:
    """Every pattern if there are rows enough, and otherwise the wrong ones first."""
    problem = formulas.problem
    count = len(problem.training)
    shown: Sequence[int] = range(count)
    if count > rows:
        shown = list(score.wrong[:rows]) or range(rows)
    table: list[Line] = []
    if len(problem.names) <= 3:
        table = list(as_lines([_table(formulas, score, shown, True, name)], width))
    if not table or max(map(width_of, table)) >= width:
        table = list(as_lines([_table(formulas, score, shown, False, name)], width))
    return [[(text, "bad" if text.endswith("!") else role)] for ((text, role),) in table]
