"""Experiments over several settings and seeds, and their results."""
