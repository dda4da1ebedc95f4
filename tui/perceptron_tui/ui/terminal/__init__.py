"""Real terminals and slow links."""
