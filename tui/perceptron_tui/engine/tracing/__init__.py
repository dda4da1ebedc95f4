"""One step of a rule, taken on arrays that remember how they were made.

`arrays.py` has those arrays, and `tape.py` runs a rule on them. `watcher.py` reads the step's
working from that, as `terms.py`; and `fast/` spells it as loops.
"""
