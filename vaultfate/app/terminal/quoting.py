"""A command that the GM can paste into a shell."""

import os
import re
import shlex
from collections.abc import Callable, Sequence


def command_line(
    arguments: Sequence[str], *, program: str = "vaultfate", windows: bool = os.name == "nt"
) -> str:
    """Double quotes suit every shell, until they can't."""

    def line(quote: Callable[[str], str]) -> str:
        words = (word if re.fullmatch(r"[\w./=-]+", word) else quote(word) for word in arguments)
        return " ".join([program, *words])

    if not windows:
        return line(_for_posix)
    cmd, powershell = line(_for_cmd), line(_for_powershell)
    # Nothing tells us for sure which of the two we were run from.
    return cmd if cmd == powershell else f"cmd: {cmd}    PowerShell: {powershell}"


def _for_posix(word: str) -> str:
    return shlex.quote(word) if re.search(r'["$`!\\]', word) else f'"{word}"'


def _for_cmd(word: str) -> str:
    """cmd has no single quotes, and expands %NAME% even inside double ones, but not %"NAME"%."""
    parts = word.split("%") if word.count("%") > 1 else [word]
    return "%".join(_in_double_quotes(part) for part in parts)


def _for_powershell(word: str) -> str:
    """It takes curly quotes for straight ones."""
    if re.search('["“”„$`]', word):
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    return _in_double_quotes(word)


def _in_double_quotes(word: str) -> str:
    """Windows takes a backslash for an escape only before a quote."""
    return '"' + re.sub(r'(?<!\\)(\\*)("|\Z)', r"\1\1\2\2", word) + '"'
