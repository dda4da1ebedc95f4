"""A step's working, set out as equations and as a row of the table."""
