"""Practice: the student works each step before it is shown."""
