"""The tables of the bias drills."""
