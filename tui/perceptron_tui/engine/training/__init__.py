"""The training loop, and the ways of taking its steps. Start with `loop.py`."""
