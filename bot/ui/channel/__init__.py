"""What everyone in the channel sees."""
