"""Posting a space's questions, crowds and outcomes to the operator's site."""
