"""Explanations that go with the training screen."""
