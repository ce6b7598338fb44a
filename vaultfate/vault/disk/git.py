"""A commit of our files alone, in each repository that holds some.

Names and messages never pass through a command line.
"""

import subprocess
import unicodedata
from pathlib import Path

from vaultfate.vault.disk.root import usual
from vaultfate.vault.journal.steps import STATE_FOLDER, Step

_TIMEOUT_SECONDS = 120
_FROM_INPUT = ("--pathspec-from-file=-", "--pathspec-file-nul")


class GitRefused(Exception):
    pass


def commit_step(root: Path, step: Step) -> str:
    """Gives the commit's short name, then any made in submodules, then what git left out."""
    message = root / STATE_FOLDER / "commit-message"
    message.write_bytes("\n".join([step.label, "", *step.story]).encode())
    paths = {change.path for change in step.changes}
    folders = {folder for path in paths for folder in (root / path).parents}
    inner = {f for f in folders if root in f.parents and (f / ".git").exists()}
    ours = {_key(root, path) for path in paths} | {_key(f.parent, f.name) for f in inner}
    made: list[str] = []
    known: set[str] = set()
    # Deepest first, so that each repository records the new commit of the one inside it.
    for folder in [*sorted(inner, reverse=True), root]:
        try:
            tracked = _listed(folder, ours, "ls-files", "--cached")
            new = _listed(folder, ours, "ls-files", "--others", "--exclude-standard")
            known.update(_key(folder, path) for path in tracked + new)
            if new or (tracked and (folder == root or _has_changed(folder, ours))):
                _commit(folder, tracked, new, message)
                made.insert(0, _describe_head(root, folder))
        except GitRefused as error:
            where = f"in {folder.relative_to(root).as_posix()}/, " if folder != root else ""
            so_far = f"; only {' and '.join(made)} was made" if made else ""
            raise GitRefused(f"{where}{str(error).rstrip('.')}{so_far}") from None
    if not made:
        raise GitRefused("git ignores the notes that changed")
    left = sorted(p for p in paths if _key(root, p) not in known and (root / p).exists())
    more = f" and {len(left) - 1} more" if left[1:] else ""
    return " and ".join(made) + (f", without {left[0]}{more}, which git ignores" if left else "")


def _commit(folder: Path, tracked: list[str], new: list[str], message: Path) -> None:
    if new:
        _git(folder, "add", "--intent-to-add", *_FROM_INPUT, paths=_literal(new))
    try:
        options = ("--only", "--quiet", "--cleanup=whitespace", f"--file={usual(message)}")
        _git(folder, "commit", *options, *_FROM_INPUT, paths=_literal(tracked + new))
    except GitRefused:
        if new:
            _git(folder, "update-index", "--force-remove", "-z", "--stdin", paths=new)
        raise


def _describe_head(root: Path, folder: Path) -> str:
    name = _git(folder, "rev-parse", "--short", "HEAD").strip()
    if folder == root:
        return name
    # A fresh clone leaves a submodule so, and a push would then leave the commit behind.
    detached = "" if _git(folder, "branch", "--show-current").strip() else " (on no branch)"
    return f"{name} in {folder.relative_to(root).as_posix()}/{detached}"


def _has_changed(folder: Path, ours: set[str]) -> bool:
    differing = ("diff", "--name-only", "--no-renames")
    return bool(_listed(folder, ours, *differing) or _listed(folder, ours, *differing, "--cached"))


def _listed(folder: Path, ours: set[str], *command: str) -> list[str]:
    # A repository that git doesn't track is listed with a closing slash, so it is never added.
    paths = _git(folder, *command, "-z").split("\0")
    return [path for path in paths if _key(folder, path) in ours]


def _key(folder: Path, path: str) -> str:
    return unicodedata.normalize("NFC", f"{folder.as_posix()}/{path}")


def _literal(paths: list[str]) -> list[str]:
    return [f":(literal){path}" for path in paths]


def _git(root: Path, *arguments: str, paths: list[str] | None = None) -> str:
    try:
        done = subprocess.run(
            ["git", *arguments],
            cwd=usual(root),
            input="".join(f"{path}\0" for path in paths or ()),
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=_TIMEOUT_SECONDS,
        )
    except FileNotFoundError:
        raise GitRefused("git is not installed, or not on the PATH") from None
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitRefused(f"git did not finish ({error})") from None
    if done.returncode:
        said = " ".join((done.stderr or done.stdout).split())[:400]
        raise GitRefused(f"git {arguments[0]} refused: {said or 'a hook failed'}")
    return done.stdout
