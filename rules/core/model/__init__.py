"""What a fight is made of, as it is stored."""
