"""The text that new notes start with."""

import json
import re
from importlib import resources

from vaultfate.ground.dice.expressions import DiceError, parse_expression
from vaultfate.ground.markdown.escaping import cell
from vaultfate.ground.markdown.note import Note

WORLD = """\
This note is your world's clock, and it is yours: write what you like above or below the \
dashboard. The boxes work with the plugin, or while *vaultfate watch* is running.

To start a thread, make a note in the Threads folder with a *status* property (Great, Good, \
Neutral, Stable, Bad or Dire), and a *deadline* if it has one.

For a box that moves any span, give this note an *advance_by* property, such as "5 days". To say \
what the party did, add a heading here called *Fate triggers*, write a box under it such as \
`If they bribe the gaoler: [[A thread]] success`, and tick it."""

JOB_BOARD = """\
Each week every row rolls its die, and a 1 posts a new job. A blank tier is rolled.

| Job | Die | Tier |
| --- | --- | --- |
| Job | d6 |  |"""

RECIPES = {
    "faction-clock": "Faction clock",
    "front": "Front",
    "bastion": "Bastion turn",
    "travel": "Travel events",
}
"""By the name that `new rule --from` takes, the name that its note gets."""


def rule_table(roll: str, table: str = "") -> str:
    """Something stirs, or the linked table is rolled, on about the top third of the dice."""
    try:
        dice = parse_expression(re.sub(r"!+\d*", "", roll))  # its explosions are too rare to count
        totals = dice.totals({}) if not dice.names else range(1, 7)
    except DiceError:
        totals = range(1, 7)  # reading the note back will say what is wrong
    high = totals[len(totals) * 2 // 3]
    when = f"{high - 1} or less | nothing |\n| {high} or more" if len(totals) > 1 else "any"
    do = f"roll {cell(table)}" if table else "say Something stirs"
    return f"| When | Do |\n| --- | --- |\n| {when} | {do} |"


def recipe(name: str) -> Note:
    file = resources.files("vaultfate.app.commands") / "recipes" / f"{name}.md"
    return Note(f"{name}.md", file.read_text(encoding="utf-8"))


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
