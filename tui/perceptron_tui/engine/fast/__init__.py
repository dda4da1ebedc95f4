"""Quicker ways to take the same steps. `speed.py` is the only door, and this folder can be deleted.

A rule's step is traced once (`recording.py`) and spelt as plain loops (`loops.py`), on whole
numbers if the run is exact (`units.py`). Python runs those loops, or Numba compiles them
(`spelt.py`). `choosing.py` says which.
"""
