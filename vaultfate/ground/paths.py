"""Notes' paths and names. A path is from the vault's root, with / on every system."""

import re
import unicodedata
from collections.abc import Callable
from itertools import count

_NOT_IN_FILE_NAMES = r'[#|^:\[\]\\/*"<>?\x00-\x1f\x7f]|%(?=%)'
# Windows takes these for devices, whatever spaces or extension follow.
_WINDOWS_DEVICES = r"(?i)^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³])(?= *\.|$)"
_MAX_NAME_BYTES = 120


def name_of(path: str) -> str:
    return path.rpartition("/")[2][: -len(".md")]


def folder_of(path: str) -> str:
    """With its closing slash; empty at the top of the vault."""
    return path[: path.rfind("/") + 1]


def fold_name(name: str) -> str:
    """Windows and macOS take two names for the same file if these match."""
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", name).casefold()


def file_name(title: str) -> str:
    """The nearest name that Obsidian and every system accept. Empty if nothing is left."""
    name = " ".join(re.sub(_NOT_IN_FILE_NAMES, " ", unicodedata.normalize("NFC", title)).split())
    name = name.encode()[:_MAX_NAME_BYTES].decode(errors="ignore").strip(". ")
    return re.sub(_WINDOWS_DEVICES, r"\1_", name)


def free_name(wanted: str, is_taken: Callable[[str], bool]) -> str:
    names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(name for name in names if not is_taken(name))
