"""A terminal simulator that teaches the perceptron."""
