"""The text that a new world starts with."""

import json

WORLD = """\
This note is your world's clock, and it is yours: write what you like above or below the \
dashboard. The boxes work with the plugin, or while *vaultfate watch* is running.

To start a thread, make a note in the Threads folder with a *status* property (Great, Good, \
Neutral, Stable, Bad or Dire), and a *deadline* if it has one.

For a box that moves any span, give this note an *advance_by* property, such as "5 days". To say \
what the party did, add a heading here called *Fate triggers*, write a box under it such as \
`If they bribe the gaoler: [[A thread]] success`, and tick it."""


def bases_view(home: str, threads_folder: str) -> str:
    """A Bases file is YAML, whose filters are expressions with strings of their own."""

    def in_folder(folder: str) -> str:
        return f"file.inFolder({json.dumps(folder.rstrip('/'), ensure_ascii=False)})"

    marked = 'fate == "thread"' + f" && {in_folder(home)}" * bool(home)
    unmarked = (
        f'{in_folder(threads_folder)} && file.hasProperty("status") && !file.hasProperty("fate")'
    )
    either = "".join(f"    - {json.dumps(f, ensure_ascii=False)}\n" for f in (marked, unmarked))
    columns = ("status", "successes", "failures", "deadline", "last_check", "fate_state")
    order = "".join(f"      - note.{column}\n" for column in columns)
    return (
        f"filters:\n  or:\n{either}"
        f"views:\n  - type: table\n    name: Threads\n    order:\n      - file.name\n{order}"
    )
