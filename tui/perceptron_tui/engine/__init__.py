"""Training, with no input, output or wording. Start reading at `rules`."""
