"""Steps as they are written: the journal, and the store that undo reads."""
