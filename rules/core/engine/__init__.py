"""Applying a command, and running the fight on until it needs a person."""
