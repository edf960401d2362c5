"""Sheets and encounters outside a fight: reading, writing and saving them."""
