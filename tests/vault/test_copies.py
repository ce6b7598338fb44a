"""A copy of a note is reported and left alone. A sequel is played."""

import pytest

FLOOD = "Threads/Flood.md"
WEIR = "The weir at Millbrook won't last another wet month.\n"
NAMES = [
    "{} 1",
    "{} 2",
    "{} (1)",
    "{}(1)",
    "{} copy",
    "{} copy 2",
    "{} - Copy",
    "{} - Copy (2)",
    "{} - Kopie",
    "{}-DESKTOP-4F2K9",
    "{}-Sam’s MacBook Pro",
    "{}_Laptop_Jan-03-0901-2026_Conflict",
    "{}_1",
    "{} (old)",
    "{} v2",
    "{} 2026-01-03",
    "{}.bak",
    "Old {}",
    "Copy of {}",
    "Archive/{}",
    "Act one/{}",
    "The weir",
    "{} (conflict 2026-01-03)",
    "{} [conflicted]",
    "{}.conflicted",
    "{} (# Edit conflict 2026-01-03 k3f9a2C #)",
    "{} (# Name clash 2026-01-03 k3f9a2C #)",
]


def reported(vault):
    return [problem["path"] for problem in vault.json("check")["problems"]]


def threads(vault):
    return sorted(thread["name"] for thread in vault.json("status")["threads"])


@pytest.mark.parametrize("name", NAMES)
def test_a_copy_of_a_thread_is_reported_and_never_played(vault, name):
    vault.add_thread("Flood", WEIR)
    vault.run("advance", "--roll", "Flood=12")
    copy, text = f"Threads/{name.format('Flood')}.md", vault.read(FLOOD)
    vault.write(copy, text)
    report = vault.json("advance", "--roll", "Flood=12")
    assert {event["note"] for event in report["events"]} == {"Flood"}
    assert [problem["path"] for problem in report["problems"]] == [copy]
    assert vault.read(copy) == text


@pytest.mark.parametrize("name", ["{} 2", "{}-DESKTOP-4F2K9"])
def test_copies_of_every_kind_of_note_change_nothing(sample, tmp_path, name):
    sample.run("advance", "2 weeks", "--no-pause")
    sample.run("news", "--tell", "Hanging")
    clean = sample.copy(tmp_path / "clean")
    ours = [p for p, text in sample.snapshot().items() if b"\nfate: " in text and p[-3:] == ".md"]
    copies = {f"{name.format(path[:-3])}.md": sample.read(path) for path in ours}
    assert {"Fate.md", "Chronicle.md", "News.md"} < set(ours)
    for path, text in copies.items():
        sample.write(path, text)
    assert set(reported(sample)) - set(reported(clean)) == set(copies)
    for vault in (sample, clean):
        vault.write("Links.md", "A job that a copy links to is kept.\n" + "".join(copies.values()))
        vault.run("advance", "4 weeks", "--no-pause")
    played, expected = sample.snapshot(dashboard=False), clean.snapshot(dashboard=False)
    assert {path: text for path, text in played.items() if path not in copies} == expected
    assert {path: sample.read(path) for path in copies} == copies


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("wet month", "very wet month"),
        ("wet month", "dry month"),
        ("month.\n", "month.\n\nPell has a plan.\n"),
        ("status: Bad", "status: Dire"),
        ("\n", "\r\n"),
    ],
)
@pytest.mark.parametrize("weeks", [0, 1])
def test_a_copy_that_was_typed_in_is_still_a_copy(vault, old, new, weeks):
    vault.add_thread("Flood", WEIR)
    for _ in range(weeks):
        vault.run("advance")
    vault.write("Threads/Flood 2.md", vault.read(FLOOD).replace(old, new))
    assert threads(vault) == ["Flood"]


@pytest.mark.parametrize("weeks", [0, 1, 2])
def test_a_copy_stays_one_after_a_twist_has_rewritten_the_original(vault, weeks):
    vault.add_thread("Flood", WEIR)
    for week in range(3):
        if week == weeks:
            vault.write("Threads/Flood 2.md", vault.read(FLOOD))
        vault.run("advance", "--roll", "Flood=4")
    vault.run("twist", "Flood", "--description", "Eels have taken over the mill.")
    assert threads(vault) == ["Flood"]


@pytest.mark.parametrize("first", [WEIR, ""])
@pytest.mark.parametrize(
    "template", ["", "\n## Stakes\nWho gains, and who loses, if it goes on?\n"]
)
def test_a_sequel_is_a_real_thread_even_if_it_opens_on_the_same_day(vault, first, template):
    vault.add_thread("Flood", first + template * bool(first))
    vault.add_thread("Flood 2", "The water is back, and this time it is salt.\n" + template)
    vault.run("advance", "--roll", "Flood=12", "--roll", "Flood 2=12")
    assert (threads(vault), reported(vault)) == (["Flood", "Flood 2"], [])


def test_a_sequel_with_the_same_words_and_a_history_of_its_own_is_real(vault):
    vault.add_thread("Flood", WEIR)
    vault.run("advance")
    vault.add_thread("Flood 2", f"{WEIR}\n## Fate log\n- 1491-Mirtul-01: Opened.\n")
    assert threads(vault) == ["Flood", "Flood 2"]


def test_a_copy_of_a_sequel_takes_the_next_number(vault):
    vault.add_thread("Flood", WEIR)
    for name in ("Flood 2", "Flood 3"):
        vault.add_thread(name, "The water is back.\n")
    assert (threads(vault), reported(vault)) == (["Flood", "Flood 2"], ["Threads/Flood 3.md"])


def test_a_copy_whose_original_is_gone_is_the_real_one(vault):
    vault.add_thread("Flood (1)", WEIR)
    assert (threads(vault), reported(vault)) == (["Flood (1)"], [])


def test_a_copied_folder_is_reported_but_a_copied_world_is_a_world(vault):
    vault.add_thread("Flood", WEIR, fate="thread")
    vault.write("Threads 2/Flood.md", vault.read(FLOOD))
    assert reported(vault) == ["Threads 2/Flood.md"]
    (vault.root / "Threads 2/Flood.md").unlink()
    for folder in ("Coast", "Coast 2"):
        for path in ("Fate.md", FLOOD):
            vault.write(f"{folder}/{path}", vault.read(path))
    assert reported(vault) == []


def test_a_second_chronicle_never_replaces_the_first(vault):
    vault.add_thread("Flood")
    vault.run("advance")
    second = "---\nfate: chronicle\n---\n## What happened\n- 1491-Mirtul-02: Rain.\n"
    vault.write("Chronicle 2.md", second)
    before = vault.log("Chronicle.md")
    vault.run("close", "Flood")
    assert len(vault.log("Chronicle.md")) == len(before) + 1
    assert (vault.read("Chronicle 2.md"), reported(vault)) == (second, ["Chronicle 2.md"])


def test_another_world_note_in_the_folder_is_blamed_and_not_the_first(vault):
    vault.write("Fate 2.md", vault.read("Fate.md").replace("amber-heron-41", "other"))
    assert "Fate 2.md:1  Fate.md is already" in vault.refused("advance")


def test_jobs_and_stubs_that_we_number_ourselves_are_not_copies(vault):
    for town in ("Mere", "Millbrook"):
        vault.write(f"{town}.md", "---\nfate: jobs\n---\n| Job | Die |\n|-|-|\n| Rats | d1 |\n")
    rule = "fate: rule\nevery: 1 week\nroll: d6"
    table = "| When | Do |\n|-|-|\n| any | stub Wolves; stub Wolves |"
    vault.write("Road.md", f"---\n{rule}\n---\n{table}\n")
    vault.run("advance", "--no-pause")
    assert (len(vault.notes_in("Quests")), len(vault.notes_in("Twists"))) == (2, 2)
    assert reported(vault) == []


def test_a_sequel_with_no_words_yet_is_real_until_it_shares_a_roll(vault):
    for name in ("Flood", "Flood 2", "Flood-Plains"):
        vault.run("new", "thread", name)
    vault.write("Threads/Flood (1).md", vault.read(FLOOD))
    vault.run("advance", "--roll", "Threads/Flood.md=12", "--roll", "Flood 2=11")
    vault.write("Threads/Flood 3.md", vault.read(FLOOD))
    assert threads(vault) == ["Flood", "Flood 2", "Flood-Plains"]


def test_a_new_board_may_start_from_the_same_table_as_its_namesake(vault):
    vault.run("new", "jobs", "Mere")
    vault.run("advance", "1 day")
    vault.run("new", "jobs", "Mere-North")
    assert reported(vault) == []


def test_a_thread_with_words_of_its_own_may_have_a_conflict_in_its_name(vault):
    vault.add_thread("Flood", WEIR)
    vault.add_thread("Flood (the border conflict)", "Two reeves claim the one dry field.\n")
    assert (len(threads(vault)), reported(vault)) == (2, [])


@pytest.fixture
def played(vault):
    vault.run("new", "thread", "Flood", "--description", WEIR)
    vault.run("advance", "3 weeks", "--no-pause")
    assert vault.thread("Flood")["state"] == "open"
    return vault


@pytest.mark.parametrize("copy", ["Backup/Threads/Flood.md", "Archive/Flood.md", "A/Flood.md"])
def test_a_backup_stays_one_however_the_original_is_rewritten(played, copy):
    played.write(copy, played.read(FLOOD))
    played.edit(FLOOD, WEIR.strip(), "Eels have taken over the mill.")
    assert (threads(played), reported(played)) == (["Flood"], [copy])


@pytest.mark.parametrize("copy", ["Backup/Flood.md", "Threads/Flood (old).md"])
def test_a_backup_stays_one_when_the_original_starts_afresh(played, copy):
    played.write(copy, played.read(FLOOD))
    played.add_thread("Flood", WEIR)
    played.run("advance", "2 weeks", "--no-pause")
    assert reported(played) == [copy]


def test_a_twin_that_spells_an_accent_in_two_code_points_is_a_copy(vault):
    composed, decomposed = "Threads/Caf\u00e9.md", "Threads/Cafe\u0301.md"
    vault.run("new", "thread", "Caf\u00e9")
    vault.write(decomposed, vault.read(composed))
    if len(vault.notes_in("Threads")) == 1:
        pytest.skip("this file system takes the two for one name")
    assert reported(vault) == [decomposed]


@pytest.mark.parametrize("name", ["Aaa", "Weir", "Tea house"])
def test_the_note_that_has_been_played_is_the_original(played, name):
    played.write(f"Threads/{name}.md", played.read(FLOOD))
    assert threads(played) == ["Flood"]


def test_of_many_copies_none_is_played_and_each_warning_names_the_original(played):
    names = ["Aaa", "Flood (old)", "Flood v2", "Flood 1", "Copy of Flood", "Flood.bak", "A/Flood"]
    copies = [*(f"Threads/{name}.md" for name in names), "Backup/Flood.md", "Old/Weir.md", "B.md"]
    for copy in copies:
        played.write(copy, played.read(FLOOD))
    said = [problem["message"] for problem in played.json("advance")["problems"]]
    assert len(said) == len(copies) and all(f"copy of {FLOOD}" in each for each in said)


@pytest.mark.parametrize("later", ["rewritten", "released"])
def test_a_backup_from_before_the_first_roll_stays_one(vault, later):
    vault.run("new", "thread", "Flood", "--description", WEIR)
    vault.write("Archive/Flood.md", vault.read(FLOOD))
    vault.run("advance")
    if later == "released":
        vault.run("release", "Flood", "--clean")
    else:
        vault.edit(FLOOD, WEIR.strip(), "Eels have taken over the mill.")
    assert reported(vault) == ["Archive/Flood.md"]


def test_a_backup_of_a_whole_world_is_reported(played):
    for path in ("Fate.md", "Chronicle.md", FLOOD):
        played.write(f"Backup/{path}", played.read(path))
    assert reported(played) == ["Backup/Fate.md"]


def test_a_linted_copy_is_a_copy(played):
    played.write("Threads/Weir.md", played.read(FLOOD).replace("\n- ", "\n* ").replace("**", "__"))
    played.run("advance")
    assert len(threads(played)) == 1


@pytest.mark.parametrize("name", ["Flood 1", "Flood copy", "Flood v2", "Drought"])
def test_a_duplicate_that_was_rewritten_is_played(played, name):
    text = played.read(FLOOD).replace(WEIR.strip(), "Now the river has run dry.")
    played.write(f"Threads/{name}.md", text)
    assert (len(threads(played)), reported(played)) == (2, [])


def test_threads_that_share_boilerplate_and_even_their_dice_are_not_copies(vault):
    boilerplate = "This thread belongs to the second act of the campaign.\n\n"
    own = {
        "Flood": WEIR,
        "Flood 2": "",
        "North/Flood": "Salt in the wells.",
        "Siege": "",
        "Rats": "",
    }
    for name, words in own.items():
        vault.add_thread(name, boilerplate + words)
    vault.set("Fate.md", checks=5)
    vault.run("advance", "--roll", "Siege=11", "--roll", "Rats=11")
    assert (len(threads(vault)), reported(vault)) == (5, [])


def test_a_numbered_version_of_a_blank_thread_is_a_copy(vault):
    vault.run("new", "thread", "Flood")
    vault.write("Threads/Flood v2.md", vault.read(FLOOD))
    assert threads(vault) == ["Flood"]


def test_a_first_version_stays_a_copy_when_the_thread_is_rewritten(played):
    played.write("Threads/Flood v1.md", played.read(FLOOD))
    played.edit(FLOOD, WEIR.strip(), "Now the river has run dry.")
    assert threads(played) == ["Flood"]
