"""What we know of the vault, kept current from what the plugin tells us."""

from collections.abc import Iterable
from io import BytesIO

from vaultfate.app.plugin.host import Content, Json, Talk, ask, read_all
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.paths import folder_of
from vaultfate.ground.problems import Unreadable
from vaultfate.vault import obsidian
from vaultfate.vault.detect import Sign, detect
from vaultfate.vault.journal.steps import STATE_FOLDER
from vaultfate.vault.journal.undo_store import MEMORY, UNDO_FOLDER
from vaultfate.vault.source import Source

TELLING_KEYS = "fate|deadline|last_check"
"""A note with none of these in a property's name shows `detect` no sign, so isn't read for it."""
Near = dict[str, tuple[object, int]]
"""By piece, all else that the answer rests on, and its distance from the party."""
_BATCH = 200  # so that a vault which Obsidian has yet to index never fills the memory
_UNDO_STEPS_HELD = 2
_SETTINGS = (obsidian.APP, obsidian.PUBLISH, obsidian.QUARTZ_SYNCER, *obsidian.TEMPLATE_FOLDERS)


class Files:
    """Every note's path and aliases, and the content of the files that the engine has needed."""

    def __init__(self) -> None:
        self.name = ""
        self.dot_folders: list[str] = []  # Obsidian's own settings come first
        self.aliases: dict[str, tuple[str, ...]] = {}  # of every note
        self.folders: dict[str, dict[str, None]] = {}  # the names of the notes right in each
        self.signs: dict[str, Sign] = {}
        self.contents: dict[str, Content] = {}
        self.listings: dict[str, list[str]] = {}  # of folders that hold no notes
        self.mentions: dict[str, list[str]] = {}  # of a note, the others that link to it
        self.near: Near = {}  # kept until a page of the wiki comes, goes or changes
        self.notes: dict[str, Note | Unreadable] = {}
        self.changed: dict[str, Content] = {}  # by others than us, each with what it held before
        self.scan: Source | None = None  # kept until a note, a sign or a setting comes or goes

    def update(self) -> Talk[None]:
        """Obsidian tells of changes to notes. Any other file must be read again."""
        survey: Json = yield from ask("survey", keys=TELLING_KEYS)
        self.mentions.clear()
        is_first = not self.dot_folders
        if survey["whole"]:
            # Each device may have its own settings, and the command line heeds them all.
            others = sorted(name for name in (yield from ask("folders")) if name[0] == ".")
            others = [name for name in others if name != STATE_FOLDER]
            self.name, self.dot_folders = survey["name"], [survey["settings"], *others]
            self.scan = None
        gone = self.aliases.keys() - survey["notes"].keys() if survey["whole"] else ()
        for path, aliases in (dict.fromkeys(gone) | survey["notes"]).items():
            if not is_first and (aliases is None) == (path in self.aliases):
                self.changed.setdefault(path, self.contents.get(path))
                self.near.clear()
            self._list(path, aliases)
        steps = sorted(path for path in self.contents if path.startswith(UNDO_FOLDER))
        for path in steps[:-_UNDO_STEPS_HELD]:
            del self.contents[path]
        untold = (
            path
            for path, content in self.contents.items()
            if path not in self.aliases or not isinstance(content, bytes)
        )
        yield from self.fetch({*survey["read"], *untold})
        yield from self.fetch_listings(list({UNDO_FOLDER, *self.listings}))
        if is_first:  # or the first reading would be done again for want of each
            last = [UNDO_FOLDER + name for name in sorted(self.listings[UNDO_FOLDER])[-1:]]
            settings = [f"{self.dot_folders[0]}/{name}" for name in _SETTINGS]
            yield from self.fetch([MEMORY, *last, *settings, *obsidian.CONFIGS], needed=True)
            self.changed.clear()

    def fetch(self, paths: Iterable[str], *, needed: bool = False) -> Talk[None]:
        ordered = sorted(paths)
        for start in range(0, len(ordered), _BATCH):
            for path, content in (yield from read_all(ordered[start : start + _BATCH])).items():
                before, was_held = self.contents.get(path), path in self.contents
                if was_held and _comparable(before) == _comparable(content):
                    continue
                self._hold(path, content)
                if (needed or was_held) and path in self.aliases and path not in self.signs:
                    self.near.clear()
                if needed:
                    continue
                if was_held or path in self.signs or isinstance(content, OSError):
                    self.changed.setdefault(path, before)
                else:
                    del self.contents[path]

    def wrote(self, path: str, content: bytes | None) -> None:
        """Obsidian will tell of a note too, but we needn't wait for that."""
        folder = folder_of(path)
        if folder in self.listings:
            names = [name for name in self.listings[folder] if folder + name != path]
            self.listings[folder] = names + [path.removeprefix(folder)] * (content is not None)
        if path.lower().endswith(".md") and not path.startswith("."):
            self._list(path, None if content is None else self.aliases.get(path, ()))
        self._hold(path, content)

    def fetch_listings(self, folders: Iterable[str]) -> Talk[None]:
        for folder in folders:
            self.listings[folder] = yield from ask("list", path=folder)

    def _list(self, path: str, aliases: Iterable[str] | None) -> None:
        cut = path.rfind("/") + 1
        if (aliases is None) == (path in self.aliases):
            self.scan = None
        names = self.folders.setdefault(path[:cut], {})
        if aliases is not None:
            self.aliases[path], names[path[cut:]] = tuple(aliases), None
            return
        names.pop(path[cut:], None)
        for known in (self.aliases, self.signs, self.contents, self.notes):
            known.pop(path, None)
        if not names:
            del self.folders[path[:cut]]

    def _hold(self, path: str, content: Content) -> None:
        was_unopened = isinstance(self.contents.get(path), OSError)
        self.contents[path] = content
        self.notes.pop(path, None)
        old_sign, is_note = self.signs.pop(path, None), path in self.aliases
        if is_note and isinstance(content, bytes) and (sign := detect(BytesIO(content).read)):
            self.signs[path] = sign
        is_setting = not is_note and not path.startswith(f"{STATE_FOLDER}/")
        is_unopened = was_unopened or isinstance(content, OSError)
        if is_setting or is_unopened or old_sign != self.signs.get(path):
            self.scan = None


def _comparable(content: Content) -> object:
    return content.args if isinstance(content, OSError) else content
