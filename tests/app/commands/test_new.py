import os

import pytest

QUEST = "---\ntags: [quest]  # mine\nstatus: Active\ndeadline: someday\n---\n# Ash\n\nSmugglers.\n"


def test_a_new_thread_has_its_deadline_counted_and_is_secret(vault):
    vault.run("new", "thread", "Flood", "--status", "bad", "--deadline", "4 weeks")
    made = vault.properties("Threads/Flood.md")
    assert (made["status"], made["deadline"], made["publish"]) == ("Bad", "1491-Mirtul-30", "false")


@pytest.mark.parametrize(
    ("typed", "file", "title"),
    [
        ("Who shot: the reeve?", "Who shot the reeve", "Who shot: the reeve?"),
        ("../Up/Down", "Up Down", "../Up/Down"),
        ("Threads/Flood.md", "Flood", "Flood"),
        ("[[Flood]]", "Flood", "Flood"),
    ],
)
def test_a_name_that_no_file_may_have_becomes_the_title(vault, typed, file, title):
    vault.run("new", "thread", typed)
    assert vault.thread(file)["title"] == title


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (("thread", "Siege", "--status", "Dier"), "Did you mean Dire?"),
        (("thread", "Siege", "--deadline", "1 Hammer 1491"), "already past"),
        (("thread", "???"), "Add a word"),
        (("thread", "flood"), "Threads/Flood.md already exists"),
        (("quest", "Fate"), "already exists, as one of vaultfate's notes (world)"),
        (("quest", "Rats", "--tier", "9"), "from 1 (hardest) to 5"),
    ],
)
def test_a_slip_makes_nothing(vault, arguments, says):
    vault.add_thread("Flood")
    assert says in vault.refused("new", *arguments)


@pytest.mark.parametrize(
    "text", [QUEST, "\ufeff" + QUEST.replace("\n", "\r\n"), "# Ash\n\n---\nNo properties.\n"]
)
def test_adopting_only_adds_lines_and_undo_takes_them_away(vault, text):
    vault.write("Quests/Ash.md", text)
    assert "Adopted Quests/Ash.md" in vault.run("new", "thread", "ash", "--status", "Dire")
    lines = iter(vault.read("Quests/Ash.md").lstrip("\ufeff").splitlines(keepends=True))
    assert all(line in lines for line in text.lstrip("\ufeff").splitlines(keepends=True))
    assert vault.thread("Ash")["status"] == "Dire"
    vault.run("undo")
    assert vault.read("Quests/Ash.md") == text


def test_names_that_are_taken_get_the_prefix_and_stay_the_gms_through_a_twist(vault):
    vault.write("Ash.md", QUEST.replace("tags", "title: My title\nfate: doomed\ntags"))
    vault.run("new", "thread", "Ash", "--status", "Bad", "--deadline", "1 day")
    vault.run("advance")
    vault.run("twist", "Ash", "--status", "Dire", "--deadline", "none", "--title", "Cinders")
    found = vault.properties("Ash.md")
    theirs = [found[key] for key in ("fate", "status", "deadline", "title")]
    assert theirs == ["doomed", "Active", "someday", "My title"]
    ours = [found[f"fate_{key}"] for key in ("fate", "status", "deadline", "title")]
    assert ours == ["thread", "Dire", "None", "Cinders"]


def test_quests_and_conflicts_are_adopted_too(vault):
    vault.write("Rats.md", "---\ntier: Heroic\n---\n")
    vault.write("Docks.md", "Two gangs.\n")
    vault.run("new", "quest", "Rats", "--tier", "2")
    vault.run("new", "conflict", "Docks", "--side-3", "A", "--side-18", "B", "--balance", "9")
    status = vault.json("status")
    assert (status["quests"][0]["tier"], status["conflicts"][0]["balance"]) == (2, 9)
    assert vault.properties("Rats.md")["tier"] == "Heroic"


def test_a_near_miss_is_pointed_out_and_once_adopted_keeps_its_counters(vault):
    text = "---\nstatus: Dire\ndeadline: none\nfailures: 2\n---\n"
    vault.write("Plots/Siege.md", text)
    for command in ("check", "status"):
        assert "Plots/Siege.md:1  this looks like a thread" in vault.run(command)
    vault.run("advance")
    assert vault.read("Plots/Siege.md") == text
    vault.run("new", "thread", "Siege")
    assert [vault.thread("Siege")[key] for key in ("status", "failures")] == ["Dire", 2]
    assert "fate_" not in vault.read("Plots/Siege.md")


def test_a_note_among_the_threads_with_no_properties_is_pointed_out_and_adopted(vault):
    vault.write("Threads/Idea.md", "Just an idea.\n")
    assert "has no status" in vault.run("check")
    vault.run("new", "thread", "Idea")
    assert vault.thread("Idea")["status"] == "Neutral"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("\n---\nstatus: Bad\n---\n", "Ash.md:1  its properties aren't read"),
        ("---\nstatus: Bad\n", "Ash.md:1  the properties never end"),
        ("---\nwhere: [[A]], [[B]]\n---\n", "Ash.md:2  the properties are not valid YAML"),
        ("Café".encode("cp1252"), "UTF-8"),
    ],
)
def test_a_note_whose_properties_cannot_be_read_is_not_adopted(vault, text, says):
    vault.write("Ash.md", text)
    assert says in vault.refused("new", "thread", "Ash")


def test_a_curled_apostrophe_is_the_same_name(vault):
    vault.write("Ideas/Ilse’s Trial.md", "")
    assert "Adopted Ideas/Ilse’s Trial.md" in vault.run("new", "thread", "Ilse's Trial")


def test_part_of_a_name_adopts_nothing_but_says_what_it_might_have_meant(vault):
    vault.write("Ideas/The Drowned Bell.md", "")
    assert "adopt Ideas/The Drowned Bell.md" in vault.run("new", "thread", "Drowned Bell")
    assert vault.read("Ideas/The Drowned Bell.md") == ""
    assert "adopt" not in vault.run("new", "thread", "Bell")


def test_of_two_notes_with_one_name_the_path_picks_one_and_links_carry_it(vault):
    vault.write("North/Flood.md", "")
    vault.write("South/Flood.md", "")
    assert "North/Flood.md, South/Flood.md" in vault.refused("new", "thread", "Flood")
    vault.run("new", "thread", "South/Flood", "--deadline", "1 day")
    vault.run("new", "thread", "North/Flood")
    assert "fits several notes: North/Flood, South/Flood" in vault.refused("close", "Flood")
    vault.run("advance")
    assert vault.properties(vault.notes_in("Twists")[0])["thread"] == "[[South/Flood|Flood]]"
    assert "[[Flood]]" not in vault.read("Fate.md") + vault.read("Chronicle.md")


def test_a_template_is_never_adopted(vault):
    vault.write(".obsidian/templates.json", '{"folder": "Templates"}')
    vault.write("Templates/Heist.md", "")
    assert "templates" in vault.refused("new", "thread", "Templates/Heist")
    assert "Made Threads/Heist.md" in vault.run("new", "thread", "Heist")


@pytest.mark.parametrize("roll", ["d2", "d6", "2d6+1", "d20", "d%", "4d6kh3", "d4-d4"])
def test_a_new_rule_has_a_table_that_fits_its_dice(vault, roll):
    vault.run("new", "rule", "Weather", "--roll", roll, "--every", "1 day")
    assert vault.json("check")["problems"] == []
    vault.run("advance", "3 weeks")
    assert 0 < sum("Something stirs" in line for line in vault.log("Rules/Weather.md")) < 30


def test_a_note_among_the_threads_with_a_status_of_its_own_can_be_adopted(vault):
    wolves = vault.add_thread("Wolves", status="In progress")
    vault.run("new", "thread", "wolves", "--status", "Bad")
    assert vault.properties(wolves)["status"] == "In progress"
    assert vault.thread("Wolves")["status"] == "Bad"


def test_an_adopted_notes_own_rumour_is_not_taken_for_one_to_tell(vault):
    theirs = "---\nrumour: He is the lich\nrumor_delay: 3 weeks\n"
    vault.write("Guy.md", theirs + "---\n")
    vault.run("new", "thread", "Guy")
    assert vault.read("Guy.md").startswith(theirs)
    assert vault.json("status")["rumours"] == []


@pytest.mark.parametrize(
    ("path", "text", "finished"),
    [
        ("Rats.md", "---\ncompleted: true\n---\n", True),
        ("Rats.md", "---\nstatus: Completed\n---\n", True),
        ("Rats.md", "---\nstatus: resolved\n---\n", True),
        ("Rats.md", "---\nresolved: yes\n---\n", True),
        ("Rats.md", "---\nquestStatus: Done\n---\n", True),
        ("Rats.md", "---\ntags: [quest/completed]\n---\n", True),
        ("Rats.md", "**Status:** ✅ Complete\n", True),
        ("Rats.md", "#quest #failed #cellar\n", True),
        ("Completed/Rats.md", "", True),
        ("Rats.md", "---\ncompleted: false\nstatus: Not completed\n---\n- [x] Done\n", False),
    ],
)
def test_adopting_a_note_that_says_it_is_finished_warns(vault, path, text, finished):
    vault.write(path, text)
    assert ("looks finished" in vault.run("new", "quest", "Rats")) == finished


@pytest.mark.parametrize("kind", ["quest", "thread"])
def test_an_adopted_note_keeps_its_title_and_gains_no_blank_one(vault, kind):
    vault.write("Items/Sack.md", "---\ntitle: Sack of Holding\n---\n")
    assert "Items/Sack.md, a note that you already had" in vault.run("new", kind, "sack")
    assert vault.properties("Items/Sack.md").get("fate_title") != ""
    assert "Sack of Holding" in vault.run("status")


@pytest.mark.parametrize("answer", ["y", "n", ""])
@pytest.mark.parametrize("arguments", [("new", "quest", "sack"), ("import", "Items/")])
def test_a_terminal_asks_before_adopting(vault, arguments, answer):
    pty = pytest.importorskip("pty")
    vault.write("Items/Sack.md", "A sack.\n")
    ours, theirs = pty.openpty()
    process = vault.start(*arguments, stdin=theirs, stdout=theirs)
    os.write(ours, f"{answer}\n".encode())
    assert process.wait(60) == (answer != "y")
    assert "[y/N]" in os.read(ours, 65536).decode()
    assert ("fate:" in vault.read("Items/Sack.md")) == (answer == "y")


@pytest.mark.parametrize("name", ["Events", "Travel", "travel"])
def test_a_rule_from_the_gms_own_note_uses_their_table_and_not_our_recipe(vault, name):
    vault.write(f"Tables/{name}.md", "| d2 | What |\n|-|-|\n| 1 | Geese |\n| 2 | More geese |\n")
    vault.run("new", "rule", "Road", "--from", name, "--every", "1 day")
    assert "geese" in vault.run("advance", "1 day").lower()


def test_a_recipe_is_still_found_beside_a_note_of_its_name_that_has_no_table(vault):
    vault.write("Travel.md", "Mind the roads.\n")
    assert "Made Rules/Travel events.md" in vault.run("new", "rule", "--from", "travel")


@pytest.mark.parametrize("typed", ["Wiki/Weir", "Wiki/Weir.md", "[[Weir]]"])
def test_a_note_outside_the_worlds_folder_gets_the_reason_and_a_way_on(bare_vault, typed):
    vault = bare_vault
    vault.run("--world", "Marsh", "init")
    vault.write("Wiki/Weir.md", "The weir is cracking.\n")
    said = " ".join(vault.refused("new", "thread", typed).split())
    assert "Wiki/Weir.md is outside Marsh/" in said and "--linked" in said
    vault.run("new", "thread", typed, "--linked")
    assert vault.properties("Marsh/Threads/Weir in play.md")["plays"] == "[[Weir]]"
    assert vault.read("Wiki/Weir.md") == "The weir is cracking.\n"


def test_a_whole_path_means_that_note_and_no_namesake(vault):
    vault.write("Flood.md", "Mine.\n")
    vault.write("Threads/Flood.md", "Another.\n")
    assert "Adopted Flood.md" in vault.run("new", "thread", "Flood.md")
    assert vault.read("Threads/Flood.md") == "Another.\n"


@pytest.mark.parametrize("typed", ["Flood", "Flood ", "Plots/Flood .md", "[[Flood ]]"])
def test_a_note_whose_name_ends_in_a_space_is_played_like_any_other(vault, typed):
    vault.write("Plots/Flood .md", "Rain.\n")
    assert "Adopted Plots/Flood .md" in vault.run("new", "thread", typed, "--deadline", "1 day")
    vault.tick("Fate.md", "Pick [[Flood .md|Flood]]")
    vault.run("advance", "2 days")
    vault.run("twist", "Flood", "--fade")
    assert vault.properties("Plots/Flood .md")["fate_state"] == "faded"


def test_a_slip_is_laid_at_its_field(vault):
    said = vault.refused(
        "new", "conflict", "Docks", "--side-3", "A", "--side-18", "B", "--every", "x"
    )
    assert said.startswith('--every "x"')


def test_a_clock_brings_in_the_recipe_that_it_plays(vault):
    for name in ("Cult", "Guild"):
        vault.run("new", "clock", name, "--rule", "Faction clock")
    assert vault.notes_in("Rules") == ["Rules/Faction clock.md"]
    assert len(vault.json("status")["clocks"]) == 2


def test_a_note_with_broken_properties_can_be_played_by_a_link(vault):
    vault.write("Ash.md", text := "---\nwhere: [[A]], [[B]]\n---\nSmugglers use the cove.\n")
    assert "--linked" in vault.refused("new", "quest", "Ash")
    vault.run("new", "quest", "Ash", "--linked")
    assert vault.read("Ash.md") == text and "Smugglers" in vault.read("Quests/Ash in play.md")
