"""Steps and results as working, tables, charts and documents."""
