"""The fourth level: the pieces, the story that is told of them, and the GM's own material."""
