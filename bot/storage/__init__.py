"""Tables, and the connections to them."""
