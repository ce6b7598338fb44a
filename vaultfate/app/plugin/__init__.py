"""The engine's side of the Obsidian plugin. It is private, and ships inside the plugin."""
