"""The plugin's end of the bridge, over a real folder. plugin/tests has the real one in Chromium."""

import json
import os
import re
import time
from base64 import b64decode, b64encode
from pathlib import Path
from unittest.mock import patch

from vaultfate.app.plugin.exchange import connect
from vaultfate.vault.detect import aliases_in


class Stopped(BaseException):
    """Obsidian was closed."""


class Dialog:
    """Sends what plugin/src/form/dialog.ts does."""

    def __init__(self, plugin, command, given):
        self.plugin, self.command, self.given, self.typed = plugin, command, given, {}
        self.fill()

    def fill(self, **typed):
        self.typed |= typed
        values = self.given | self.typed
        reply = self.plugin.send(
            "form", command=self.command, given=self.given, values=values, open=self.plugin.active
        )
        assert "refusal" not in reply, reply["refusal"]
        self.form = reply["form"]
        self.fields = {field["name"]: field for field in self.form["fields"]}
        return self

    def choices(self, name):
        return {each["value"]: each for each in self.fields[name]["choices"]}

    def send(self, added=(), **typed):
        values = dict(self.fill(**typed).given)
        for name, field in self.fields.items():
            if (value := (self.given | self.typed).get(name, field["default"])) or field["default"]:
                values[name] = value
        values.update(added)  # by a remedy
        return self.plugin.run(self.command, {"about": self.form["about"]}, **values)

    def submit(self, **typed):
        reply = self.send(**typed)
        assert not reply.keys() & {"refusal", "question"}, reply.get("refusal") or reply["question"]
        return reply.get("page") or reply["report"]


class Plugin:
    def __init__(self, vault, settings=".obsidian"):
        self.root, self.settings = vault.root, settings
        self.progress, self.reads, self.writes = [], set(), []
        self.exchange = connect(self.progress.append)
        self.before_write = lambda path, content: None
        self.overview, self.world, self.typing = None, None, []
        self.deaf = False  # Obsidian has yet to hear of what changes
        self.seconds, self.active = 0, ""
        self._known = None

    def send(self, want, **details):
        with patch("vaultfate.app.plugin.session.monotonic", lambda: self.seconds):
            return self._converse(want, details)

    def _converse(self, want, details):
        message = {"request": {"want": want, "world": self.world, **details}}
        message["typing"] = self.typing
        while "reply" not in (said := json.loads(self.exchange(json.dumps(message)))):
            try:
                message = {"result": getattr(self, f"_{said.pop('do')}")(**said)}
            except OSError as error:
                message = {"error": str(error)}
        self.overview = said["reply"].get("overview", self.overview)
        return said["reply"]

    def run(self, command, /, seen=(), **values):
        return self.send("run", command=command, values=values, seen=dict(seen))

    def click(self, button):
        assert button["now"]
        return self.run(button["command"], button.get("seen", ()), **button.get("values", {}))

    def play(self, command, /, **values):
        reply = self.run(command, **values)
        assert "refusal" not in reply, reply["refusal"]
        return reply.get("page") or reply["report"]

    def refused(self, command, /, **values):
        refusal = self.run(command, **values)["refusal"]
        return " ".join([*(p["message"] for p in refusal["problems"]), refusal["message"]])

    def open(self, command, /, **given):
        return Dialog(self, command, given)

    @property
    def panel(self):
        self.send("form", command="check", given={})  # unlike a look, this writes nothing
        return self.overview["world"]

    @property
    def cards(self):
        return [card for section in self.panel["sections"] for card in section["cards"]]

    def look(self):
        """And again if it asks to, with its clock moved on instead of waiting."""
        reply = self.send("look")
        self.seconds += 3
        return self.send("look") if reply.get("again") else reply

    def _survey(self, keys):
        files = {f.relative_to(self.root).as_posix(): f for f in self.root.rglob("*.md")}
        now = {path: file.read_bytes() for path, file in files.items() if path[0] != "."}
        whole, known = self._known is None, self._known or {}
        self._known = now = known if self.deaf else now
        changed = [path for path in {*now, *known} if now.get(path) != known.get(path)]
        telling = re.compile(rb"(?im)^\w*(?:%b)\w*:" % keys.encode())
        return {
            "name": self.root.name,
            "settings": self.settings,
            "whole": whole,
            "notes": {path: aliases_in(now[path]) if path in now else None for path in changed},
            "read": [p for p in changed if p in now and (not whole or telling.search(now[p]))],
        }

    def _folders(self):
        return [folder.name for folder in self.root.iterdir() if folder.is_dir()]

    def _read(self, paths, limit):
        self.reads.update(paths)
        files = (self.root / path for path in paths)
        return [b64encode(f.read_bytes()).decode() if f.is_file() else None for f in files]

    def _mentioning(self, paths):
        names = {path: b"[[" + Path(path).stem.encode() for path in paths}
        notes = self._known.items()
        return {p: [o for o, text in notes if o != p and names[p] in text] for p in paths}

    def _modified(self, path):
        return (self.root / path).stat().st_mtime if (self.root / path).exists() else None

    def _list(self, path):
        return [file.name for file in (self.root / path).glob("*")]

    def _wait(self, seconds):
        self.deaf = False
        time.sleep(seconds / 10)

    def _about_to(self, path, content=None):
        self.writes.append(path)
        self.before_write(path, content)

    def _delete(self, path):
        self._about_to(path)
        (self.root / path).unlink(missing_ok=True)

    def _put(self, path, content):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        self._about_to(path, content)
        (self.root / path).write_bytes(content)

    def _write(self, path, text):
        self._put(path, text.encode())

    def _append(self, path, text):
        self._about_to(path)
        with (self.root / path).open("ab") as file:
            file.write(text.encode())

    def _publish(self, path, base64):
        draft = f"{path.rpartition('.')[0]}.draft"
        self._put(draft, b64decode(base64))
        self._delete(path)
        self._about_to(path)
        os.rename(self.root / draft, self.root / path)

    def _swap(self, path, before, after):
        file = self.root / path
        if (file.read_bytes().decode(errors="replace") if file.exists() else None) != before:
            return False
        if after is None:
            self._delete(path)
        else:
            self._write(path, after)
        return True
