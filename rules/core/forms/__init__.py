"""Asking people for answers, and finding what they meant."""
