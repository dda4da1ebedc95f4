"""The Python interface: `train`, `load`, and the runs that they return."""
