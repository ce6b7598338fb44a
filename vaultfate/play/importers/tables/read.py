from vaultfate.core.tables.read import read_random_table as read_random_table
