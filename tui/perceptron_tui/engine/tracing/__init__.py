"""A step's working, found by running the learner on numbers that remember how they were made."""
