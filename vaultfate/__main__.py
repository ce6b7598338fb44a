from vaultfate.app.terminal import main

main(prog_name="vaultfate")
