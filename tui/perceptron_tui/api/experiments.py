"""Many runs of one scenario, as Python sees them."""

from typing import Any

from perceptron_tui.api.errors import in_words, words
from perceptron_tui.api.frames import as_frame
from perceptron_tui.course.compare.experiment import Comparison
from perceptron_tui.course.compare.report import comparison_blocks, export_comparison
from perceptron_tui.course.compare.tables import comparison_listing
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.formats import TABLES
from perceptron_tui.render.blocks import as_html


class Experiment:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison

    @in_words()
    def table(self, format: str = "table", name: str | None = None) -> str:
        """What `perceptron compare --format --table` writes."""
        if format not in TABLES:
            raise Fault("wants_choice", "format", text=format, choices=TABLES)
        return "".join(export_comparison(self._comparison, words(format), format, name))

    @in_words()
    def rows(self, name: str) -> list[dict[str, Any]]:
        """One of its tables, by the columns of its CSV file."""
        return list(comparison_listing(self._comparison, words("csv"), name).mappings())

    @in_words()
    def frame(self, name: str = "summary") -> Any:
        """The same as a pandas frame, with doubles for fractions."""
        return as_frame(comparison_listing(self._comparison, words(), name))

    def _repr_html_(self) -> str:
        return "".join(as_html(comparison_blocks(self._comparison, words())))

    def __repr__(self) -> str:
        return self.table().rstrip()
