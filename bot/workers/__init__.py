"""The cogs that no command drives: delivery to the channel, and timers."""
