"""The largest input that is accepted. docs/scenarios.md lists these."""

SCENARIO_BYTES = 4 * 2**20
DATA_BYTES = 64 * 2**20
TEXT_DATA_BYTES = 256 * 2**20
"""Of a data file that is not a workbook."""
UNPACKED_BYTES = 256 * 2**20
YAML_VALUES = 600_000
"""Counted with every alias expanded."""
NESTING = 8
DIGITS = 50
MAGNITUDE = 10**30
PATTERNS = 500_000
INPUTS = 1024
CELLS = 6_000_000
REPEATING_CELLS = 56_000_000
DIFFERENT_CELLS = 60_000
"""A text file may have that many cells, as all of MNIST has, if at most this many are different."""
TEXT = 5000
NAME = 200
EPOCHS = 10**7
STUDENTS = 5000
ZIP_FILES = 20_000
ZIP_BYTES = 2 * 2**30
"""Unpacked."""
ZIPPED_TABLE_BYTES = 8 * 2**20
ZIP_RATIO = 200
"""How many times its packed size a file of over 1 MB may be."""
