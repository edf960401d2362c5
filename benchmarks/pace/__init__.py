"""How long a round takes a table that looks in three times a day, with and without aids."""
