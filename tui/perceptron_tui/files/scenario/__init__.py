"""Scenario files: finding, reading, editing and writing them."""
