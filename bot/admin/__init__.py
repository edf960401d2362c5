"""What the host does from a shell: checks, backups, restores and moves."""
