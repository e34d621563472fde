"""Finding the bank's truths that are probably wrong."""
