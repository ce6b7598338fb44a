from vaultfate.core.tables.anchors import own_anchor as own_anchor
