"""The least that a Textual app can be: one Static and one key."""

from textual.app import App
from textual.widgets import Static


class Bare(App):
    BINDINGS = (("space", "step"),)
    count = 0

    def compose(self):
        yield Static("Step 0 quit")

    def action_step(self):
        self.count += 1
        self.query_one(Static).update(f"Step {self.count} quit")


Bare().run()
