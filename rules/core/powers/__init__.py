"""A table's own spells, poisons and special moves, in terms that no game owns."""
