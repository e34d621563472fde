"""The course: fourteen lessons, whose exercises get new figures at every try."""
