"""Exporting and deleting people's and servers' data."""
