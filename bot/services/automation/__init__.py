"""Plans, standing orders and tactics, as their authors read and change them."""
