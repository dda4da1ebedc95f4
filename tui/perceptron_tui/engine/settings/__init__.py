"""A scenario's keys, and the checks that files and Python share."""
