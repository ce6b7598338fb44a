"""What Obsidian's own settings say about a vault's files."""

import json
import re
from collections.abc import Callable
from typing import Any, TypeAlias

from vaultfate.notes.problems import Problem, Unreadable

APP = ".obsidian/app.json"
TEMPLATE_FOLDERS = {
    ".obsidian/templates.json": "folder",
    ".obsidian/plugins/templater-obsidian/data.json": "templates_folder",
}
CALENDARIUM = ".obsidian/plugins/calendarium/data.json"
_MAX_SETTINGS_BYTES = 64 * 2**20
ReadFile: TypeAlias = Callable[[str, int], bytes | None]
"""A Source's `read`."""


def read_settings(read: ReadFile, path: str) -> dict[str, Any]:
    """Empty if the file isn't there."""
    try:
        if (content := read(path, _MAX_SETTINGS_BYTES)) is None:
            raise Unreadable(path, 1, "it is past the limit of 64 MB.")
        settings = json.loads(content)
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, RecursionError) as error:
        cause = getattr(error, "msg", None) or getattr(error, "strerror", "it is not JSON text")
        message = f"these settings can't be read ({cause}). Open Obsidian to save them again."
        raise Unreadable(path, getattr(error, "lineno", 1), message) from None
    if not isinstance(settings, dict):
        raise Unreadable(path, 1, "these are not Obsidian's settings. Open it to save them again.")
    return settings


class Exclusions:
    """Template folders and Obsidian's excluded files: notes that are never ours."""

    def __init__(self, read: ReadFile) -> None:
        self.problems: list[Problem] = []
        filters = self._setting(read, APP, "userIgnoreFilters")
        filters = [str(typed) for typed in filters if typed] if isinstance(filters, list) else []
        patterns = [typed for typed in filters if re.fullmatch("/.+/", typed)]
        folders = (self._setting(read, path, key) for path, key in TEMPLATE_FOLDERS.items())
        prefixes = [f"{folder.strip('/')}/" for folder in folders if isinstance(folder, str)]
        prefixes += [typed for typed in filters if typed not in patterns]
        self._prefixes = tuple(prefix.lower() for prefix in prefixes)
        self._patterns = [found for typed in patterns if (found := self._compile(typed))]

    def __contains__(self, path: str) -> bool:
        if path.lower().startswith(self._prefixes):
            return True
        return bool(self._patterns) and any(pattern.search(path) for pattern in self._patterns)

    def others(self, folder: str, paths: list[str]) -> list[str]:
        """Those of one folder's notes that are not excluded."""
        lowered = folder.lower()
        in_reach = (p.startswith(lowered) or lowered.startswith(p) for p in self._prefixes)
        return [p for p in paths if p not in self] if self._patterns or any(in_reach) else paths

    def _setting(self, read: ReadFile, path: str, key: str) -> object:
        try:
            return read_settings(read, path).get(key)
        except Unreadable as error:
            self.problems.append(error.problem._replace(blocking=False))
            return None

    def _compile(self, typed: str) -> re.Pattern[str] | None:
        try:
            return re.compile(typed[1:-1], re.IGNORECASE)
        except re.error as error:
            message = f"the excluded-files pattern {typed} can't be used here ({error.msg})."
            self.problems.append(Problem(APP, 1, message, blocking=False))
            return None
