"""Questions that depend on each other, or repeat."""
