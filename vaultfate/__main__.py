from vaultfate.cli import main

main(prog_name="vaultfate")
