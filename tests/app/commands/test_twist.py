import re

import pytest

from tests.app.plugin.plugin import Plugin

STUB = "Twists/Flood 1491-Mirtul-01.md"
WAS = "The [[Weir|old weir]] groans,\nand [[Ilse]] won't leave."


@pytest.fixture
def flood(vault):
    body = f"# Flood\n#plot\n\n## Description\n{WAS}\n\nMore notes.\n"
    path = vault.add_thread("Flood", body, failures=2, aliases="[Deluge]", place='"[[Town]]"')
    vault.run("advance", "--roll", "Flood=4")
    return path


def test_the_stub_sets_the_gm_up_to_write(vault, flood):
    stub = vault.read(STUB)
    assert "> The [[Weir|old weir]] groans,\n> and [[Ilse]] won't leave.\n" in stub
    assert "- 1491-Mirtul-01: Fate Check (Bad): 4, rolled by the GM. **Failure** 3/3.\n" in stub
    assert "> - [[Town]], [[Weir|old weir]] and [[Ilse]]\n" in stub
    assert re.search(r"## Imagine\n(- .*\?\n){3}\n## New description\n", stub)
    assert "suggest **Dire**" in stub
    assert stub.count("- [ ] ") == 3
    assert "twist Flood" in vault.run("twist")


def test_any_writing_command_settles_a_ticked_stub(vault, flood):
    vault.set(STUB, new_title="'Ruin: part 2'", new_status="dire", new_deadline="2 weeks")
    vault.edit(STUB, "## New description\n", "## New description\nThe weir is gone.\n")
    vault.tick(STUB, "Rewrite")
    vault.run("new", "thread", "Other")
    properties = vault.properties(flood)
    assert [
        properties[key] for key in ("title", "aliases", "status", "deadline", "fate_state")
    ] == [*("Ruin: part 2", ["Deluge", "Ruin: part 2"], "Dire", "1491-Mirtul-20", "open")]
    assert "## Description\nThe weir is gone.\n\nMore notes.\n" in vault.read(flood)
    assert vault.properties(STUB)["fate_state"] == "settled"
    assert "won't leave." in vault.read(STUB)


@pytest.mark.parametrize(
    ("box", "flag", "state"),
    [("fade", "--fade", "faded"), ("dealt with it", "--handled", "closed")],
)
def test_a_box_and_its_flag_end_the_thread_alike(vault, flood, tmp_path, box, flag, state):
    by_flag = vault.copy(tmp_path / "flag")
    by_flag.run("twist", "Deluge", flag)
    vault.tick(STUB, box)
    vault.run("advance", "0 days")
    assert vault.thread("Flood")["state"] == state
    assert vault.read(flood) == by_flag.read(flood)


def test_a_description_edited_since_the_twist_is_not_replaced(vault, flood):
    vault.edit(flood, "groans", "creaks")
    vault.edit(STUB, "## New description\n", "## New description\nThe weir is gone.\n")
    assert "left as you have it" in vault.run("twist", "Flood")
    assert "creaks" in vault.read(flood)
    assert vault.thread("Flood")["state"] == "open"


def test_a_description_flag_keeps_words_that_no_stub_holds_in_the_log(vault, flood):
    (vault.root / STUB).unlink()
    assert "its stub is missing" in vault.run("check")
    vault.run("twist", "Flood", "--description", "Mud.")
    assert "\nMud.\n" in vault.read(flood)
    assert "groans, and [[Ilse]] won't leave." in vault.log(flood)[-1]


def test_a_description_property_is_the_one_replaced(vault):
    path = vault.add_thread("Flood", "Body stays.\n", failures=3, description=">\n  Old\n  words")
    vault.run("twist", "Flood", "--description", "New: words")
    assert vault.properties(path)["description"] == "New: words"
    assert "Body stays." in vault.read(path)
    assert "> Old words" in vault.read("Twists/Flood 1491-Tarsakh-21.md")


def test_an_expired_thread_needs_a_new_deadline_but_never_stops_the_clock(vault):
    vault.add_thread("Flood", deadline="1 week")
    vault.run("advance")
    assert "needs a new deadline" in vault.refused("twist", "Flood")
    vault.tick(STUB, "Rewrite")
    assert "Fill in new_deadline" in vault.run("advance")
    vault.set(STUB, new_deadline="none")
    assert len(vault.json("advance")["events"]) == 1
    assert vault.thread("Flood")["deadline"] is None


def test_two_ticked_boxes_settle_nothing(vault, flood):
    vault.tick(STUB, "Rewrite")
    vault.tick(STUB, "fade")
    assert "several boxes are ticked" in vault.run("advance")
    assert vault.thread("Flood")["state"] == "twisted"


def test_a_box_quoted_in_code_or_a_comment_is_no_tick(vault, flood):
    quoted = "```\n- [x] Let it fade\n```\n%%\n- [x] Let it fade\n%%\n"
    vault.write(STUB, vault.read(STUB) + quoted)
    vault.run("advance")
    assert vault.thread("Flood")["state"] == "twisted"


def test_a_taken_stub_name_gets_a_number(vault):
    vault.write(STUB, "Mine.\n")
    vault.add_thread("Flood", deadline="1 week")
    vault.run("advance")
    assert vault.read(STUB) == "Mine.\n"
    assert vault.properties("Twists/Flood 1491-Mirtul-01 2.md")["cause"] == "expired"


def test_templater_code_is_not_live_in_a_stub_and_still_counts_as_the_same_text(vault):
    path = vault.add_thread("Flood", "Hello <% tp.file.title %>.\n", deadline="1 week")
    vault.run("advance")
    assert "<%" not in vault.read(STUB)
    vault.edit(STUB, "## New description\n", "## New description\nGone.\n")
    vault.run("twist", "Flood", "--deadline", "none")
    assert "\nGone.\n" in vault.read(path)


def test_a_thread_renamed_outside_obsidian_keeps_its_stub(vault, flood):
    (vault.root / flood).rename(vault.root / "Threads/Torrent.md")
    vault.tick(STUB, "fade")
    vault.run("advance")
    assert vault.thread("Torrent")["state"] == "faded"


def test_closing_a_twisted_thread_puts_its_stub_away(vault, flood):
    vault.run("close", "Flood", "--reason", "They built a dam.")
    assert vault.log(flood)[-1] == "1491-Mirtul-01: **Closed**: They built a dam."
    assert vault.json("status")["twists"][0]["state"] == "settled"
    assert "no twist waiting" in vault.refused("twist", "Flood")
    assert "not in play" in vault.refused("close", "Flood")


@pytest.mark.parametrize(
    "written",
    [
        "Intro.\n\n### Clues\n- rope\n- [ ] a wet boot",
        "Intro.\n\n---\n\nMore.",
        "Intro.\n\n> A song.",
    ],
)
def test_a_new_description_is_all_that_is_under_its_heading(vault, flood, written):
    vault.edit(STUB, "## New description\n", f"## New description\n{written}\n\n---\n")
    vault.run("twist", "Flood")
    assert f"## Description\n{written}\n\nMore notes.\n" in vault.read(flood)


def test_a_guessed_description_is_quoted_but_stays_and_the_next_twist_replaces_ours(vault):
    theirs = "**Patron**: Wenna\n\nThe weir groans.\n\n"
    flood = vault.add_thread("Flood", f"{theirs}## Secrets\nIlse did it.\n", failures=2)
    vault.run("advance", "--roll", "Flood=4")
    assert "\n> The weir groans.\n" in vault.read(STUB)
    before = vault.read(flood)
    vault.run("twist", "Flood", "--description", "Mud.")
    vault.run("undo")
    assert vault.read(flood) == before
    for new in ("It is gone.", "It is rebuilt."):
        vault.run("twist", "Flood", "--description", new)
        assert f"---\n{theirs}## Description\n{new}\n\n## Secrets\n" in vault.read(flood)
        vault.set(flood, failures=3)


def test_a_waiting_twist_follows_a_date_that_is_corrected_backward(vault, flood):
    vault.set("Fate.md", today="1490-Mirtul-01")
    vault.run("advance", "--corrected")
    assert vault.json("check")["problems"] == []
    vault.set(STUB, new_status="Dire")
    vault.run("twist", "Flood")
    assert vault.thread("Flood")["status"] == "Dire"


def test_a_stub_settles_its_own_thread_and_not_a_newer_one_of_that_name(vault):
    old = vault.add_thread("Arc 1/Flood", failures=2)
    vault.run("advance", "--roll", "Flood=4")
    new = vault.add_thread("Flood")
    vault.tick(STUB, "Let it fade")
    vault.run("advance", "1 day")
    assert [vault.properties(path).get("fate_state") for path in (old, new)] == ["faded", None]


def test_a_ticked_rewrite_does_not_reopen_a_thread_that_the_gm_closed(vault, flood):
    vault.set(flood, fate_state="closed")
    vault.tick(STUB, "Rewrite")
    assert "its thread is closed" in vault.run("advance", "1 day")
    assert vault.thread("Flood")["state"] == "closed"


def test_aliases_that_are_not_a_plain_list_are_left_alone(vault, flood):
    vault.edit(flood, "aliases: [Deluge]", "aliases:\n  - Deluge\n  - {x: y}")
    assert "not a plain list" in vault.run("twist", "Flood", "--title", "Ruin")
    assert "aliases:\n  - Deluge\n  - {x: y}\n" in vault.read(flood)


def test_a_copy_of_a_twisted_thread_does_not_take_its_stub(vault, flood):
    vault.write("Threads/Plague.md", vault.read(flood))
    vault.tick(STUB, "Let it fade")
    vault.run("advance", "1 day")
    assert [vault.thread(name)["state"] for name in ("Flood", "Plague")] == ["faded", "twisted"]


def test_a_deleted_threads_stub_is_not_applied_to_a_new_one_of_that_name(vault, flood):
    (vault.root / flood).unlink()
    vault.run("new", "thread", "Flood")
    vault.tick(STUB, "Let it fade")
    assert "has no such twist" in vault.run("advance", "1 day")
    assert vault.thread("Flood")["state"] == "open"


def test_settling_with_nothing_written_says_that_nothing_changed(vault, flood):
    assert "back in play just as it was" in vault.run("twist", "Flood")
    vault.run("undo")
    assert "just as it was" not in vault.run("twist", "Flood", "--status", "Dire")


@pytest.mark.parametrize(
    "first", ["One.\n\nTwo.", "One.\n\n- a *clue*\n- more\n\n### Two\nThree.", "* One\n\nTwo."]
)
@pytest.mark.parametrize(
    "body",
    ["Old.\n", "## Description\nOld.\n\nMine.\n", "> [!note] Description\n> Old.\n\nMine.\n"],
)
def test_a_new_description_replaces_all_of_the_last_one(vault, body, first):
    path = vault.add_thread("Flood", body, failures=2)
    vault.run("advance", "--roll", "Flood=4")
    vault.run("twist", "Flood", f"--description={first}")
    vault.run("twist", "Flood", "--reopen")
    assert "Old." in vault.read(path) and not re.search("One|Two|clue", vault.read(path))
    vault.run("twist", "Flood")
    vault.write(path, vault.read(path).replace("- a *clue*", "* a _clue_"))
    vault.set(path, failures=2)
    vault.run("advance", "--roll", "Flood=4")
    assert "Two" in vault.read("Twists/Flood 1491-Mirtul-11.md")
    vault.run("twist", "Flood", "--description", "Last.")
    assert "Last.\n" in vault.read(path) and not re.search("One|Two|clue", vault.read(path))
    assert ("Mine." in vault.read(path)) == ("Mine." in body)


def test_a_description_that_is_given_keeps_what_the_stub_had(vault, flood):
    vault.edit(STUB, "## New description\n", "## New description\nA first thought.\n")
    vault.run("twist", "Flood", "--fade", "--description", "It dries up.")
    assert "A first thought." in vault.read(STUB)
    assert vault.log("Chronicle.md")[-1].count("Faded from the story.** It dries up.") == 1
    assert "first thought" not in vault.read("Chronicle.md")


def test_a_field_that_is_emptied_in_the_form_is_blank(vault, flood):
    vault.set(STUB, new_title="Ruin", new_status="dire", new_deadline="2 weeks")
    vault.edit(STUB, "## New description\n", "## New description\nThe weir is gone.\n")
    Plugin(vault).open("twist", name=STUB).submit(title="", deadline="", description="")
    thread = vault.thread("Flood")
    assert (thread["title"], thread["status"], thread["deadline"]) == ("Flood", "Dire", None)
    assert WAS in vault.read(flood) and "The weir is gone." in vault.read(STUB)


def test_a_retitled_threads_stub_goes_by_its_new_title(vault, flood):
    vault.run("twist", "Flood", "--title", "Ruin")
    vault.set(flood, failures=2)
    vault.run("advance", "--roll", "Flood=4")
    assert "Twists/Ruin 1491-Mirtul-11.md" in vault.notes_in("Twists")


@pytest.mark.parametrize("ending", [("twist", "--fade"), ("twist", "--handled"), ("close",)])
def test_ending_an_adopted_note_leaves_its_own_status_to_the_gm(vault, ending):
    vault.write("Plots/Flood.md", "---\nstatus: Active\nresolved: false\n---\nRain.\n")
    vault.run("new", "thread", "Plots/Flood.md", "--status", "Bad")
    vault.run("act", "Flood", "3 failures")
    said = vault.run(ending[0], "Flood", *ending[1:])
    assert '"status: Active"' in said and '"resolved: false"' in said
    assert "status: Active\nresolved: false\n" in vault.read("Plots/Flood.md")
