"""What can be declared, and the steps that resolve it."""
