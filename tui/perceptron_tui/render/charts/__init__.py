"""The views of the chart pane, drawn as lines of text."""
