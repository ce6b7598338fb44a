"""The questions that a stub may ask, by what they ask for.

Each table maps an opening, which recalls something established, to the questions that may follow
it. A question is asked only if all of its {fields} can be filled: see `fields.py`.

A good one is short, leaves the details open, and can be answered in a sentence. It has no "he" or
"she", and a verb after a name takes {s}, {is}, {has} or {does}, since a faction may be plural.
"""

from collections.abc import Mapping
from typing import TypeAlias

Table: TypeAlias = Mapping[str, tuple[str, ...]]

PLAIN = ""
TORN = "{who} want{s} {wants}, and {has} a secret: {secret}."
WANTS = "{who} want{s} {wants}."
FEARS = "{who} fear{s} {fears}."
SECRET = "{who} {has} a secret: {secret}."
LATELY = "The latest on {who}: {lately}."
ABOUT = "Of {who}, your notes say: {about}."
UNEXPLAINED = "Your notes don't say {unexplained}."
