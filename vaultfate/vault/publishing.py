"""Which notes the GM has made public, so that no secret is written in one."""

from collections.abc import Iterable

from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.properties import fold_key
from vaultfate.ground.problems import Problem, Unreadable
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.fields import keyword
from vaultfate.vault.obsidian import PUBLISH, QUARTZ_SYNCER
from vaultfate.vault.source import Source

_ENDED = ("closed", "faded", "gone", "settled")


class Publishers:
    """Obsidian Publish, Digital Garden, Quartz and Quartz Syncer, as a vault has them set."""

    def __init__(self, source: Source) -> None:
        self._sites, syncers = source.settings(PUBLISH), source.settings(QUARTZ_SYNCER)
        self._keys = ["publish", "dg_publish"]
        self._keys += [fold_key(str(each.get("publishFrontmatterKey"))) for each in syncers]
        sending_all = (each for each in syncers if each.get("allNotesPublishableByDefault"))
        self._all_sent = [each.get("vaultPath", "/") for each in sending_all]
        self._quartz = source.quartz_site()
        self._has_content = bool(self._quartz) and any(f[:8] == "content/" for f in source.folders)

    def problems(self, notes: Iterable[Note]) -> list[Problem]:
        """For each that is public, unless the GM wants the players to see the rolls."""
        return [
            Problem(
                note.path,
                note.line_of(key),
                f"this is public, as {why}, so no secret is written in it. To keep it from the "
                f'players, {way_out}. To let them see the rolls, add "fate_public: true".',
            )
            for note in notes
            for key, why, way_out in filter(None, [self.exposure(note)])
        ]

    def exposure(self, note: Note) -> tuple[str, str, str] | None:
        """The property in question, why the note is public, and how to end that."""
        try:
            if _is_on(note, "fate_public"):
                return None
        except Unreadable:
            return None  # which is reported, and stops any edit
        for key in self._keys:
            if _is_on(note, key):
                typed = note.ours[key][0].key
                return key, f'it has "{typed}: true"', f"set {typed} to false"
        for site in self._sites if note.value("publish").lower() != "false" else ():
            is_included = _lies_in(note.path, site.get("included"))
            if is_included and not _lies_in(note.path, site.get("excluded")):
                return "publish", "Obsidian Publish includes its folder", 'add "publish: false"'
        # With that setting it heeds no property, and only Quartz itself can hide a note.
        if _lies_in(note.path, self._all_sent) and not _is_on(note, "draft"):
            return "draft", "Quartz Syncer sends every note", 'add "draft: true"'
        if self._quartz and self._quartz.publishes(note, self._has_content):
            if not self._quartz.hides_drafts:
                way_out = f"list it or its folder in ignorePatterns, in {self._quartz.config}"
                return "draft", "your Quartz site publishes even drafts", way_out
            if note.value("draft"):  # with none, it is about to gain one
                return "draft", "Quartz doesn't take it for a draft", 'write just "draft: true"'
        return None

    def would_take(self, note: Note) -> bool:
        """Even if nobody has chosen so."""
        by_default = self._quartz and self._quartz.publishes(note, self._has_content)
        return bool(by_default or self.exposure(note))


def why_public(source: Source, note: Note) -> str:
    found = Publishers(source).exposure(note)
    return found[1] if found else ""


def stop_public_pieces(notes: WorldNotes) -> None:
    """A rule may be only read, and what has ended is left alone, so both may be published."""
    kinds = [kind for kind in notes.catalog.played if kind != "rule"]
    ours = (fields.note for fields in notes.of_kind(*kinds, "world", "chronicle"))
    live = (note for note in ours if keyword(note.value("fate_state")) not in _ENDED)
    for problem in Publishers(notes.catalog.draft.source).problems(live):
        notes.fields(problem.path).fail_at(problem.line, problem.message)


def _is_on(note: Note, key: str) -> bool:
    return note.value(key).lower() in ("true", "yes")


def _lies_in(path: str, folders: object) -> bool:
    listed = [str(each).strip("/") for each in folders] if isinstance(folders, list) else []
    return any(f"{path}/".startswith(f"{folder}/") or not folder for folder in listed)
