"""The square grid, and moving on it."""
