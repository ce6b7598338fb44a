"""Where the engine's advice names a command or a flag, the plugin's way to do the same."""

import re

_INSTEAD = {
    r"If it is meant, run `vaultfate advance .*--corrected`": "Choose a button in the panel",
    r"Give --deadline (.*) with --fade or --handled": r"Give it \1",
    r"Give --starts to `vaultfate new clock`": "Give a start to its clock",
    r"run `vaultfate --world NAME init` with": "start a world with",
    r"Settle it with `vaultfate twist`": "Settle it from the panel",
    r" `vaultfate twist` lists those that do\.": "",
    r"Give it a clock with `vaultfate new clock`": "Add a clock that plays it",
    r"use `vaultfate new`": 'use "Make this note a thread"',
    r"`vaultfate undo`": "undo",
    r": see `init --calendar`| with --today": "",
    r"give the value as a flag": "give the value here",
    r"give its name to `vaultfate new`": 'open it and choose "Put this note in play"',
    r", a note that you already had,( as the [\w ]+\. It has gained [\w ]+\.) For a new.*": r"\1",
    r"give its whole name": 'use "Put this note in play"',
    r"^--from ": "",
    r"^--to ": "The date ",
    r"^--today ": "Today ",
    r"^--starts ": "The start ",
    r"^--(deadline|status|tier) ": r"The \1 ",
}


def without_a_terminal(message: str) -> str:
    for pattern, words in _INSTEAD.items():
        message = re.sub(pattern, words, message)
    return message
