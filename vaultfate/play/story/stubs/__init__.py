"""Stubs: the notes that wait for the GM's imagination."""
