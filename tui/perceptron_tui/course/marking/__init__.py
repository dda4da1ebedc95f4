"""Marking a table that was worked by hand, and a whole class's."""
