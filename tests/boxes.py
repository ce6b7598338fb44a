"""The dashboard as the GM reads it."""

import re


def line_with(vault, words):
    return next(line for line in vault.read("Fate.md").splitlines() if words in line)


def ticked(text):
    return re.findall(r"(?m)^- \[[^ ]\] (.*)", text)
