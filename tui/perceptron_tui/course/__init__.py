"""Coursework: experiments, practice, exercises and marking."""
