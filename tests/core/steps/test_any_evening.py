"""Any mix of play, undo, redo, crashes, old copies and hand edits, on two devices that sync."""

import random
import re
from collections import Counter
from itertools import count

import pytest

from tests.campaign import Vault
from tests.merges import merge
from tests.vault.disk.memory_device import Device
from vaultfate.ground.problems import Refusal
from vaultfate.vault.journal import journal

ENTRY = re.compile(r"(?m)^- \d+-\w+-\d+: .*")
REFUSALS = (
    "played since|nothing to (un|re)do|lacks nothing|show nothing of it|is \\w+, so|ten weeks"
)


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    vault = Vault.started(tmp_path_factory.mktemp("evening"))
    vault.add_thread("Flood", "The weir groans.\n", status="Dire", failures=2)
    vault.add_thread("Siege", "Ladders at the wall.\n", deadline="2 weeks")
    vault.add_thread("Feast", "No final newline.", status="Great", successes=2)
    vault.write("Board.md", "---\nfate: jobs\n---\n| Job | Die |\n|-|-|\n| Hunt | d2 |\n")
    vault.run("advance")
    return Device.of(vault).notes


class Evening:
    def __init__(self, notes, seed):
        self.here, self.there = Device(notes), Device(notes)
        self.random, self.numbers = random.Random(seed), count()
        self.typed, self.old_copies = set(), []
        self.undone = {self.here: [], self.there: []}  # the lines that each undo removed

    def any_note(self, folder=""):
        return self.random.choice(sorted(p for p in self.here.notes if p.startswith(folder)))

    def words(self):
        self.typed.add(words := f"Mine{next(self.numbers)}x")
        return words

    def entries(self):
        notes = (p for p in self.here.notes if p.startswith(("Threads/", "Chronicle")))
        return Counter((p, line) for p in notes for line in ENTRY.findall(self.here.read(p)))

    def play(self, command, **values):
        """Playing adds only its own lines, and changes no piece that it has nothing to say of."""
        before, entries = self.here.notes, self.entries()
        report = self.here.run(command, **values)
        told = {entry.path for entry in report.entries}
        for path, line in self.entries() - entries:
            if path != "Chronicle.md" and "by hand" not in line:
                assert any(e.path == path and line.endswith(e.line.text) for e in report.entries)
        assert not entries - self.entries()
        for path in (path for path in before.keys() - told if path.startswith("Threads/")):
            assert re.sub(rb"\n.*by hand.*", b"", self.here.files[path]).startswith(
                re.sub(rb"\n.*by hand.*", b"", before[path])[: before[path].index(b"\n---")]
            )

    def advance(self):
        self.play("advance", span=f"{self.random.randint(1, 25)} days")

    def act(self):
        effect = self.random.choice(["success", "failure", "worse", "pause; start"])
        self.play("act", name=self.any_note("Threads/"), effects=effect)

    def settle(self):
        threads = (p for p in sorted(self.here.notes) if "state: twisted" in self.here.read(p))
        if path := next(threads, None):
            self.play("twist", name=path, deadline="5 weeks")

    def undo(self):
        entries = self.entries()
        self.here.run("undo")
        self.undone[self.here].append({line for _, line in entries - self.entries()})

    def redo(self):
        """It brings back no line that the GM took out."""
        entries = self.entries()
        self.here.run("redo")
        removed = {re.sub(r"\[\[.*?\]\]", "", line) for line in self.undone[self.here].pop()}
        assert {re.sub(r"\[\[.*?\]\]", "", x) for _, x in self.entries() - entries} <= removed

    def undo_or_redo_one(self):
        path, others = self.any_note("Threads/"), self.here.notes
        self.here.run(self.random.choice(["undo", "redo"]), name=path)
        for other in (p for p in others if p.startswith("Threads/") and p != path):
            assert self.here.files[other] == others[other]

    def crash(self):
        step = self.here.plan("advance", span="2 weeks").step
        self.here.carry_out(journal.commit(step), self.random.randrange(60))
        path = self.any_note()
        self.here.files[path] += f"\n{self.words()}\n".encode() * bool(
            self.here.files[path][-9:].strip()
        )
        self.forget_what_others_lost()
        self.here.recover()

    def type_a_line(self):
        """Anywhere in a body: among our log lines, in a stub, even inside the dashboard."""
        lines = self.here.read(path := self.any_note()).split("\n")
        lines.insert(self.random.randint(lines.index("---", 1) + 1, len(lines)), self.words())
        self.here.write(path, "\n".join(lines))

    def edit_a_line(self):
        """Remark on it, reword it, or take it back."""
        text = self.here.read(path := self.any_note("Threads/"))
        for line in [line for line in ENTRY.findall(text) if "Mine" not in line][-1:]:
            ways = [f"\n{line} {{}}", f"\n{line.partition(': ')[0]}: {{}}", ""]
            way = self.random.choice(ways)
            self.here.write(path, text.replace(f"\n{line}", way and way.format(self.words())))

    def edit_a_counter(self):
        text, value = self.here.read(path := self.any_note("Threads/")), self.random.randint(0, 2)
        self.here.write(path, re.sub(r"(?m)^failures: \d", f"failures: {value}", text))

    def rename_a_thread(self):
        old = self.any_note("Threads/")[len("Threads/") : -len(".md")]
        self.here.files[f"Threads/{old}x.md"] = self.here.files.pop(f"Threads/{old}.md")
        for path in self.here.notes:
            self.here.write(
                path, re.sub(rf"\[\[{old}(?=[]|\\])", f"[[{old}x", self.here.read(path))
            )
        self.old_copies = []

    def save_an_old_copy(self):
        path = self.random.choice([self.any_note("Threads/"), "Fate.md"])
        self.old_copies.append((path, self.here.files[path]))
        self.here.files.update([self.random.choice(self.old_copies[-3:])])
        self.forget_what_others_lost()

    def change_device(self):
        own = {path: text for path, text in self.there.files.items() if path[0] == "."}
        self.there.files = own | self.here.notes
        self.here, self.there = self.there, self.here

    def play_on_both_and_merge(self):
        """Whatever the merge harms must be named. The GM then takes this device's version."""
        self.change_device()
        base, span = self.here.notes, f"{self.random.randint(1, 20)} days"
        self.there.run("advance", span=span)
        self.advance()
        ours = self.here.notes
        for path in base.keys() & ours.keys() & self.there.notes.keys():
            if ours[path] != self.there.files[path]:
                texts = (each[path].decode() for each in (base, ours, self.there.files))
                self.here.write(path, merge(*texts))
        for _ in ("the world note, whose problems hide all others", "the rest"):
            for problem in self.here.problems():
                self.here.files[problem.path] = ours[problem.path]
        self.forget_what_others_lost()

    def kept(self):
        return set(re.findall(r"Mine\d+x", b"".join(self.here.notes.values()).decode("latin-1")))

    def forget_what_others_lost(self):
        self.typed &= self.kept()

    def doubled_dawns(self):
        rolls = Counter(
            (path, line.partition(": ")[0])
            for (path, line), times in self.entries().items()
            for _ in range(times)
            if re.match(r"[^:]*: Fate Check \(", line) and "Mine" not in line
        )
        return [dawn for dawn, times in rolls.items() if times > 1]


MOVES = {
    Evening.advance: 6,
    Evening.act: 2,
    Evening.settle: 3,
    Evening.undo: 6,
    Evening.redo: 4,
    Evening.undo_or_redo_one: 4,
    Evening.crash: 1,
    Evening.type_a_line: 3,
    Evening.edit_a_line: 2,
    Evening.edit_a_counter: 1,
    Evening.rename_a_thread: 1,
    Evening.save_an_old_copy: 2,
    Evening.change_device: 2,
    Evening.play_on_both_and_merge: 1,
}


@pytest.mark.parametrize("seed", range(25))
def test_no_word_is_lost_no_hand_edit_reversed_and_no_dawn_rolled_twice(start, seed):
    evening = Evening(start, seed)
    for move in evening.random.choices([*MOVES], [*MOVES.values()], k=40):
        print(move.__name__)
        try:
            move(evening)
        except Refusal as refusal:
            assert re.search(REFUSALS, str(refusal))
        assert evening.typed <= evening.kept()
        assert evening.doubled_dawns() == []
