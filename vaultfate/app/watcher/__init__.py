"""File events in, actions out."""
