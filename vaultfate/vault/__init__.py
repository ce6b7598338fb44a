"""The second level: a vault as notes, on a disk or in memory."""
