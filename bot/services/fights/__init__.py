"""Loading, changing and recording a fight."""
