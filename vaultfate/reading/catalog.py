"""Which notes are ours, of what kind, and in which world."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from vaultfate.game.fate_check import DICE
from vaultfate.notes.detect import Sign
from vaultfate.notes.draft import Draft
from vaultfate.notes.links import Link, Names
from vaultfate.notes.note import Note
from vaultfate.notes.problems import Problem, Unreadable, did_you_mean, quoted
from vaultfate.notes.source import NotUtf8
from vaultfate.paths import folder_of
from vaultfate.reading.copies import find_copies
from vaultfate.reading.copy_names import CONFLICT_COPY
from vaultfate.reading.fields import Fields, keyword
from vaultfate.reading.folders import NoteType, read_folders

_NOT_PIECES = ("world", "calendar", "chronicle", "news")
ONE_A_WORLD = ("chronicle", "news")
_SPELLINGS = {"job board": "jobs", "board": "jobs", "job": "jobs", "threads": "thread"}
_OPTED_OUT = {"false", "no", "off", "none", "ignore"}
_TELLING_KEYS = ("last_check", "deadline", "tier", "side_3", "rule", "roll", "game_date", "today")
_GIT_MARKERS = re.compile(r"(?ms)^<{7}(?: |\r?$).*?^>{7}(?: |\r?$)")
BLANK_ABOVE = "its properties aren't read, as there is a blank line above the ---. Delete that."
_MERGE_IT = "Move anything you want from it to the real note, then delete it"
_MAY_BE_OURS = "If nothing in it is played, add it to Obsidian's excluded files."
_MARK_IT = 'add "fate: thread" to play it, or "fate: false" to say that it isn\'t one.'


class Catalog:
    def __init__(self, draft: Draft, types: Iterable[NoteType]) -> None:
        self.types = {each.name: each for each in types}  # of the notes that hold pieces
        self.played = tuple(name for name, each in self.types.items() if each.played)
        self._known = (*self.types, *_NOT_PIECES)
        self.draft = draft
        self.kinds: dict[str, str] = {}
        self.unknown: dict[Problem, str] = {}  # of unread notes, with the kind that each claims
        self.problems: list[Problem] = list(draft.source.excluded.problems)
        self._names: dict[tuple[str, ...], Names] = {}
        signs = draft.signs()
        marked = sorted(path for path, sign in signs.items() if sign is Sign.MARKED)
        undecided = {path for path in marked if not self._sort_marked(path)}
        self.worlds = [path for path in marked if self.kinds.get(path) == "world"]
        self._homes = {folder_of(path): path for path in sorted(self.worlds, key=_plainness)[::-1]}
        folders = {world: self._threads_folder(world) for world in self.worlds}
        self._thread_folders = tuple(folders.values())
        in_threads = {
            path
            for world, folder in folders.items()
            for path in draft.under(folder)
            if self.world_of(path) == world
        }
        for path in sorted(in_threads):
            if path in undecided or signs.get(path) is not Sign.MARKED:
                self._sort_unmarked(path)
        self._point_out({path: signs[path] for path in signs.keys() - in_threads})
        self._sort_filtered()
        self._report_unopened()
        self._drop_copies()
        self._keep_one_world_a_folder()

    def world_of(self, path: str) -> str | None:
        """The nearest world note in or above its folder."""
        folder = folder_of(path)
        while folder and folder not in self._homes:
            folder = folder_of(folder[:-1])
        return self._homes.get(folder)

    def notes_of(self, world: str) -> defaultdict[str, list[str]]:
        """Paths by kind."""
        by_kind = defaultdict(list)
        for path, kind in sorted(self.kinds.items()):
            if self.world_of(path) == world:
                by_kind[kind].append(path)
        return by_kind

    def resolve(self, link: Link, source: str, *kinds: str) -> str | None:
        """The note of one of these kinds that a link means, in its own world for choice."""
        if kinds not in self._names:
            self._names[kinds] = Names(p for p, kind in self.kinds.items() if kind in kinds)
        fits = self._names[kinds].resolve(link, source)
        fits.sort(key=lambda path: self.world_of(path) != self.world_of(source))
        return fits[0] if fits else None

    def folders(self, world_note: Fields) -> dict[str, str]:
        return read_folders(world_note, self.types.values(), self.draft.source)

    def secret_paths(self) -> set[str]:
        """Of all notes that are ours or may be, in any world."""
        doubtful = (p.path for p in self.problems if p.path.lower().endswith(".md"))
        excluded = self.draft.source.filtered.items()
        filtered = (p for p, sign in excluded if sign or p.startswith(self._thread_folders))
        return {*self.kinds, *doubtful, *filtered}

    def may_be(self, kind: str, world: str) -> list[Problem]:
        """What keeps us from each note that may be a world's one note of some kind."""
        unread = (problem for problem, claim in self.unknown.items() if claim in (kind, ""))
        return [problem for problem in unread if self.world_of(problem.path) == world]

    def kind_named(self, typed: str) -> str:
        return _SPELLINGS.get(keyword(typed), keyword(typed))

    def _sort_marked(self, path: str) -> bool:
        """False if its `fate` turns out to be the GM's own, or blank."""
        if self._is_conflict_copy(path):
            return True
        note = None
        try:
            note = self.draft.note(path)
            typed = sound(note).value("fate")
        except Unreadable as error:
            glimpse = error.glimpse if isinstance(error, NotUtf8) else note
            return self._sort_broken(path, glimpse, error.problem)
        word = keyword(typed)
        kind = self.kind_named(typed)
        if kind in self._known:
            self.kinds[path] = kind
            fields = Fields(note)
            fields.text("fate")
            self.problems += fields.problems
        elif hint := did_you_mean(word, self._known, cutoff=0.8):
            likely = _has_our_properties(note)
            way_out = ' If it is a property of your own, add "fate_fate: false".' * (not likely)
            message = f"fate {quoted(typed)} is not a kind of note.{hint}{way_out}"
            self.problems.append(Problem(path, note.line_of("fate"), message, blocking=likely))
        elif word in ("true", "yes") and note.find("status"):
            message = f'fate {quoted(typed)} doesn\'t say what this is. Write "fate: thread".'
            self.problems.append(Problem(path, note.line_of("fate"), message))
        else:
            return word in _OPTED_OUT
        return True

    def _sort_broken(self, path: str, note: Note | None, problem: Problem) -> bool:
        typed = (
            _raw_value(note, "fate") if note else "world" if path.endswith("Fate.md") else "thread"
        )
        if typed in _OPTED_OUT:
            return True
        if _SPELLINGS.get(typed or "", typed) not in self._known:
            return False
        if typed == "world":
            self.kinds[path] = "world"
        self.problems.append(problem)
        self.unknown[problem] = typed if note and typed else ""
        return True

    def _sort_unmarked(self, path: str) -> None:
        """A note in a world's Threads folder."""
        if self._is_conflict_copy(path):
            return
        note = None
        try:
            note = self.draft.note(path)
            has_status = sound(note).find("status")
        except Unreadable as error:
            ours = note is None or _raw_value(note, "status") is not None
            self.problems.append(error.problem._replace(blocking=ours))
            return
        if has_status:
            self.kinds[path] = "thread"
        elif re.match(r"\ufeff?\s+---", note.view):
            self._warn(path, f"this looks like a thread, but {BLANK_ABOVE}")
        else:
            self._warn(
                path,
                "this is among the threads but has no status property, so isn't played. Add "
                '"status: Neutral" to make it a thread, or "fate: false" if it isn\'t one.',
            )

    def _point_out(self, signs: dict[str, Sign]) -> None:
        for path, sign in sorted(signs.items()):
            if sign is Sign.LOOKALIKE:
                self._warn(path, f"this looks like a thread: {_MARK_IT}")
            elif sign is Sign.MISPLACED:
                self._warn(path, f"this looks like one of vaultfate's notes, but {BLANK_ABOVE}")
                if folder_of(path) in self._homes:
                    self.unknown[self.problems[-1]] = ""

    def _report_unopened(self) -> None:
        source, reported = self.draft.source, {problem.path for problem in self.problems}
        for path, problem in sorted(source.unopened.items()):
            if path in source.excluded and folder_of(path) in self._homes:
                self.unknown[problem] = ""  # the chronicle goes on, though it is excluded
            if path in reported or path in source.excluded:
                continue
            if path.startswith(self._thread_folders):
                problem = problem._replace(blocking=True)
            elif problem.blocking:
                problem = problem._replace(message=f"{problem.message} {_MAY_BE_OURS}")
                self.unknown[problem] = ""
            self.problems.append(problem)

    def _sort_filtered(self) -> None:
        """To keep the chronicle out of Obsidian's search is not to ask for a second one."""
        for path, sign in self.draft.source.filtered.items():
            if sign is Sign.MARKED and folder_of(path) in self._homes and self.draft.exists(path):
                with suppress(Unreadable):
                    if (kind := keyword(self.draft.note(path).value("fate"))) in ONE_A_WORLD:
                        self.kinds[path] = kind

    def _drop_copies(self) -> None:
        for path, other in self.draft.source.twins(sorted(self.kinds)).items():
            self._drop(path, f"this is the same file as {other}, and is played only there.")
        firsts: dict[tuple[str, str | None], str] = {}
        for path in sorted((p for p, k in self.kinds.items() if k in ONE_A_WORLD), key=_plainness):
            kind = self.kinds[path]
            if (first := firsts.setdefault((kind, self.world_of(path)), path)) != path:
                message = f"{first} is this world's {kind}, so nothing is written here."
                self._drop(path, f'{message} {_MERGE_IT}, or set fate to "false" to keep it.')
        for path, other in list(find_copies(self.kinds, self.draft)):
            if path in self.kinds and self.world_of(path) == self.world_of(other):
                message = f"this looks like a copy of {other}, so is not played. {_MERGE_IT}."
                self._drop(path, f"{message} If it is no copy, give it a name of its own.")

    def _drop(self, path: str, why: str) -> None:
        self._warn(path, why)
        del self.kinds[path]

    def _keep_one_world_a_folder(self) -> None:
        self.worlds = [path for path in self.worlds if path in self.kinds]
        for path, kind in self.kinds.items():
            world = self.world_of(path)
            if kind == "world" and world != path:
                message = f"{world} is already this folder's world note. Move or delete one."
                self.problems.append(Problem(path, 1, message))
            elif world is None and self.worlds and kind not in ("rule", "calendar"):
                self._warn(path, "this is in no world's folder, so isn't played. Move it into one.")
        self.worlds = [path for path in self.worlds if self.world_of(path) == path]

    def _threads_folder(self, world: str) -> str:
        try:
            return self.folders(Fields(self.draft.note(world)))["thread"]
        except Unreadable:
            return f"{folder_of(world)}{self.types['thread'].folder}/"

    def _is_conflict_copy(self, path: str) -> bool:
        if not CONFLICT_COPY.search(path):
            return False
        self._warn(path, f"this is a sync's conflict copy, and is never played. {_MERGE_IT}.")
        return True

    def _warn(self, path: str, message: str) -> None:
        self.problems.append(Problem(path, 1, message, blocking=False))


def _plainness(path: str) -> tuple[int, int, str]:
    """A copy's name is its original's, and more."""
    return path.count("/"), len(path), path


def has_git_markers(note: Note) -> re.Match[str] | None:
    return _GIT_MARKERS.search(note.view) if ">>>>>>>" in note.view else None


def sound(note: Note) -> Note:
    if markers := has_git_markers(note):
        message = "git left conflict markers here. Keep one side, and delete the markers."
        raise Unreadable(note.path, note.line_at(markers.start()), message)
    if note.unclosed:
        raise Unreadable(note.path, 1, "the properties never end. Add a line of --- below them.")
    return note


def has_our_status(note: Note) -> bool:
    return keyword(note.value("status")) in map(str.casefold, DICE)


def _has_our_properties(note: Note) -> bool:
    """Tells a slip such as `fate: thred` from a villain whose fate is Twisted."""
    return has_our_status(note) or any(map(note.find, _TELLING_KEYS))


def _raw_value(note: Note, key: str) -> str | None:
    """A top-level value from properties that aren't valid YAML."""
    head = note.view[: note.head_end if note.has_head else None if note.unclosed else 0]
    found = re.search(rf"""(?im)^["']?(?:fate_)?{key}["']?[ \t]*[:=]\s*([^#\n]{{0,99}})""", head)
    return keyword(found[1]) if found else None
