"""Thin: read the interaction, pick the ruleset, call a service, reply. Each module loads."""
