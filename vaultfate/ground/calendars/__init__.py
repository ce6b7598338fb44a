"""Dates, spans and deadlines, in any calendar."""
