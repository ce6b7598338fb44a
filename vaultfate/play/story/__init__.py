"""What the GM reads: the cast, stubs, the Chronicle and the brief."""
