"""One commit of our files alone. Names and messages never pass through a command line."""

import subprocess
import unicodedata
from pathlib import Path

from vaultfate.engine.steps import STATE_FOLDER, Step

_TIMEOUT_SECONDS = 120
_FROM_INPUT = ("--pathspec-from-file=-", "--pathspec-file-nul")


class GitRefused(Exception):
    pass


def commit_step(root: Path, step: Step) -> str:
    """Gives the commit's short name."""
    ours = {unicodedata.normalize("NFC", change.path) for change in step.changes}

    def listed(*which: str) -> list[str]:
        paths = _git(root, "ls-files", "-z", *which).split("\0")
        return [path for path in paths if unicodedata.normalize("NFC", path) in ours]

    tracked, new = listed("--cached"), listed("--others", "--exclude-standard")
    if not tracked and not new:
        raise GitRefused("git ignores the notes that changed")
    message = root / STATE_FOLDER / "commit-message"
    message.write_bytes("\n".join([step.label, "", *step.story]).encode())
    if new:
        _git(root, "add", "--intent-to-add", *_FROM_INPUT, paths=_literal(new))
    try:
        options = ("--only", "--quiet", "--cleanup=whitespace", f"--file={message}")
        _git(root, "commit", *options, *_FROM_INPUT, paths=_literal(tracked + new))
    except GitRefused:
        if new:
            _git(root, "update-index", "--force-remove", "-z", "--stdin", paths=new)
        raise
    return _git(root, "rev-parse", "--short", "HEAD").strip()


def _literal(paths: list[str]) -> list[str]:
    return [f":(literal){path}" for path in paths]


def _git(root: Path, *arguments: str, paths: list[str] | None = None) -> str:
    try:
        done = subprocess.run(
            ["git", *arguments],
            cwd=root,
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
