"""Reading what the GM already has: lists, tables, write-ups and calendars."""
