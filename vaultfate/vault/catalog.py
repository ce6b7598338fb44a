"""Which notes are ours, of what kind, and in which world."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from vaultfate.ground.markdown.links import Link, Names, read_link
from vaultfate.ground.paths import file_name, fold_name, folder_of
from vaultfate.ground.problems import Problem, Unreadable
from vaultfate.vault.copies import find_copies, is_backup
from vaultfate.vault.detect import Sign
from vaultfate.vault.draft import Draft
from vaultfate.vault.fields import BadValue, Fields
from vaultfate.vault.sorter import BLANK_ABOVE, MERGE_IT, Sorter, kind_named
from vaultfate.vault.source import Source

_NOT_PIECES = ("world", "calendar", "chronicle", "news", "rumours")
ONE_A_WORLD = ("chronicle", "news", "rumours")
_MARK_IT = 'add "fate: thread" to play it, or "fate: false" to say that it isn\'t one.'
_MAY_BE_OURS = "If nothing in it is played, add it to Obsidian's excluded files."


class NoteType(NamedTuple):
    name: str  # as its `fate` property has it
    setting: str = ""  # says where new ones go
    folder: str = ""  # that setting's default
    played: bool = True


def read_folders(world_note: Fields, types: Iterable[NoteType], source: Source) -> dict[str, str]:
    home = folder_of(world_note.path)
    return {
        name: source.real_folder(f"{home}{world_note.read(setting, _folder) or default}/")
        for name, setting, default, _ in types
        if setting
    }


def _folder(typed: str) -> str:
    path = typed.replace("\\", "/").removeprefix("./").rstrip("/")
    if any(not part or fold_name(file_name(part)) != fold_name(part) for part in path.split("/")):
        raise BadValue('must be a plain folder below the world note, such as "Plots/Threads".')
    return path


class Catalog:
    def __init__(self, draft: Draft, types: Iterable[NoteType]) -> None:
        self.types = {each.name: each for each in types}  # of the notes that hold pieces
        self.played = tuple(name for name, each in self.types.items() if each.played)
        self.draft = draft
        sorter = Sorter(draft, (*self.types, *_NOT_PIECES))
        self.kinds, self.problems, self._unknown = sorter.kinds, sorter.problems, sorter.unknown
        self._warn = sorter.warn
        self.problems += draft.source.excluded.problems
        self._names: dict[tuple[str, ...], Names] = {}
        signs = draft.signs()
        marked = sorted(path for path, sign in signs.items() if sign is Sign.MARKED)
        undecided = {path for path in marked if not sorter.sort_marked(path)}
        self.worlds = [path for path in marked if self.kinds.get(path) == "world"]
        deepest_first = sorted(self.worlds, key=_plainness, reverse=True)
        self._homes = {folder_of(path): path for path in deepest_first}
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
                sorter.sort_unmarked(path)
        self._point_out({path: signs[path] for path in signs.keys() - in_threads})
        self._sort_filtered()
        self._report_unopened()
        self._drop_copies()
        self._keep_one_world_a_folder()

    def world_of(self, path: str) -> str | None:
        """The nearest world note in or above its folder."""
        for folder, world in self._homes.items():
            if path.startswith(folder):
                return world
        return None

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
        unread = (problem for problem, claim in self._unknown.items() if claim in (kind, ""))
        return [problem for problem in unread if self.world_of(problem.path) == world]

    def _point_out(self, signs: dict[str, Sign]) -> None:
        for path, sign in sorted(signs.items()):
            if sign is Sign.LOOKALIKE:
                self._warn(path, f"this looks like a thread: {_MARK_IT}")
            elif sign is Sign.MISPLACED:
                self._warn(path, f"this looks like one of vaultfate's notes, but {BLANK_ABOVE}")
                if folder_of(path) in self._homes:
                    self._unknown[self.problems[-1]] = ""

    def _report_unopened(self) -> None:
        source, reported = self.draft.source, {problem.path for problem in self.problems}
        for path, problem in sorted(source.unopened.items()):
            if path in source.excluded and folder_of(path) in self._homes:
                self._unknown[problem] = ""  # the chronicle goes on, though it is excluded
            if path in reported or path in source.excluded:
                continue
            if path.startswith(self._thread_folders):
                problem = problem._replace(blocking=True)
            elif problem.blocking:
                problem = problem._replace(message=f"{problem.message} {_MAY_BE_OURS}")
                self._unknown[problem] = ""
            self.problems.append(problem)

    def _sort_filtered(self) -> None:
        """To keep the chronicle out of Obsidian's search is not to ask for a second one."""
        for path, sign in self.draft.source.filtered.items():
            if sign is Sign.MARKED and folder_of(path) in self._homes and self.draft.exists(path):
                with suppress(Unreadable):
                    if (kind := kind_named(self.draft.note(path).value("fate"))) in ONE_A_WORLD:
                        self.kinds[path] = kind

    def _drop_copies(self) -> None:
        for path, other in self.draft.source.twins(sorted(self.kinds)).items():
            self._drop(path, f"this is the same file as {other}, and is played only there.")
        firsts: dict[tuple[str, str | None], str] = {}
        for path in sorted((p for p, k in self.kinds.items() if k in ONE_A_WORLD), key=_plainness):
            kind = self.kinds[path]
            if (first := firsts.setdefault((kind, self.world_of(path)), path)) != path:
                message = f"{first} is this world's {kind}, so nothing is written here."
                self._drop(path, f'{message} {MERGE_IT}, or set fate to "false" to keep it.')
        usual = (f"{home}{each.folder}/" for home in self._homes for each in self.types.values())
        old = frozenset(each for each in self.kinds.items() if each[0] not in self.draft.created)
        for path, other in find_copies(old, self.draft, (*self._thread_folders, *usual)).items():
            if path in self.kinds and self.world_of(path) == self.world_of(other):
                message = f"this looks like a copy of {other}, so is not played. {MERGE_IT}."
                message += " If it is no copy, give it a name and words of its own."
                self._drop(path, message)
            elif self.kinds.get(path) == "world" and is_backup(path):
                self._warn(
                    path, f"this looks like a backup of {other}. It is played only if named."
                )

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


def _plainness(path: str) -> tuple[int, int, str]:
    """A copy's name is its original's, and more."""
    return path.count("/"), len(path), path


class WorldNotes:
    def __init__(self, catalog: Catalog, world: str) -> None:
        self.catalog = catalog
        self.paths = catalog.notes_of(world)
        self.opened: dict[str, Fields] = {}
        self.shared: dict[type, Any] = {}  # by type, what is read once for several kinds
        self._linked: dict[object, str | None] = {}  # a board's jobs all hold the same link

    @property
    def problems(self) -> list[Problem]:
        """Those found so far."""
        return [problem for fields in self.opened.values() for problem in fields.problems]

    def fields(self, path: str) -> Fields:
        if path not in self.opened:
            self.opened[path] = Fields(self.catalog.draft.note(path))
        return self.opened[path]

    def of_kind(self, *kinds: str) -> list[Fields]:
        paths = (path for kind in kinds for path in self.paths[kind])
        return [self.opened.get(path) or self.fields(path) for path in paths]

    def linked(self, typed: str, source: str, *kinds: str) -> str | None:
        key = typed, folder_of(source), kinds
        if key not in self._linked:
            self._linked[key] = self.catalog.resolve(read_link(typed), source, *kinds)
        return self._linked[key]
