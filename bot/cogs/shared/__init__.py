"""Steps that several cogs have in common."""
