"""What the games' combat has in common: attacks, harm, effects, targets and gear."""
