"""A folder for each mechanic."""
