"""What takes a few questions in a row: saving, exporting, changing a setting."""
