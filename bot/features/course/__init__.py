"""The course: /learn."""
