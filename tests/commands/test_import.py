import pytest

from tests.kinds.test_thread_lists import LIST, TABLE


@pytest.mark.parametrize("text", [LIST, TABLE])
def test_each_listed_thread_becomes_a_note_and_the_list_is_untouched(vault, text):
    vault.write("Ideas/Plots.md", text)
    vault.run("import", "plots")
    threads = [(t["name"], t["status"], t["deadline"]) for t in vault.json("status")["threads"]]
    assert sorted(threads) == [
        ("Salt Tax", "Good", None),
        ("The Drowned Bell", "Dire", "1491-Mirtul-30"),
    ]
    assert "\nIt rings at low tide.\n" in vault.read("Threads/The Drowned Bell.md")
    assert vault.read("Ideas/Plots.md") == text


def test_importing_again_adds_only_what_is_new_even_after_a_rename(vault):
    vault.write("Plots.md", LIST)
    vault.run("import", "Plots")
    before = vault.snapshot(dashboard=False)
    assert "Salt Tax is already there" in vault.run("import", "Plots.md")
    assert vault.snapshot(dashboard=False) == before
    (vault.root / "Threads/Salt Tax.md").rename(vault.root / "Threads/Riot.md")
    vault.write("Plots.md", LIST + "\n## Thread: Flood\nStatus: Bad\nFailures: 2/3\n")
    vault.run("import", "[[Plots]]")
    assert [path[8:-3] for path in vault.notes_in("Threads")] == [
        "Flood",
        "Riot",
        "The Drowned Bell",
    ]
    assert vault.thread("Flood")["failures"] == 2


def test_every_slip_is_listed_at_once_and_nothing_is_imported(vault):
    slips = LIST.replace("Dire", "Dier").replace("None", "1 Hammer 1491") + "## Thread: Flood\n"
    vault.write("Plots.md", slips)
    output = vault.refused("import", "Plots")
    assert 'Plots.md:2  status "Dier" is not a status. Did you mean Dire?' in output
    assert 'Plots.md:8  deadline "1 Hammer 1491" is already past' in output
    assert 'Plots.md:10  "Flood" has no status' in output


def test_a_misspelt_deadline_is_kept_in_the_description_with_a_warning(vault):
    vault.write("Plots.md", TABLE.replace("Deadline", "Dedline"))
    assert "Did you mean Deadline?" in vault.run("import", "Plots")
    assert "- Dedline: 4 weeks" in vault.read("Threads/The Drowned Bell.md")


def test_a_name_that_another_note_has_is_not_taken_from_it(vault):
    vault.write("Lore/Salt Tax.md", "Levied in 1402.\n")
    vault.write("Plots.md", LIST)
    assert "the thread is Threads/Salt Tax 2.md" in vault.run("import", "Plots")
    assert vault.thread("Salt Tax 2")["title"] == "Salt Tax"
    assert "Salt Tax is already there" in vault.run("import", "Plots")


def test_a_broken_thread_of_that_name_is_not_doubled(vault):
    vault.write("Threads/Salt Tax.md", "---\nstatus: [Bad\n---\n")
    vault.write("Plots.md", LIST)
    assert "Threads/Salt Tax.md:2" in vault.refused("import", "Plots")


def test_one_undo_takes_back_the_whole_import(vault):
    vault.write("Plots.md", LIST)
    before = vault.snapshot(dashboard=False)
    vault.run("import", str(vault.root / "Plots.md"))
    vault.run("undo")
    assert vault.snapshot(dashboard=False) == before


def test_a_note_that_is_missing_doubled_or_lists_nothing_says_so(vault):
    vault.write("A/Plots.md", "Nothing yet.\n")
    vault.write("B/Plots.md", LIST)
    assert 'no note "Plans"' in vault.refused("import", "Plans")
    assert "A/Plots.md, B/Plots.md" in vault.refused("import", "Plots")
    assert "lists no threads" in vault.refused("import", "A/Plots")


@pytest.mark.parametrize("line", ["- Deadline (secret): 4 weeks", "Deadline 4 weeks"])
def test_a_deadline_that_is_not_read_is_never_none(vault, line):
    vault.write("List.md", f"## Thread: Flood\n- Status: Bad\n{line}\n")
    assert vault.refused("import", "List").startswith("List.md:3 ")
