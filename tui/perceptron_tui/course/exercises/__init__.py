"""A different exercise for each student, and its sheets."""
