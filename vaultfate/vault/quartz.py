"""Which notes a Quartz site would publish. Unlike other publishers, it takes all by default."""

import re
from fnmatch import fnmatchcase

from vaultfate.ground.markdown.note import Note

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
