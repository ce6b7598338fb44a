"""What a GM can do. Each writing action is: lock, read, play, commit."""
