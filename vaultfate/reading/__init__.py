"""Notes in, a World or a list of problems out."""
