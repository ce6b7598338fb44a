"""Threads as GMs really type and save them."""

import unicodedata

import pytest

FLOOD = "Threads/Flood.md"


def write(vault, properties, body="Rain.\n", path=FLOOD):
    vault.write(path, f"---\n{properties}\n---\n{body}")


@pytest.mark.parametrize(
    "line",
    [
        "Status: dire",
        'status: "DIRE "',
        "status:\n  - Dire",
        "status: [Dire]",
        "status: 💀 Dire",
        "status:\tDire",
        "'status' : Dire",
        "status: Active\nfate_status: Dire",
    ],
)
def test_a_status_is_read_however_it_is_typed_and_left_so(vault, line):
    write(vault, line)
    vault.run("advance")
    assert "Fate Check (Dire)" in vault.log(FLOOD)[-1]
    assert vault.read(FLOOD).startswith(f"---\n{line}\n")


@pytest.mark.parametrize(
    ("typed", "after"),
    [
        ('failures: "1"', 'failures: "2"'),
        ("failures: 1.0", "failures: 2"),
        ("Failures:   1 # ouch", "Failures:   2 # ouch"),
        ("failures:", "failures: 1"),
        ("failures: ", "failures: 1"),
        ("failures: # none yet", "failures: 1 # none yet"),
        ("failures: null", "failures: 1"),
        ("failures: 9\nfate_failures: 0", "failures: 9\nfate_failures: 1"),
    ],
)
def test_a_counter_is_edited_in_its_own_style(vault, typed, after):
    write(vault, f"{typed}\nstatus: Bad")
    vault.run("advance", "--roll", "Flood=2")
    assert vault.read(FLOOD).startswith(f"---\n{after}\nstatus: Bad\n")


@pytest.mark.parametrize(
    ("properties", "line", "said"),
    [
        ("fate: thread\nstatus: Active", 3, "fate_status"),
        ("fate: thread", 1, "status is missing"),
        ("fate: thraed\nstatus: Bad", 2, "Did you mean thread?"),
        ("status: Bad\nfailures: -1", 3, "whole number"),
        ("status: Bad\nfailures: many", 3, "whole number"),
        ("status: Bad\nfailures: 1\nFailures: 2", 4, "given twice"),
        ("status: Bad\nsuccesses: 3\nfailures: 3", 4, "both at 3"),
        ("status: [Bad, Dire]", 2, "several values"),
        ("status: Bad\ndeadline: soon", 3, '"4 weeks"'),
        ("status: Bad\ndeadline: 1 Ches 1491", 3, "already past"),
        ("status: Bad\nfate_state: pausd", 3, "Did you mean paused?"),
        ("status: Bad\nx: &n 1\nfailures: *n", 4, "alias"),
        ("fate: thread\nstatus:\xa0Bad", 3, "no-break space"),
        ("fate: true\nstatus: Bad", 2, "fate: thread"),
        ("status: Bad\nnote: it: broke", 3, "not valid YAML"),
        ('status: Bad\nnote: "never closed\nmore: 1', 3, "not valid YAML"),
    ],
)
def test_a_mistake_is_named_with_its_line(vault, properties, line, said):
    write(vault, properties)
    (problem,) = vault.json("check", code=1)["problems"]
    assert (problem["path"], problem["line"]) == (FLOOD, line)
    assert said in problem["message"]
    assert said in vault.refused("advance")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_note_of_ours_that_is_not_utf8_says_so(vault, encoding):
    vault.write("Plots/Café.md", "---\nfate: thread\nstatus: Bad\n---\nCafé.\n".encode(encoding))
    assert "not UTF-8" in vault.refused("advance")


def test_properties_that_never_end_say_so(vault):
    vault.write("Plots/Flood.md", "---\nfate: thread\nstatus: Bad\nRain.\n")
    assert "never end" in vault.refused("advance")


def test_three_failures_typed_by_hand_twist_at_once(vault):
    write(vault, "status: Bad\nfailures: 4")
    vault.run("advance", "0 days")
    assert vault.notes_in("Twists") == ["Twists/Flood 1491-Tarsakh-21.md"]


@pytest.mark.parametrize(
    ("path", "text", "said"),
    [
        ("Lore/A.md", "---\nstatus: Bad\ndeadline: soon\nfailures: 1\n---\n", "fate: thread"),
        ("Lore/A.md", "\n---\nfate: thread\nstatus: Bad\n---\n", "blank line above"),
        ("Threads/A.md", "Just an idea.\n", "no status"),
        ("Threads/A.md", "\n---\nstatus: Bad\n---\n", "blank line above"),
    ],
)
def test_a_near_miss_is_pointed_out_and_untouched(vault, path, text, said):
    vault.write(path, text)
    assert said in vault.run("check")
    assert said in vault.run("status")
    vault.run("advance")
    assert vault.read(path) == text


def test_a_misspelt_property_is_pointed_out(vault):
    write(vault, "status: Bad\ndealine: 4 weeks")
    assert "Flood.md:3  dealine is not read. Did you mean deadline?" in vault.run("status")


def test_notes_that_are_not_ours_are_never_touched_or_mentioned(vault):
    marked = "---\nfate: thread\nstatus: Dier\n---\n"
    theirs = {
        ".obsidian/templates.json": '{"folder": "z_Templates"}',
        ".obsidian/app.json": '{"userIgnoreFilters": ["Old/", "/draft\\\\d/"]}',
        ".obsidian/plugins/templater-obsidian/data.json": '{"templates_folder": "Tpl"}',
        **dict.fromkeys(
            ["z_Templates/T.md", "Tpl/T.md", "Old/T.md", "draft1.md", ".trash/T.md"], marked
        ),
        "Broken.md": "---\nname: [unclosed\n---\n",
        "Broken too.md": "---\nfate: drowned\nname: [unclosed\n---\n",
        "Latin.md": "---\nname: Café\n---\n".encode("cp1252"),
        "Ilse.md": "---\nstatus: Alive\nfate: Hanged at dawn\n---\n",
        "Aspect.md": "---\nfate: true\n---\n",
        "Nested.md": "---\nstats:\n  fate: 3\n---\n",
        "Threads/Index.md": "---\nfate: false\nstatus: Bad\n---\n",
    }
    for path, text in theirs.items():
        vault.write(path, text)
    before = vault.snapshot()
    assert vault.json("check")["problems"] == []
    vault.run("advance")
    assert {path for path, text in vault.snapshot().items() if before.get(path) != text} == {
        "Fate.md",
    }


def test_long_frontmatter_and_any_case_of_folder_are_ordinary(vault):
    padding = "".join(f"key{number}: {'x' * 40}\n" for number in range(300))
    write(vault, f"{padding}Fate: Thread\nstatus: Bad", path="Lore/Long.md")
    write(vault, "status: Bad", path="threads/Act 1/Flood.MD")
    assert {event["note"] for event in vault.json("advance")["events"]} == {"Long", "Flood"}


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_name_with_accents_and_emoji_is_found_and_rolls_the_same(vault, form):
    path = vault.add_thread(unicodedata.normalize(form, "Zoë’s Café 🌊"))
    assert vault.json("advance", "--pick", "zoe's cafe")["events"][0]["dice"] == [[5], [2, 4]]
    assert len(vault.log(path)) == 2


def test_two_threads_with_one_name_both_play_and_their_links_carry_the_path(vault):
    for act in ("One", "Two"):
        write(
            vault,
            f"status: Bad\ndeadline: 1 week\ndescription: Act {act}",
            path=f"Threads/{act}/Flood.md",
        )
    assert "Threads/One/Flood, Threads/Two/Flood" in vault.refused("close", "Flood")
    vault.run("advance")
    assert [vault.properties(stub)["thread"] for stub in vault.notes_in("Twists")] == [
        "[[Threads/Two/Flood|Flood]]",
        "[[Threads/One/Flood|Flood]]",
    ]
    vault.run("twist", "Two/Flood", "--fade")
    assert [t["state"] for t in vault.json("status")["threads"]] == ["twisted", "faded"]
