"""Scenario files, data files and saved state."""
