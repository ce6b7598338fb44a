"""The command line. Commands import what they need as they run, which keeps --help quick."""

from vaultfate.cli import briefing, looking, making, playing
from vaultfate.cli.group import main

for _command in (*making.COMMANDS, *playing.COMMANDS, *briefing.COMMANDS, *looking.COMMANDS):
    main.add_command(_command)

__all__ = ["main"]
