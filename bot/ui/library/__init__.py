"""Private replies about characters, prep and files, and their editors."""
