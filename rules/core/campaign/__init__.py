"""A character from one fight to the next: merging its copies, and telling what has changed."""
