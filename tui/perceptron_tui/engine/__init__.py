"""Training, with no input, output or wording.

Read `rules/perceptron.py` first, then `rules/learner.py` and `training/loop.py`.
"""
