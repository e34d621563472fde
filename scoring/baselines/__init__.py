"""Simple models of a series, as a mark for people to beat. All are seeded."""
