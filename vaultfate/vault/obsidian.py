"""What the settings of Obsidian and of a Quartz site say about a vault's files."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase
from typing import Any, NamedTuple, TypeAlias

from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import Problem, Unreadable

USUAL_FOLDER = ".obsidian"
# These lie in a settings folder.
APP = "app.json"
TEMPLATE_FOLDERS = {
    "templates.json": "folder",
    "plugins/templater-obsidian/data.json": "templates_folder",
}
CALENDARIUM = "plugins/calendarium/data.json"
FANTASY_CALENDAR = "plugins/fantasy-calendar/data.json"
PUBLISH, QUARTZ_SYNCER, TYPES = "publish.json", "plugins/quartz-syncer/data.json", "types.json"
_READ_BY_US = (APP, CALENDARIUM, FANTASY_CALENDAR, PUBLISH, QUARTZ_SYNCER, TYPES, *TEMPLATE_FOLDERS)
_MAX_SETTINGS_BYTES = 8 * 2**20  # parsed, JSON can take 45 times its size
ReadFile: TypeAlias = Callable[[str, int], bytes | None]
"""A Source's `read`."""


class NotJson(Unreadable):
    """Obsidian can't read it either."""


def is_settings_folder(name: str, has_file: Callable[[str], bool]) -> bool:
    """The GM may give it any name that starts with a dot, and have one for each device."""
    if name.startswith(USUAL_FOLDER):
        return name == USUAL_FOLDER or any(has_file(f"{name}/{file}") for file in _READ_BY_US)
    return name[0] == "." and all(has_file(f"{name}/{f}") for f in (APP, "core-plugins.json"))


def is_settings_file(path: str) -> bool:
    return path.startswith(".") and path.partition("/")[2] in _READ_BY_US


def read_settings(read: ReadFile, path: str) -> dict[str, Any]:
    """Empty if the file isn't there."""
    try:
        if (content := read(path, _MAX_SETTINGS_BYTES)) is None:
            raise Unreadable(path, 1, "it is past the limit of 8 MB. Take out what you don't use.")
        settings = json.loads(content)
    except FileNotFoundError:
        return {}
    except OSError as error:
        message = f"these settings can't be opened ({error.strerror}). Check that they may be read."
        raise Unreadable(path, 1, message) from None
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is not JSON text")
        message = f"these settings can't be read ({cause}). Open Obsidian to save them again."
        raise NotJson(path, getattr(error, "lineno", 1), message) from None
    if not isinstance(settings, dict):
        raise NotJson(path, 1, "these are not Obsidian's settings. Open it to save them again.")
    return settings


class Filter(NamedTuple):
    """One of Obsidian's "Excluded files"."""

    typed: str
    file: str  # of settings
    pattern: re.Pattern[str]


class Exclusions:
    """Template folders and Obsidian's excluded files, on any device: notes that aren't played."""

    def __init__(self, read: ReadFile, settings_folders: Iterable[str]) -> None:
        self.problems: list[Problem] = []
        self._filters: list[Filter] = []
        self._templates: tuple[str, ...] = ()
        for settings in settings_folders:
            self._filters += self._read_filters(read, f"{settings}/{APP}")
            for file, key in TEMPLATE_FOLDERS.items():
                if isinstance(folder := self._setting(read, f"{settings}/{file}", key), str):
                    self._templates += (f"{folder.strip('/').lower()}/",)

    def __contains__(self, path: str) -> bool:
        return self.is_template(path) or self.filter_of(path) is not None

    def is_template(self, path: str) -> bool:
        return path.lower().startswith(self._templates)

    def filter_of(self, path: str) -> Filter | None:
        return next((each for each in self._filters if each.pattern.search(path)), None)

    def others(self, folder: str, paths: list[str]) -> list[str]:
        """Those of one folder's notes that are not excluded."""
        if self.is_template(folder):
            return []
        return [path for path in paths if not self.filter_of(path)] if self._filters else paths

    def _setting(self, read: ReadFile, path: str, key: str) -> object:
        try:
            return read_settings(read, path).get(key)
        except Unreadable as error:
            # Without settings that Obsidian does heed, we might play a template.
            self.problems.append(error.problem._replace(blocking=not isinstance(error, NotJson)))
            return None

    def _read_filters(self, read: ReadFile, file: str) -> Iterator[Filter]:
        listed = self._setting(read, file, "userIgnoreFilters")
        for typed in map(str, filter(None, listed if isinstance(listed, list) else ())):
            pattern = typed[1:-1] if re.fullmatch("/.+/", typed) else f"^{re.escape(typed)}"
            try:
                yield Filter(typed, file, re.compile(pattern, re.IGNORECASE))
            except re.error as error:
                message = f"the excluded-files pattern {typed} can't be used here ({error.msg})."
                self.problems.append(Problem(file, 1, message, blocking=False))


CONFIGS = ("quartz.config.yaml", "quartz.config.ts", "quartz.config.default.yaml")
MAX_CONFIG_BYTES = 2**16
_CONTENT = "content/"
# The settings may be TypeScript, so are searched and not parsed.
_COMMENT = r"(?<!\S)(?:(?://|#).*|/\*(?s:.*?)(?:\*/|\Z))"
_IGNORED = r"""ignorePatterns["']?:(?:\s*+\[([^\]]*+)|((?:\s++- .*+)*+))"""
_PATTERN = r"""["']([^"'\n]+)["']|([^\s,"'-][^,\n]*)"""
_ONLY_MARKED = r"""\.ExplicitPublish\(|explicit-publish["']?\s++enabled: *true"""
_DRAFTS_GO_OUT = r"""remove-drafts?["']?\s++enabled: *false|filters: *\[(?![^\]]*RemoveDrafts)"""


class Site:
    """What can't be made out of its settings is taken to be as Quartz comes."""

    def __init__(self, config: str, content: bytes, vault: str = "") -> None:
        self.config = config  # the file's name
        self._vault = vault  # the vault's folder, from the site's; empty if they are the same
        text = re.sub(_COMMENT, "", "\n".join(content.decode(errors="replace").splitlines()))
        listed = re.search(_IGNORED, text)
        found = re.findall(_PATTERN, listed[1] or listed[2] or "") if listed else [("private", "")]
        self._ignored = [(quoted or bare).strip() for quoted, bare in found]
        self._only_marked = bool(re.search(_ONLY_MARKED, text))
        self.hides_drafts = not re.search(_DRAFTS_GO_OUT, text)

    def publishes(self, note: Note, vault_has_content: bool) -> bool:
        path = self._vault + note.path
        # A whole vault that isn't the content folder may be named on Quartz's command line.
        if path.startswith(_CONTENT):
            path = path.removeprefix(_CONTENT)
        elif vault_has_content and not self._vault:
            return False
        else:
            path = note.path
        if any(_matches(path, pattern) for pattern in self._ignored):
            return False
        if self.hides_drafts and _is_true(note, "draft"):
            return False
        return not self._only_marked or _is_true(note, "publish")


def _matches(path: str, pattern: str) -> bool:
    """A pattern that fits a folder fits all that is in it."""
    wanted = re.sub(r"^\./|(?:/\*\*)?/?$", "", pattern).split("/")
    names, anywhere = path.split("/"), wanted[0] == "**"
    wanted = wanted[anywhere:]
    starts = range(len(names) - len(wanted) + 1)
    return any(
        all(map(fnmatchcase, names[at:], wanted)) for at in starts[: None if anywhere else 1]
    )


def _is_true(note: Note, key: str) -> bool:
    """Quartz is strict: neither `Draft: true` nor `draft: yes` hides a note."""
    found = (each for each in note.properties.get(key, ()) if each.key == key)
    return any(each.value in ("true", "True", "TRUE") for each in found)
