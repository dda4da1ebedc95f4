"""Data files, from bytes to patterns: `grid`, `table`, `roles`, `columns`, then `reading`."""
