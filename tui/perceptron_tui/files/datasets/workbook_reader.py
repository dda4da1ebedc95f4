"""The process that `workbook.py` starts. If it fails in any way, the workbook is unreadable."""

import io
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.workbook_parts import prepared

MEMORY_BYTES = 2**31
"""About twice what the largest sheet within the limits takes."""


def _cell(value: object) -> str:
    # Spreadsheets hold doubles but show 15 digits, and what they show is what was meant.
    if isinstance(value, float):
        return f"{value:.15g}"
    return value.value if isinstance(value, CellError) else str(value).replace("\0", "").strip()


def _chosen_sheets(book: CalamineWorkbook, wanted: str | None) -> list[str]:
    """The sheet that is wanted, by name or number, or else all the visible ones."""
    chosen = []
    for number, sheet in enumerate(book.sheets_metadata, 1):
        if wanted is None:
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
                chosen.append(sheet.name)
        elif wanted.casefold() in (sheet.name.casefold(), str(number)):
            chosen.append(sheet.name)
    if not chosen and wanted is None:
        raise Fault("hidden_sheets", sheets=book.sheet_names)
    if not chosen:
        raise Fault("no_such_sheet", sheet=wanted, sheets=book.sheet_names)
    return chosen


def _sheets(data: bytes, wanted: str | None, most_rows: int | None) -> Iterator[object]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(prepared(data, most_rows)))
    names = book.sheet_names
    too_large = Fault("sheet_size", rows=limits.PATTERNS, cells=limits.CELLS)
    for name in _chosen_sheets(book, wanted):
        try:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        except CalamineError as error:
            raise too_large if "Cell limit" in str(error) else error from None
        height, width = (last + 1 for last in sheet.end or (0, 0))
        height = min(height, most_rows or height)
        # The margins count, since they are loaded too. The table's own size is checked later.
        if height * width > 2 * limits.CELLS:
            raise too_large
        values: Sequence[Sequence[object]] = sheet.to_python(
            skip_empty_area=False, nrows=most_rows, preserve_errors=True
        )
        # One string for each row takes a fraction of the memory, and of the time to send.
        rows = [
            (n, "\0".join(map(_cell, row)))
            for n, row in enumerate(values, 1)
            if row.count("") < len(row)
        ]
        del sheet, values
        yield name, tuple(other for other in names if other != name), rows


def _answer(answer: object) -> None:
    pickle.dump(answer, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    try:
        for sheet in _sheets(*pickle.load(sys.stdin.buffer)):
            _answer(sheet)
        _answer(None)
    except Fault as fault:
        _answer({"code": fault.code, "facts": fault.facts})


if __name__ == "__main__":
    import gc

    gc.disable()  # It would go through every row again and again, and find nothing.
    main()
