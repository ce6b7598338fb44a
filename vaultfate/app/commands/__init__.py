"""What a GM can do: a file for each command, named as they type it."""
