"""The Chronicle: the world's history, in words and with no dice."""
