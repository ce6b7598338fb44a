"""Wording that one run writes into notes and a later run looks for. It must never change."""

FORMAT = 3

LOG = "Fate log"
TRIGGERS = "Fate triggers"
NEWS = "Word on the street"
WHAT_IT_WAS = "What it was"
WHAT_HAPPENED = "What happened"
TWIST = "**Twist of Fate**"
END_OF_DESCRIPTION = "<!-- write the new description above this line -->"
NEW_DESCRIPTION = "New description"
PREMISE = "**Premise:** "

WAYS_TO_SETTLE = {
    "rewrite": "Rewrite the thread",
    "fade": "Let it fade",
    "handled": "The party dealt with it",
    "done": "Put this stub away",
}
"""How each box in a stub begins."""

PLACEHOLDERS = {
    "twist": (
        "title link date cause twist status suggested_status deadline description "
        "was rolls links cast triggers spark questions new_description boxes"
    ),
    "win": "title link date winner loser rolls links cast triggers spark questions boxes",
    "rule": "title link date cause rolls links cast triggers spark questions boxes",
    "job": "title link date job tier premise questions",
}
"""For each kind of stub, what the GM's own template may use."""

SECRET = {"publish": False, "draft": True}
"""Obsidian Publish honours the first, and Quartz the second."""
