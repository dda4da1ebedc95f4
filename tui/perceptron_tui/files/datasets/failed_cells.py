"""Cells to which a spreadsheet gave no value."""

import re

from perceptron_tui.engine.faults import Fault

FAILED = re.compile("#[¡¿]?[A-Z/0]+[!?]|#N/[AD]|#GETTING_DATA")
UNCOMPUTED = "#UNCOMPUTED!"
"""Stands for a formula that has no value, as programs other than spreadsheets write them."""


def failure(cell: str, line: int, column: str) -> Fault:
    fault = Fault("uncomputed" if cell == UNCOMPUTED else "failed_cell", text=cell, column=column)
    fault.line = line
    return fault
