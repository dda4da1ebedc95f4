"""Steps and results as words, tables, charts and documents."""
