"""The `mhquiz` command, and the one place that wires the program together."""
