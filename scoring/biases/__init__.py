"""Bias profiles: the signed pull, KahneBench's six metrics, and what they say together."""
