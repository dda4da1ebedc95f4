"""A table as a pandas frame that can be plotted and averaged."""

from fractions import Fraction
from typing import Any

from perceptron_tui.engine.faults import Fault
from perceptron_tui.render.tables.listing import Listing


def as_frame(listing: Listing) -> Any:
    """Fractions become doubles, which are the only ones that pandas takes for numbers."""
    try:
        import pandas
    except ImportError:
        raise Fault("no_pandas") from None
    rows = [
        {key: float(cell) if isinstance(cell, Fraction) else cell for key, cell in row.items()}
        for row in listing.mappings()
    ]
    return pandas.DataFrame(rows, columns=list(listing.columns()))
