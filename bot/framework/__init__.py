"""What every cog is built on: requests, routing, panels and autocomplete."""
