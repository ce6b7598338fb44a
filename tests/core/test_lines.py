import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.campaign import PROJECT
from tests.core.test_effects import add_war
from tests.odds import world_of
from vaultfate.core.chronicle import entries_from
from vaultfate.core.lines import read_line
from vaultfate.core.registry import lines
from vaultfate.ground.calendars.presets import PRESETS
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.markdown.note import Note
from vaultfate.play.pieces.conflicts.rules import Conflict

SAMPLES = {
    "": ["The miller's geese", "Ähre, *so* it is"],
    "number": ["0", "-12"],
    "date": ["1491-Mirtul-01", "Day 7", "-3-Midsummer"],
    "sum": ["1 + 2 + 3 = 6"],
    "link": ["[[Flood]]", "[[A/Flood|The flood]]", r"[C\#](C%23.md)"],
}
OTHERS = [
    "Salt and ash",
    "Good",
    "2d6 + 1",
    "5 + 4 = 9",
    "1, 2",
    "title, status",
    "Hunt d6: 4, Errand d4: 2",
    "From [[Roads#^night]]: Wolves.",
]


def values_for(shape):
    if (shape or "") in SAMPLES:
        return SAMPLES[shape or ""]
    return [v for v in [*OTHERS, *re.findall(r"[\w ]+", shape)] if re.fullmatch(shape, v)]


@pytest.mark.parametrize("kind", lines(), ids=lambda kind: kind.name)
@settings(max_examples=15)
@given(data=st.data())
def test_each_kind_of_line_reads_back_what_it_wrote(kind, data):
    fields = {
        name: data.draw(st.sampled_from(values_for(shape)))
        for optional, part in kind.parts
        if not optional or data.draw(st.booleans())
        for _, name, shape, _ in part
        if name
    }
    line = kind.write(**fields)
    assert kind.read(line.text) == line
    assert kind.read(f"I wonder if {line.text}") is None or line.text.startswith(
        tuple(fields.values())
    )


def test_every_line_that_format_1_wrote_is_known():
    files = (PROJECT / "tests" / "format-1").rglob("*.md")
    notes = (Note(file.name, file.read_bytes().decode()) for file in files)
    texts = [text for note in notes for _, text in log_entries(note)]
    assert len(texts) > 20
    assert [text for text in texts if not read_line(text, lines())] == []


@pytest.mark.parametrize(
    "remark", ["if Balance 12 → 40", "Balance 12 → 4, toward The Watch.", "Opened the gates."]
)
def test_a_gms_own_dated_line_is_never_taken_for_ours(vault, remark):
    add_war(vault, 12)
    vault.run("advance", "0 days")
    vault.write("War.md", vault.read("War.md") + f"- 1491-Tarsakh-21: {remark}\n")
    assert read_line(remark, lines()) is None
    assert world_of(vault).get(Conflict, "War.md").course == (12,)


def test_a_wrapped_line_of_the_chronicle_is_read_whole():
    note = Note(
        "C.md", "## Mirtul 1491\n\n- 1491-Mirtul-01: The dyke\n  gave way\n  at last.\n  - Mine.\n"
    )
    [entry] = entries_from(note, PRESETS["harptos"], 0)
    assert entry.text == "The dyke gave way at last."
