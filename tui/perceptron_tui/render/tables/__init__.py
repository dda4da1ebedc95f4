"""The tables that can be asked for by name, each written once for every format."""
