"""Answers that people have agreed to in advance: orders, plans and tactics."""
