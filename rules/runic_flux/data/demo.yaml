# Turns for `riposte demo --auto` to show, in order. Each goes to the first hero who can take it.
- {action: combo}
- {action: support}
