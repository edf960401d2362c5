"""The rules that actions draw on, one to a file."""
