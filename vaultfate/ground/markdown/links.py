"""Links between notes, and the names that they go by."""

import re
from collections.abc import Container, Iterable
from typing import NamedTuple
from urllib.parse import quote, unquote

from vaultfate.ground.markdown.escaping import literal
from vaultfate.ground.paths import fold_name, free_name

LINK = re.compile(
    r"(?P<embed>!?)(?:\[\[(?P<wiki>[^\[\]\n]+)\]\]"
    r"|\[(?P<text>(?:\\.|[^\[\]\n\\])*)\]\(<?(?P<url>(?:[^()\n<>]|\([^()\n]*\))+)>?\))"
)
_BREAKS_LINKS = re.compile(r"[\[\]|#^`\\<\n$]|%%")


class Link(NamedTuple):
    target: str  # a name or path, with no heading and no ".md"
    alias: str = ""

    @property
    def name(self) -> str:
        return self.target.rpartition("/")[2]

    @property
    def words(self) -> str:
        """What a reader sees of it."""
        return self.alias or self.name


def link_from(found: re.Match[str]) -> Link:
    if found["wiki"]:
        target, _, alias = found["wiki"].replace("\\|", "|").partition("|")
        target = target.partition("#")[0]
    else:
        target, alias = unquote(found["url"].partition("#")[0]), found["text"]
    return Link(re.sub(r"(?i)\.md$", "", target.strip()), alias.strip())


def read_link(typed: str) -> Link:
    """A property or cell that holds a link, or just a name."""
    found = LINK.search(typed)
    return link_from(found) if found else Link(re.sub(r"(?i)\.md$", "", typed.strip()))


def as_words(text: str) -> str:
    """Each link replaced by what a reader sees of it."""
    return LINK.sub(lambda found: link_from(found).words, text)


class Names:
    """The path of every note in a vault, by name."""

    def __init__(self, paths: Iterable[str] = ()) -> None:
        self._paths: dict[str, tuple[str, ...]] = {}
        for path in paths:
            self.add(path)

    def __contains__(self, name: object) -> bool:
        return bool(self._paths.get(fold_name(str(name)).strip()))

    def has_path(self, path: str) -> bool:
        return path in self._paths.get(_key(path), ())

    def add(self, path: str) -> None:
        key = _key(path)
        self._paths[key] = (*self._paths.get(key, ()), path)

    def add_files(self, folder: str, files: list[str]) -> list[str]:
        """`add` for a whole folder at once, which is quicker. Gives the paths."""
        paths, known = [folder + file for file in files], self._paths
        for file, path in zip(fold_name("/".join(files)).split("/"), paths, strict=False):
            key = file[:-3].strip()
            known[key] = (*known[key], path) if key in known else (path,)
        return paths

    def remove(self, path: str) -> None:
        key = _key(path)
        self._paths[key] = tuple(other for other in self._paths.get(key, ()) if other != path)

    def free_name(self, wanted: str, also_taken: Container[str] = ()) -> str:
        """Unique in the whole vault, so that a new note makes no existing link ambiguous."""
        return free_name(wanted, lambda name: name in self or name in also_taken)

    def in_folder(self, folder: str, name: str) -> str | None:
        """The path of the note there that has this name, in any letter case."""
        wanted = fold_name(f"{folder}{name}.md")
        return next(
            (p for p in self._paths.get(fold_name(name), ()) if fold_name(p) == wanted), None
        )

    def free_path(self, folder: str, wanted: str) -> str:
        """For notes such as the chronicle, which has the same name in every world."""
        name = self.free_name(wanted) if self.in_folder(folder, wanted) else wanted
        return f"{folder}{name}.md"

    def resolve(self, link: Link, source: str) -> list[str]:
        """The notes that a link in `source` may mean, those that share most of its path first."""
        ending = "/" + fold_name(re.sub(r"^(\.*/)+", "", link.target))
        named = self._paths.get(fold_name(link.name).strip(), ())
        fits = [p for p in named if ("/" + fold_name(p[:-3])).rstrip().endswith(ending.rstrip())]

        def distance(path: str) -> tuple[bool, bool, int, int, str]:
            folders = zip(path.split("/")[:-1], source.split("/")[:-1], strict=False)
            shared = sum(ours == theirs for ours, theirs in folders)
            whole = "/" + fold_name(path[:-3])
            exact = "/" in link.target and whole == ending
            return not exact, not whole.endswith(ending), -shared, len(path), path

        return sorted(fits, key=distance)

    def target(self, path: str) -> str:
        """The name alone if that is enough, else the whole path."""
        shared = any(other != path for other in self._paths.get(_key(path), ()))
        return path[:-3] if shared else path.rpartition("/")[2][:-3]

    def mention(self, path: str) -> str:
        """A link, unless the path is a folder's or a settings file's."""
        return self.link(path) if path.lower().endswith(".md") else literal(path)

    def link(self, path: str, title: str = "") -> str:
        target, name = self.target(path), path.rpartition("/")[2][:-3]
        title = title or name
        if _BREAKS_LINKS.search(target):
            return f"[{literal(title)}]({quote(path)})"
        if target.endswith(" "):  # which a link would lose
            target, title = f"{target}.md", title.strip()
        if title == target:
            return f"[[{target}]]"
        if not _BREAKS_LINKS.search(title):
            return f"[[{target}|{title}]]"
        return f"{literal(title)} ({self.link(path)})"


def _key(path: str) -> str:
    return fold_name(path[path.rfind("/") + 1 : -3]).strip()
