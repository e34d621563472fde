"""The language model, and the pages that it is given to read."""
