"""The pure rules: no Discord, database, clock or global randomness."""
