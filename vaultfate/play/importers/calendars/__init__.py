"""Calendar notes, and the calendars of Obsidian's plugins."""
