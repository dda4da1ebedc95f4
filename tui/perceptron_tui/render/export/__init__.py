"""A run as a file to hand in or hand out."""
