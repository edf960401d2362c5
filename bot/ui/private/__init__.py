"""Replies that only one person sees."""
