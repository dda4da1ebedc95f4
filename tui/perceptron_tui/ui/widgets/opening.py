"""What a lesson's first screen says of the task: the patterns, and what is wanted of each."""

from perceptron_tui.render.blocks import Table, as_lines
from perceptron_tui.render.lines import Line, width_of, wrap
from perceptron_tui.render.working.formulas import Formulas

_MOST_INPUTS = 4
_OTHER_ROWS = 7
"""Two headings, the table's header, a blank row, and three rows of weights."""


def _pattern_table(formulas: Formulas) -> Table:
    problem = formulas.problem
    sample = problem.training
    digits = formulas.digits
    has_targets = problem.coding.kind != "none"
    rows = []
    for index in range(len(sample)):
        cells = [digits.full(value) for value in sample.x(index)[1:]]
        if problem.coding.kind == "several":
            cells.append(formulas.class_name(sample.classes[index]))
        elif has_targets:
            cells.append(", ".join(map(digits.full, sample.targets[index])))
        rows.append(cells)
    if not has_targets:
        return Table(formulas.names, rows)
    header = [*formulas.names, formulas.words.term("target")]
    return Table(header, rows, groups=[len(formulas.names)])


def task_lines(formulas: Formulas, width: int, rows: int) -> list[Line]:
    """The patterns, if they leave some of the `rows` for the weights; or else how many."""
    problem = formulas.problem
    words = formulas.words
    count = len(problem.training)
    if len(formulas.names) <= _MOST_INPUTS and count + _OTHER_ROWS <= rows:
        table = list(as_lines([_pattern_table(formulas)], width, words.signs("│")))
        if max(map(width_of, table)) <= width:
            key = "training.given" if problem.coding.kind == "none" else "training.wanted"
            return [[(words(key), "head")], *table]
    size = f"{words.count('patterns', count)}, {words.count('inputs', len(formulas.names))}"
    return [[(words("training.given"), "head")], *wrap(size, width)]
