"""The command line. Commands import what they need as they run, which keeps --help quick."""

from vaultfate.app.terminal.group import main
from vaultfate.app.terminal.looking import check, forecast, status
from vaultfate.app.terminal.making import brief, demo, import_, init
from vaultfate.app.terminal.new_piece import new
from vaultfate.app.terminal.playing import act, advance, close, news, take, twist, undo, watch

# In the order of --help.
for _command in (
    *(demo, init, new, import_),
    *(advance, act, twist, close, take, news, undo, watch),
    *(brief, status, forecast, check),
):
    main.add_command(_command)

__all__ = ["main"]
