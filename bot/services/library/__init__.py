"""Characters and prep, and taking them into and out of fights."""
