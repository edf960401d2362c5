"""Replies about a fight or a server, which only one person sees."""
