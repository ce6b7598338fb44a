"""Any mix of advances, crashes, twists, undos and the GM's own typing."""

import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tests.campaign import Vault
from tests.disk.faulty_disk import break_at

ANY = st.integers(0, 999)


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
        self.typed = []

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
        """Anywhere in a body: among our log lines, in a stub, even inside the dashboard."""
        path = self.any_note(number)
        lines = (self.vault.root / path).read_bytes().split(b"\n")
        self.typed.append(f"The GM's line number {len(self.typed)}.")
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

    @rule()
    def undo(self):
        if len(list((self.vault.root / ".vaultfate/undo").iterdir())) > 1:  # but not `init`
            self.vault.run("undo")

    @invariant()
    def no_line_of_the_gms_is_lost(self):
        everything = b"".join(self.vault.snapshot().values()).decode()
        assert [line for line in self.typed if line not in everything] == []

    @invariant()
    def no_dawn_is_logged_twice(self):
        for path in self.vault.snapshot():
            if not path.startswith(("Twists/", "Fate.md")):
                rolls = (line for line in self.vault.log(path) if re.search(r"Check|d\d+:", line))
                dawns = Counter(re.match(r"[^:]*: (\[\[[^]|]*)?", line)[0] for line in rolls)
                assert [dawn for dawn, count in dawns.items() if count > 1] == [], path


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=25, stateful_step_count=20)
