"""A real vault on disk, and the ways in which a GM works on it."""

import json
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

from click.testing import CliRunner
from ruamel.yaml import YAML

from vaultfate.app.terminal import main

PROJECT = Path(__file__).resolve().parents[1]
COMMAND = shutil.which("vaultfate", path=sysconfig.get_path("scripts"))
_DASHBOARD = re.compile(rb"(?s)<!-- vaultfate dashboard begins.*?dashboard ends[^\n]*-->")


class Vault:
    def __init__(self, root):
        self.root = Path(root)

    @classmethod
    def bare(cls, root):
        (Path(root) / ".obsidian").mkdir(parents=True)
        return cls(root)

    @classmethod
    def started(cls, root, *options):
        vault = cls.bare(root)
        start = ("--today", "1491-Tarsakh-21", "--party-level", "4", "--seed", "amber-heron-41")
        vault.run("init", *start, *options)
        return vault

    @classmethod
    def sample(cls, root):
        return cls(shutil.copytree(PROJECT / "sample-vault", root))

    def copy(self, root):
        return Vault(shutil.copytree(self.root, root, symlinks=True))

    def run(self, *arguments, code=0, input=None):
        """Run a command in this process, check its exit code, and give all that it printed."""
        return self._invoke(arguments, code, input).output

    def json(self, *arguments, code=0):
        return json.loads(self._invoke((*arguments, "--json"), code, None).stdout)

    def refused(self, *arguments):
        """Run a command that must exit 1 and change no note."""
        before = self.snapshot()
        output = self.run(*arguments, code=1)
        assert self.snapshot() == before
        return output

    def start(self, *arguments, **options):
        """Start the installed command as a process of its own."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | options
        return subprocess.Popen([COMMAND, *arguments], cwd=self.root, encoding="utf-8", **options)

    def _invoke(self, arguments, code, input):
        arguments = ["--vault", str(self.root), *arguments]
        result = CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)
        assert code is None or result.exit_code == code, result.output
        return result

    def write(self, path, text):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def edit(self, path, old, new):
        text = self.read(path)
        assert old in text, text
        self.write(path, text.replace(old, new, 1))

    def set(self, path, **values):
        """Type these properties, as YAML, in place of or above those that the note has."""
        text = self.read(path)
        for key, value in values.items():
            line = f"{key}: {value}"
            old = re.search(rf"(?m)^{key}:[^\r\n]*", text)
            text = (
                text.replace(old[0], line, 1) if old else text.replace("---\n", f"---\n{line}\n", 1)
            )
        self.write(path, text)

    def tick(self, path, words):
        """Tick the first box whose label holds these words."""
        lines = self.read(path).splitlines()
        line = next(line for line in lines if line.startswith("- [ ] ") and words in line)
        self.edit(path, line, line.replace("[ ]", "[x]", 1))

    def add_thread(self, name, body="Something is afoot.\n", **properties):
        lines = "".join(
            f"{key}: {value}\n" for key, value in ({"status": "Bad"} | properties).items()
        )
        self.write(f"Threads/{name}.md", f"---\n{lines}---\n{body}")
        return f"Threads/{name}.md"

    def properties(self, path):
        """Read by a YAML library and not by vaultfate, with every value as text."""
        head = re.split(r"(?m)^---\r?$", self.read(path).lstrip("\ufeff"), maxsplit=2)[1]
        return YAML(typ="base", pure=True).load(head)

    def log(self, path):
        return re.findall(r"(?m)^- ([^:\r\n]*\d[^:\r\n]*: [^\r\n]*)", self.read(path))

    def thread(self, name):
        return next(t for t in self.json("status", code=None)["threads"] if t["name"] == name)

    def notes_in(self, folder):
        return sorted(f"{folder}/{file.name}" for file in (self.root / folder).glob("*.md"))

    def snapshot(self, dashboard=True):
        """The bytes of every file but vaultfate's and git's own.

        The dashboard tells of the steps that were taken, so it may be left out.
        """
        files = {file.relative_to(self.root).as_posix(): file for file in self.root.rglob("*")}
        return {
            path: file.read_bytes() if dashboard else _DASHBOARD.sub(b"", file.read_bytes())
            for path, file in files.items()
            if file.is_file() and not path.startswith((".vaultfate/", ".git/"))
        }
