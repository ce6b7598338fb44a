from zlib import crc32

import pytest

from vaultfate.vault.journal import undo_store

STUB = "Twists/Flood 1491-Mirtul-01.md"
EVERY_WRITING_COMMAND = [
    ("new", "thread", "Flood", "--deadline", "4 weeks"),
    ("new", "thread", "Pell the Ferryman"),
    ("new", "quest", "Rats", "--tier", "2"),
    ("new", "jobs", "Guildhall"),
    ("new", "conflict", "Docks", "--side-3", "Hand", "--side-18", "Watch"),
    ("new", "rule", "Doom", "--from", "front"),
    ("new", "clock", "The Tide Rises", "--rule", "Doom"),
    ("import", "List"),
    ("take", "Rats"),
    ("advance", "--roll", "Hanging=2", "--for", "Resting"),
    ("twist", "Hanging", "--title", "Escape", "--status", "Dire", "--description", "She ran."),
    ("news", "--tell", "Hanging"),
    ("wrap", "Session 12", "--do", "[[Crake]] dies", "--thread", "Who?", "--at", "Saltmere"),
    ("act", "Flood", "failure", "--on", "1491-Tarsakh-25"),
    ("set", "Flood", "--status", "Dire"),
    ("release", "Pell the Ferryman", "--clean"),
    ("advance", "9 weeks"),
    ("brief",),
    ("close", "Rats", "--reason", "Done"),
]


@pytest.fixture
def twisted(vault):
    vault.add_thread("Flood", failures=2)
    vault.before = vault.snapshot(dashboard=False)
    vault.run("advance", "--roll", "Flood=4")
    return vault


def test_every_writing_command_is_undone_byte_for_byte_many_steps_deep(sample):
    sample.write("List.md", "## Thread: Salt Tax\n- **Status**: Good\n")
    history = []
    for command in EVERY_WRITING_COMMAND:
        history.append(sample.snapshot(dashboard=False))
        sample.run(*command)
        assert sample.snapshot(dashboard=False) != history[-1]
    while history:
        assert "left as you have it" not in sample.run("undo")
        assert sample.snapshot(dashboard=False) == history.pop()
    assert "nothing to undo" in sample.refused("undo")


def test_init_is_undone_too(bare_vault):
    bare_vault.run("init", "--bases")
    bare_vault.run("undo")
    assert bare_vault.snapshot() == {}
    bare_vault.run("redo")
    assert sorted(bare_vault.snapshot()) == ["Fate.md", "Threads.base"]
    bare_vault.edit("Fate.md", "## Today", "Mine.\n## Today")
    bare_vault.run("undo")
    assert "Mine." in bare_vault.read("Fate.md")


def test_line_ends_comments_and_a_missing_final_newline_come_back(vault):
    typed = "\ufeff---\r\nStatus: 'bad' # mine\r\nfailures:\r\ndeadline: 4w\r\n---\r\nRain."
    vault.write("Threads/Flood.md", typed)
    vault.run("advance", "--roll", "Flood=4")
    vault.run("undo")
    assert vault.read("Threads/Flood.md") == typed


def test_a_dry_run_names_the_step_and_its_notes_and_writes_nothing(twisted):
    before = twisted.snapshot()
    said = twisted.run("undo", "--dry-run")
    assert 'Undo "Advance from 1491-Tarsakh-21 to 1491-Mirtul-01"' in said
    assert f"It would change {STUB}" in said
    assert twisted.snapshot() == before
    twisted.run("undo")
    assert twisted.snapshot(dashboard=False) == twisted.before


def test_weeks_that_are_played_again_roll_the_same_dice(sample):
    first = sample.json("advance", "5 weeks", "--no-pause")
    sample.run("undo")
    assert sample.json("advance", "5 weeks", "--no-pause")["events"] == first["events"] != []


def test_what_the_gm_typed_since_stays_and_is_listed(twisted):
    twisted.edit("Threads/Flood.md", "afoot.", "afoot. The dam creaks.")
    twisted.edit("Threads/Flood.md", "**Failure** 3/3.", "**Failure** 3/3. Ouch!")
    twisted.set("Threads/Flood.md", failures=1)
    said = twisted.run("undo")
    assert 'failures is left as you have it: "1"' in said
    assert 'the line "1491-Mirtul-01: Fate Check' in said
    assert twisted.read("Threads/Flood.md") == (
        "---\nstatus: Bad\nfailures: 1\n---\nSomething is afoot. The dam creaks.\n\n## Fate log\n"
        "- 1491-Mirtul-01: Fate Check (Bad): 4, rolled by the GM. **Failure** 3/3. Ouch!\n"
    )


def test_properties_that_obsidian_reformatted_are_still_ours(twisted):
    body = twisted.read("Threads/Flood.md").split("---\n")[2]
    head = 'fate_state: "twisted"\nlast_check: "1491-Mirtul-01"\nfailures: "0"\nstatus: Bad\n'
    twisted.write("Threads/Flood.md", f"---\n{head}tags:\n  - wet\n---\n{body}")
    assert "left as" not in twisted.run("undo")
    assert twisted.properties("Threads/Flood.md") == {
        **{"failures": "2", "status": "Bad", "tags": ["wet"]}
    }
    assert twisted.log("Threads/Flood.md") == []


def test_a_renamed_thread_is_found_and_the_links_that_obsidian_mended_are_still_ours(twisted):
    (twisted.root / "Threads/Flood.md").rename(twisted.root / "Threads/Deluge.md")
    for path in ("Chronicle.md", STUB, "Fate.md"):
        twisted.write(path, twisted.read(path).replace("[[Flood]]", "[[Deluge]]"))
    twisted.run("undo")
    assert twisted.read("Threads/Deluge.md").encode() == twisted.before["Threads/Flood.md"]
    assert sorted(twisted.snapshot()) == ["Fate.md", "Threads/Deluge.md"]


def test_a_deleted_note_is_not_mistaken_for_a_renamed_one(vault):
    vault.run("new", "thread", "Siege", "--description", "Ladders.")
    siege = vault.read("Threads/Siege.md")
    vault.run("new", "thread", "Flood", "--description", "Rain.")
    vault.run("close", "Siege")
    vault.run("close", "Flood")
    (vault.root / "Threads/Flood.md").unlink()
    (vault.root / "Threads/Siege.md").rename(vault.root / "Threads/Storm.md")
    assert "Threads/Flood.md:1  this note can't be found" in vault.run("undo")
    assert vault.thread("Storm")["state"] == "closed"
    vault.run("undo")
    assert vault.read("Threads/Storm.md") == siege


def test_a_link_that_the_gm_pointed_elsewhere_is_the_gms_writing(twisted):
    twisted.edit(STUB, "> [[Flood]]", "> [[The Dam]]")
    twisted.run("undo")
    assert "[[The Dam]]" in twisted.read(STUB)


def test_a_deleted_note_is_named_and_the_rest_is_undone(twisted):
    (twisted.root / "Threads/Flood.md").unlink()
    assert "Threads/Flood.md:1  this note can't be found" in twisted.run("undo")
    assert twisted.json("status")["today"] == "1491-Tarsakh-21"


def test_a_stub_that_the_gm_began_stays_and_a_redo_reuses_it(twisted):
    twisted.edit(STUB, "## New description\n", "## New description\nThe ward drowns.\n")
    assert f"{STUB}:1  you have written in this note" in twisted.run("undo")
    assert twisted.json("status")["threads"][0]["state"] == "open"
    twisted.run("advance", "--roll", "Flood=4")
    assert twisted.notes_in("Twists") == [STUB]
    twisted.run("twist", "Flood")
    assert "The ward drowns." in twisted.read("Threads/Flood.md")


def test_a_stub_that_the_gm_only_renamed_stays(twisted):
    (twisted.root / STUB).rename(twisted.root / "Twists/The weir breaks.md")
    assert "renamed it, so it stays" in twisted.run("undo")
    assert twisted.notes_in("Twists") == ["Twists/The weir breaks.md"]


def test_a_note_of_properties_alone_stays_whole_whichever_part_the_gm_edits(vault):
    vault.write("Threads/Flood.md", "---\nstatus: Bad\n---")
    vault.run("advance")
    vault.edit("Threads/Flood.md", "## Fate log", "Rain.\n\n## Fate log")
    vault.run("undo")
    assert vault.read("Threads/Flood.md") == "---\nstatus: Bad\n---\n\nRain."


def test_a_job_that_the_gm_fleshed_out_stays_and_a_redo_makes_no_second(vault):
    vault.write("Board.md", "---\nfate: jobs\n---\n| Job | Die |\n|---|---|\n| Hunt | d1 |\n")
    vault.run("advance")
    [job] = vault.notes_in("Quests")
    vault.write(job, vault.read(job) + "An owlbear.\n")
    vault.run("undo")
    assert [event["date"] for event in vault.json("advance")["events"]] == ["1491-Mirtul-01"]
    assert vault.notes_in("Quests") == [job]
    assert "An owlbear." in vault.read(job)


def test_a_job_that_came_and_went_within_one_jump_is_not_missed_and_is_undone(sample):
    board = "Job boards/Ferry house board.md"
    before = sample.read(board)
    sample.run("advance", "30 weeks", "--no-pause")
    assert [line for line in sample.log(board) if "**New**: “" in line]
    assert "lacks" not in sample.run("check")
    sample.edit(board, "\n## ", "\nMine.\n\n## ")
    sample.run("undo")
    assert sample.read(board) == before.replace("\n## ", "\nMine.\n\n## ", 1)


def test_no_box_is_left_ticked(twisted):
    twisted.tick(STUB, "fade")
    twisted.run("advance", "1 day")
    twisted.tick("Fate.md", "Advance a day")
    twisted.run("undo")
    assert "[x]" not in twisted.read(STUB) + twisted.read("Fate.md")
    twisted.run("advance", "1 day")
    assert twisted.thread("Flood")["state"] == "twisted"


def test_a_box_of_the_gms_own_in_a_stub_stays_ticked(twisted):
    twisted.write(STUB, twisted.read(STUB) + "\n## Prep\n- [x] **Draw** the map\n")
    twisted.run("twist", "Flood", "--fade")
    twisted.run("undo")
    assert "[x] **Draw**" in twisted.read(STUB)


def test_the_store_keeps_only_so_many_steps(vault, monkeypatch):
    monkeypatch.setattr(undo_store, "MAX_STEPS", 3)
    for _ in range(5):
        vault.run("advance", "1 day")
    for _ in range(3):
        vault.run("undo")
    assert "nothing to undo" in vault.refused("undo")
    assert vault.json("status")["today"] == "1491-Tarsakh-23"


def test_a_step_keeps_none_of_the_long_text_that_it_left_alone(vault):
    years = "".join(
        f"- {1000 + n}-Ches-01: {crc32(bytes(n))} happened.\n" for n in range(8000, 10_000)
    )
    flood = vault.add_thread("Flood", f"Rain.\n\n## Fate log\n{years}", deadline="'9 weeks'")
    before = vault.snapshot(dashboard=False)
    vault.run("advance")
    assert max((vault.root / ".vaultfate/undo").iterdir()).stat().st_size < 10_000
    vault.run("undo")
    assert vault.snapshot(dashboard=False) == before
    vault.run("advance")
    vault.edit(flood, "- 9000-Ches-01: ", "- 9000-Ches-01: Typed since. ")
    vault.run("undo")
    assert vault.read(flood).replace("Typed since. ", "").encode() == before[flood]


def test_git_markers_are_called_what_they_are(twisted):
    twisted.edit("Threads/Flood.md", "status: Bad", "<<<<<<< HEAD\nstatus: Bad\n=======\n>>>>>>> b")
    assert "Threads/Flood.md:2  git left conflict markers" in twisted.refused("undo")


def test_a_damaged_step_is_named(twisted):
    max((twisted.root / ".vaultfate/undo").iterdir()).write_bytes(b"{")
    assert "is damaged" in twisted.refused("undo")


@pytest.mark.parametrize(
    "where", [{"body": "The weir groans.\n"}, {"description": "The weir groans."}]
)
def test_a_description_that_cannot_be_put_back_is_kept_in_the_log(vault, where):
    flood = vault.add_thread("Flood", failures=2, **where)
    vault.run("advance", "--roll", "Flood=4")
    vault.run("twist", "Flood", "--description", "The mill drowns.")
    vault.edit(flood, "The mill", "The old mill")
    assert "the old one is in its log" in vault.run("undo")
    vault.run("undo")
    assert "The old mill drowns." in vault.read(flood)
    assert vault.log(flood) == [
        '1491-Mirtul-01: Before a rewrite that was undone, it read: "The weir groans."'
    ]


def test_a_roll_that_the_gm_remarked_on_is_not_logged_again_when_replayed(vault):
    flood = vault.add_thread("Flood")
    vault.run("advance", "--roll", "Flood=11")
    vault.edit(flood, "No change.", "No change. Phew!")
    vault.run("undo")
    vault.run("advance", "--roll", "Flood=11")
    assert [line[-5:] for line in vault.log(flood) if "Fate Check" in line] == ["Phew!"]


@pytest.mark.parametrize("typed", ["nce goes on.", " goes on."])
def test_typing_that_ran_on_into_our_line_is_kept_and_the_roll_is_logged_once(vault, typed):
    flood = vault.add_thread("Flood", "A sente")
    vault.run("advance", "--roll", "Flood=11")
    vault.write(flood, vault.read(flood) + typed)
    vault.run("undo")
    assert vault.read(flood).endswith(f"A sente{typed}" if typed[0] != " " else typed)
    vault.run("advance", "--roll", "Flood=11")
    assert (vault.read(flood).count("Fate Check"), vault.read(flood).count(typed)) == (1, 1)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("text", ["Rats in the mill.\n", "# Rats\n\nIn the mill.\n\n## Fate log\n"])
@pytest.mark.parametrize("more", ["", "\nMore, typed at the very end.\n", "\n## Later\nMore.\n"])
def test_an_import_that_is_undone_leaves_no_trace_though_the_gm_has_typed(
    vault, text, more, newline
):
    path = "Hooks/Rats.md"
    text, more = (each.replace("\n", newline) for each in (text, more))
    vault.write(path, text)
    vault.run("import", "Hooks", "--as", "quest")
    assert "Opened" in vault.read(path)
    vault.write(
        path, vault.read(path).replace("mill", "old mill").replace("quest", "'quest'") + more
    )
    vault.run("undo")
    assert vault.read(path) == text.replace("mill", "old mill") + more


def test_a_thread_that_was_renamed_and_reworded_is_known_by_its_log(vault):
    flood = vault.add_thread("Flood", "Rain.\n")
    vault.add_thread("Siege")
    vault.run("advance", "--to", "today")
    before = vault.read(flood)
    vault.run("advance")
    vault.write("Threads/Deluge.md", vault.read(flood).replace("Rain", "Hail"))
    (vault.root / flood).unlink()
    assert "can't be found" not in vault.run("undo")
    assert vault.read("Threads/Deluge.md") == before.replace("Rain", "Hail")
    assert {event["note"] for event in vault.json("advance")["events"]} == {"Deluge", "Siege"}


def test_renamed_notes_that_differ_only_in_a_link_are_told_apart(vault):
    texts = [vault.read(vault.add_thread(name, f"About [[{name}ton]].\n")) for name in "AB"]
    vault.run("advance", "--to", "today")
    for name in "AB":
        (vault.root / f"Threads/{name}.md").rename(vault.root / f"Threads/New {name}.md")
    vault.run("undo")
    assert [vault.read(f"Threads/New {name}.md") for name in "AB"] == texts
