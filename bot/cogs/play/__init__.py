"""What anyone in a fight uses."""
