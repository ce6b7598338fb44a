"""Wording that one run writes into notes and a later run looks for. It must never change."""

FORMAT = 3

LOG = "Fate log"
TRIGGERS = "Fate triggers"
NEWS = "Word on the street"
TWIST = "**Twist of Fate**"
PREMISE = "**Premise:** "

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
