"""What a fight leaves in the channel, and the taps that a turn takes."""
