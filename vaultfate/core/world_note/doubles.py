from vaultfate.core.doubles import warn_of_doubles as warn_of_doubles
