"""What a command costs, and how that holds up with many fights and long ones."""
