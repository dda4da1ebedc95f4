"""The course: chapters of tasks that the engine checks, and the reasons that screens give."""
