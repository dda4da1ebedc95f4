"""Training, with no input, output or wording.

Read `learners/perceptron.py` first, then `learner.py` and `loop.py`.
"""
