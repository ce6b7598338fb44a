"""Markdown notes as text: reading their parts, and editing them by span."""
