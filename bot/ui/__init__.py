"""Neutral events, calls and forms as Discord messages."""
