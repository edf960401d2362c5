"""What goes to the channel, and into the story."""
