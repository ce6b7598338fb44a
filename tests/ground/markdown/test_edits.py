"""An edit changes no other byte, whatever the note looks like."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from vaultfate.ground.markdown.edits import LinesEdit, apply_edits, inverse
from vaultfate.ground.markdown.logs import add_lines, add_lines_by_outline, log_entries
from vaultfate.ground.markdown.note import Note, new_note
from vaultfate.ground.markdown.plan import NotePlan
from vaultfate.ground.problems import Unreadable

SOURCES = [
    *(" plain", "   spaced out", ' "double # quoted"', " 'it''s'", "", " null", " 1491-02-30"),
    *(" [a,  b]", " {x: 1}", " [[Link|alias]]", " {{date}}", "\ttabbed", " 💀 é", " no", " 1_000"),
    *("\n  - one\n  # between\n  - two", "\n- flush", " |\n  block\n\n  text", " >-\n  folded"),
    *("\n  deep:\n    deeper: [1]", " wraps\n  over lines", "\n  - x\n  -", "\n  empty:"),
]
BLOCKS = [
    *(
        "Plain words.  ",
        "# Title",
        "---",
        "> [!note]\n> quoted",
        "- a list\n  - nested",
        "| a |\n|-|",
    ),
    *("```\n## Fate log\n- 1: fenced\n```", "%%\n## Fate log\n- 1: hidden\n%%", "~~~\n%%\n~~~"),
    *(
        "<!--\n## Fate log\n-->",
        "odd\x0bbreaks\u2028here\x85",
        "Then\n\n\tindented",
        "## Other\ntext",
    ),
]
LOGS = ["## Fate log\n- Day 1: old", "### fate LOG:\n\n* Day 1: old\n  - my remark", "## Fate log"]
TEXT = st.text(st.characters(exclude_categories=["Cs"]), min_size=1).filter(str.strip)
TRICKY = st.sampled_from(
    ["a: b", "# c", "[[x]]", "null", "no", "1e3", "- a", "<% x %>", "1491-02-30"]
)
NEWLINES = st.sampled_from(["\n", "\r\n", "\r"])


@st.composite
def notes(draw):
    """A note's text in three parts: before one property's value, the value, and after it."""
    sources = draw(st.lists(st.sampled_from(SOURCES), min_size=1, max_size=5))
    tails = [draw(st.sampled_from(["\n", "\n# comment\n", "\n\n", " # why\n"])) for _ in sources]
    tails = ["\n" if s.startswith((" |", " >")) else t for s, t in zip(sources, tails, strict=True)]
    lines = [f"key{n}:{s}{t}" for n, (s, t) in enumerate(zip(sources, tails, strict=True))]
    at = draw(st.integers(0, len(sources) - 1))
    start = draw(st.sampled_from(["", "\ufeff"])) + "---\n" + "".join(lines[:at]) + f"key{at}:"
    rest = tails[at] + "".join(lines[at + 1 :]) + "---\n" + draw(bodies())
    newline = draw(NEWLINES)
    return f"key{at}", *(part.replace("\n", newline) for part in (start, sources[at], rest))


@st.composite
def bodies(draw):
    blocks = draw(st.lists(st.sampled_from(BLOCKS), max_size=5))
    if draw(st.booleans()):
        blocks.insert(draw(st.integers(0, len(blocks))), draw(st.sampled_from(LOGS)))
    return "\n\n".join(blocks) + draw(st.sampled_from(["", "\n", "\n\n"]))


def edited(note, **values):
    edits = NotePlan(values=values).edits(note)
    result, left = apply_edits(note, edits)
    assert left == []
    return result, edits


def is_one_insertion(old, new):
    cut = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(old))
    return len(new) > len(old) and new.endswith(old[cut:])


@settings(max_examples=300)
@given(notes(), TEXT | TRICKY)
def test_setting_a_property_changes_only_its_value_and_can_be_taken_back(parts, value):
    key, start, source, rest = parts
    note = Note("A.md", start + source + rest)
    result, edits = edited(note, **{key: value})
    assert result.text.startswith(start)
    assert result.text.endswith(rest)
    assert result.items(key) == (value,)
    assert apply_edits(result, inverse(edits))[0].text == note.text


@settings(max_examples=150)
@given(notes())
def test_adding_a_property_adds_one_line_and_can_be_taken_back(parts):
    note = Note("A.md", "".join(parts[1:]))
    result, edits = edited(note, last_check="1491-Ches-01")
    assert result.text.replace(f"last_check: 1491-Ches-01{note.newline}", "") == note.text
    assert result.value("last_check") == "1491-Ches-01"
    assert apply_edits(result, inverse(edits))[0].text == note.text


@settings(max_examples=400)
@given(bodies(), NEWLINES)
def test_a_log_line_is_one_insertion_at_the_end_of_the_real_log(body, newline):
    note = Note("A.md", f"---\nstatus: Bad\n---\n{body}".replace("\n", newline))
    once = add_lines(note, "Fate log", ["- Day 8: new"])
    assert is_one_insertion(note.text, once.text)
    assert log_entries(once) == [("Day 1", "old")] * ("Day 1" in body) + [("Day 8", "new")]
    assert once.text == add_lines_by_outline(note, "Fate log", "- Day 8: new").text
    assert not body or once.text.endswith(newline) == note.text.endswith(newline)
    together = add_lines(note, "Fate log", ["- Day 8: new", "- Day 9: newer"])
    assert add_lines(once, "Fate log", ["- Day 9: newer"]).text == together.text


@given(TEXT | TRICKY, st.lists(TEXT | TRICKY, min_size=1, max_size=3))
def test_any_text_in_a_new_note_reads_back_as_that_text(title, aliases):
    text = new_note({"title": title, "aliases": tuple(aliases)})
    assert YAML(typ="safe", pure=True).load(text[4:-4]) == {"title": title, "aliases": aliases}
    assert "<%" not in text


def test_a_log_goes_above_a_code_fence_that_never_closes():
    note = add_lines(Note("A.md", "Text\n\n```\nopen\n"), "Fate log", ["- Day 8: new"])
    assert note.text == "Text\n\n## Fate log\n- Day 8: new\n\n```\nopen\n"


def test_a_log_line_never_lands_inside_a_comment_on_the_line_before():
    note = Note("A.md", "## Fate log\n- Day 1: old %% my\n\nthoughts %%\n\nAfter\n")
    assert add_lines(note, "Fate log", ["- Day 8: new"]).text.endswith(
        "%%\n- Day 8: new\n\nAfter\n"
    )


def test_an_edit_yields_to_a_value_that_the_gm_changed():
    edits = NotePlan(values={"failures": 2}).edits(Note("A.md", "---\nfailures: 1\n---\n"))
    theirs = Note("A.md", "---\nfailures: 0\n---\n")
    result, (left,) = apply_edits(theirs, [*edits, LinesEdit("Fate log", ("- Day 8: new",))])
    assert result.text == "---\nfailures: 0\n---\n## Fate log\n- Day 8: new\n"
    assert str(left) == 'A.md:2  failures is left as you have it: "0".'


def test_an_edit_that_would_disturb_another_property_is_refused():
    note = Note("Flood.md", "---\nfailures: &count 1\nomens: *count\n---\n")
    plan = NotePlan(values={"failures": 2})
    with pytest.raises(Unreadable, match="without disturbing"):
        apply_edits(note, plan.edits(note))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("more", ["", "\n## Later\n```\ncode\n```\n"])
def test_a_line_for_a_past_day_goes_above_the_later_days_of_its_month(newline, more):
    lines = ["- 1491-Ches-30: A.", "- 1491-Mirtul-02: B.", "- 1491-Mirtul-11: C."]

    def note():
        return Note("Log.md", ("\n".join(["## Log", *lines, ""]) + more).replace("\n", newline))

    for at, line in (
        (1, "- 1491-Mirtul-01: D."),
        (3, "- 1491-Mirtul-02: E."),
        (5, "- 1492-Ches-01: F."),
    ):
        added = add_lines(note(), "Log", [line])
        lines.insert(at, line)
        assert added.text == note().text


def test_a_new_heading_may_go_above_another():
    note = Note("Log.md", "Mine.\n\n## Mirtul\n- 1491-Mirtul-02: B.\n")
    plan = NotePlan(lines={"Ches": ["- 1491-Ches-30: A."]}, above={"Ches": "Mirtul"})
    added, _ = apply_edits(note, plan.edits(note))
    assert added.text == note.text.replace("## ", "## Ches\n- 1491-Ches-30: A.\n\n## ")
    assert apply_edits(added, inverse(plan.edits(note)))[0].text == note.text
