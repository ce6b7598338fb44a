"""The dashboard as data, then as Markdown, and its boxes."""
