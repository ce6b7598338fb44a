"""Any mix of advances, crashes, twists, undos, syncs, stale saves and the GM's own typing."""

import re
import shutil
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.boxes import ticked
from tests.campaign import Vault
from tests.merges import merge
from tests.vault.disk.faulty_disk import break_at

ANY = st.integers(0, 999)


def mirror(source, target):
    """A sync with nothing to merge. Each device keeps its own journal and undo steps."""
    notes = source.snapshot()
    for path in target.snapshot().keys() - notes.keys():
        (target.root / path).unlink()
    for path, content in notes.items():
        target.write(path, content)


def rolls(vault, path):
    return [line for line in vault.log(path) if re.search(r"Check|d\d+:", line)]


def doubled_dawns(vault, path):
    dawns = Counter(re.match(r"[^:]*: (\[\[[^]|]*)?", line)[0] for line in rolls(vault, path))
    return [dawn for dawn, times in dawns.items() if times > 1]


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.vault = Vault.started(self.folder / "vault")
        self.vault.add_thread("Flood", status="Dire", failures=2)
        self.vault.add_thread("Siege", deadline="2 weeks")
        self.vault.add_thread("Feast", status="Great", successes=2, body="No final newline.")
        self.vault.write("Board.md", "---\nfate: jobs\n---\n| Job | Die |\n|-|-|\n| Hunt | d2 |\n")
        self.vault.run("advance")
        self.other = Vault.bare(self.folder / "other")
        self.typed, self.numbers, self.buffer = [], count(), None

    def teardown(self):
        shutil.rmtree(self.folder)

    def any_note(self, number, folder=""):
        paths = sorted(path for path in self.vault.snapshot() if path.startswith(folder))
        return paths[number % len(paths)] if paths else None

    @rule(days=st.integers(1, 30), pause=st.booleans())
    def advance(self, days, pause):
        self.vault.run("advance", f"{days} days", *["--no-pause"] * (not pause))

    @rule(at=st.integers(0, 50), short=st.booleans(), note=ANY)
    def crash_and_type_on(self, at, short, note):
        break_at(self.vault, ("advance", "2 weeks"), at, short=short)
        self.type_a_line(note, place=-1)
        self.vault.run("advance", "0 days")

    @rule(number=ANY, flags=st.sampled_from([[], ["--fade"], ["--description", "Anew."]]))
    def settle_by_command(self, number, flags):
        twisted = [t for t in self.vault.json("status")["threads"] if t["state"] == "twisted"]
        if twisted:
            deadline = ["--deadline", "3 weeks"] * ("--fade" not in flags)
            self.vault.run("twist", twisted[number % len(twisted)]["name"], *flags, *deadline)

    @rule(number=ANY)
    def settle_by_box(self, number):
        stub = self.any_note(number, "Twists/")
        if stub and "[x]" not in self.vault.read(stub):
            self.vault.tick(stub, "Rewrite")

    @rule(number=ANY, place=ANY)
    def type_a_line(self, number, place):
        self.type_in(self.any_note(number), place)

    def type_in(self, path, place):
        """Anywhere in a body: among our log lines, in a stub, even inside the dashboard."""
        lines = (self.vault.root / path).read_bytes().split(b"\n")
        self.typed.append(f"The GM's line number {next(self.numbers)}.")
        body = len(lines) if place < 0 else lines.index(b"---", 1) + 1
        lines.insert(body + place % (len(lines) - body + 1), self.typed[-1].encode())
        self.vault.write(path, b"\n".join(lines))

    @rule(number=ANY, failures=st.integers(0, 2))
    def edit_a_counter(self, number, failures):
        self.vault.set(self.any_note(number, "Threads/"), failures=failures)

    @rule(number=ANY)
    def rename_a_thread(self, number):
        old = self.any_note(number, "Threads/").removeprefix("Threads/").removesuffix(".md")
        (self.vault.root / f"Threads/{old}.md").rename(self.vault.root / f"Threads/{old}x.md")
        for path in self.vault.snapshot():
            text = re.sub(rf"\[\[{old}(?=[]|\\])", f"[[{old}x", self.vault.read(path))
            self.vault.write(path, text)
        self.buffer = None  # Obsidian's editor follows a rename

    @rule()
    def undo(self):
        if "Start the world" not in self.vault.run("undo", "--dry-run", code=None):
            before, said = self.vault.snapshot(), self.vault.run("undo", code=None)
            if 'Undo "' not in said:
                assert re.search("another device has played since|nothing to undo", said)
                assert self.vault.snapshot() == before

    @rule(number=ANY, days=st.integers(0, 20))
    def open_an_editor_and_play_on(self, number, days):
        self.vault.run("advance", "0 days")
        path = self.any_note(number, "Threads/")
        self.buffer = path, self.vault.read(path)
        self.vault.run("advance", f"{days} days")

    @precondition(lambda self: self.buffer)
    @rule(place=ANY)
    def save_the_old_buffer(self, place):
        (path, text), self.buffer = self.buffer, None
        played = rolls(self.vault, path)
        self.vault.write(path, text)
        self.forget_what_others_lost()
        self.type_in(path, place)
        self.vault.run("advance", "0 days")
        assert rolls(self.vault, path) == played

    @rule()
    def move_to_the_other_device(self):
        mirror(self.vault, self.other)
        self.vault, self.other = self.other, self.vault

    @rule(number=ANY, place=ANY, days=st.integers(1, 20), more=st.sampled_from([0, 0, 10]))
    def play_on_both_devices_and_merge(self, number, place, days, more):
        """Whatever the merge harms must be named. The GM then takes this device's version."""
        mirror(self.vault, self.other)
        base = self.vault.snapshot()
        self.type_a_line(number, place)
        self.vault.run("advance", f"{days + more} days")
        self.other.run("advance", f"{days} days")
        ours, self.buffer = self.vault.snapshot(), None
        for path, theirs in self.other.snapshot().items():
            if path in base and path in ours and ours[path] != theirs:
                texts = (text.decode() for text in (base[path], ours[path], theirs))
                self.vault.write(path, merge(*texts))
        self.forget_what_others_lost()
        for _ in ("the world note, whose problems hide all others", "the rest"):
            for problem in self.vault.json("check", code=None)["problems"]:
                self.vault.write(problem["path"], ours[problem["path"]])

    @rule(number=ANY, days=st.integers(1, 20))
    def merge_a_tick_from_a_phone(self, number, days):
        base = self.vault.read("Fate.md")
        boxes = re.findall(r"(?m)^- \[ \] .*", base)
        box = boxes[number % len(boxes)]
        phone = base.replace(box, box.replace("[ ]", "[x]", 1))
        self.vault.run("advance", f"{days} days")
        assert set(ticked(merge(base, self.vault.read("Fate.md"), phone))) <= set(ticked(phone))

    def lost_lines(self):
        """The ledger's record of our edits may quote a line, which doesn't count as keeping it."""
        notes = self.vault.snapshot()
        notes["Fate ledger.md"] = re.sub(rb"(?m)^[0-9a-f]{8} .*", b"", notes["Fate ledger.md"])
        everything = b"".join(notes.values()).decode()
        return [line for line in self.typed if line not in everything]

    def forget_what_others_lost(self):
        lost = self.lost_lines()
        self.typed = [line for line in self.typed if line not in lost]

    @invariant()
    def no_line_of_the_gms_is_lost(self):
        assert self.lost_lines() == []

    @invariant()
    def no_dawn_is_logged_twice(self):
        for path in self.vault.snapshot():
            if not path.startswith(("Twists/", "Fate.md")):
                assert doubled_dawns(self.vault, path) == [], path


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=25, stateful_step_count=20)
