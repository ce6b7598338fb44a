"""The dashboard as the GM reads it."""

import re


def as_shown(text):
    """Without the comments of dots around each box."""
    return re.sub(r"(?m)^%%[⠀-⣿]+%%\r?\n| %%[⠀-⣿]+%%", "", text)


def line_with(vault, words):
    return next(line for line in vault.read("Fate.md").splitlines() if words in as_shown(line))


def ticked(text):
    return re.findall(r"(?m)^- \[[^ ]\] (.*)", as_shown(text))
