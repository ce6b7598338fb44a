"""A folder for each kind of note, with its reading, writing and view."""
