"""What is asked when a file has readings that are about as likely, with the options for each."""

from dataclasses import replace
from pathlib import Path

from perceptron_tui.engine.faults import Choice, Fault
from perceptron_tui.files.datasets.profiles import truth_table_inputs
from perceptron_tui.files.datasets.roles import ColumnRoles, Roles
from perceptron_tui.files.datasets.spec import DataSpec
from perceptron_tui.files.datasets.targets import Columns

ANOTHER_FILE = Path("FILE")
"""Stands in a choice for the file of targets, which the user has to name."""


def question(spec: DataSpec, columns: ColumnRoles, roles: Roles) -> Fault | None:
    """What the user must be asked before the file can be read, if anything."""
    table = columns.table

    def choice(code: str, other: DataSpec, **facts: object) -> Choice:
        return Choice(code, facts, spec.options_for(other), other)

    def as_target(target: Columns) -> Choice:
        other = replace(spec, target=tuple(str(table.numbers[column]) for column in target))
        titles = [table.title(column) for column in target]
        if len(target) > 1:
            return choice("targets", other, columns=titles)
        values = list(columns.profiles[target[0]].tally)
        code = "few_values" if len(values) <= 4 else "many_values"
        shown = [value[:12] for value in values[:4]]
        return choice(code, other, column=titles[0], values=shown, count=len(values))

    if roles.serial is not None:
        number = str(table.numbers[roles.serial])
        fault = Fault("serial_or_input", title=table.title(roles.serial))
        fault.choices = [
            choice("serial", replace(spec, ignore=(*spec.ignore, number))),
            choice("measurement", replace(spec, keep=(*spec.keep, number))),
        ]
        return fault
    sideways = _lies_sideways(spec, columns)
    if not (roles.offered or sideways):
        return None
    fault = Fault("which_target")
    fault.choices = [choice("sideways", replace(spec, transpose=True))] if sideways else []
    fault.choices += map(as_target, roles.offered or [(len(table.columns) - 1,)])
    fault.choices += [
        choice("no_target", replace(spec, target=("none",))),
        choice("other_file", replace(spec, target_file=ANOTHER_FILE)),
    ]
    return fault


def _lies_sideways(spec: DataSpec, columns: ColumnRoles) -> bool:
    """Is it a truth table when turned, or wider than long and all of one class?"""
    table = columns.table
    if spec.target or spec.transpose is not None or table.transposed or table.outputs is not None:
        return False
    if table.header or not 2 <= len(table.lines) < min(12, len(table.columns)):
        return False
    rows = list(zip(*table.columns, strict=True))
    is_small = len(table.columns) <= 32
    alike = is_small and len(columns.profiles[-1].tally) == 1
    return all(table.numeric) and (alike or truth_table_inputs(rows) > 0)
