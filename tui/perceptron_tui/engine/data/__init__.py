"""Patterns, the samples made of them, and how targets become classes."""
