"""The tables of the AI teammate."""
