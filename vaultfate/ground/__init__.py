"""The first level: dates, dice and Markdown. Nothing here knows the game."""
