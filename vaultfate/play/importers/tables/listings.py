from vaultfate.core.tables.listings import listings as listings
