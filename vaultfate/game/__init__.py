"""The rules of the game. Nothing here knows of files or Markdown."""
