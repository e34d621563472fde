"""The tables of the model's bias audit."""
