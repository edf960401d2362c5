"""One transaction per command. Nothing here knows Discord, a cog or a widget."""
