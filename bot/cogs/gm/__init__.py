"""Setting up and running a fight."""
