"""Neutral events, prompts and forms as Discord messages."""
