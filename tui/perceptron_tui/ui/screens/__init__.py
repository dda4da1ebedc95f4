"""A module for each full screen."""
