"""The learning rules, as mathematics on vectors and matrices. Start with `perceptron.py`.

Each rule's keys and defaults are in `settings/records/`, and `training/loop.py` calls it.
"""
