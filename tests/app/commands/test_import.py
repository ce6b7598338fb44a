import re
import shlex

import pytest

from tests.app.plugin.plugin import Plugin
from tests.campaign import PROJECT
from tests.play.importers.test_hooks import HOOKS
from tests.play.importers.test_thread_lists import LIST, TABLE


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


def test_a_heading_that_is_not_there_is_answered_with_those_that_are(vault):
    vault.write("Plots.md", "## Act 1 - The long road north\n- Ice\n## Act 2 - The hoard\n- Gold\n")
    assert "Did you mean Act 1 - The long road north?" in vault.refused("import", "Plots#act 1")
    assert 'road north", "Act 2 - The hoard".' in vault.refused("import", "Plots#Jobs")


def test_a_note_that_is_missing_doubled_or_lists_nothing_says_so(vault):
    vault.write("A/Plots.md", "Nothing yet.\n")
    vault.write("B/Plots.md", LIST)
    assert 'no note "Plans"' in vault.refused("import", "Plans")
    vault.write("Saltmere - Old hooks.md", LIST)
    assert "Did you mean Saltmere - Old hooks?" in vault.refused("import", "old hooks#Docks")
    assert "A/Plots.md, B/Plots.md" in vault.refused("import", "Plots")
    assert "lists no threads" in vault.refused("import", "A/Plots")


@pytest.mark.parametrize("line", ["- Deadline (secret): 4 weeks", "Deadline 4 weeks"])
def test_a_deadline_that_is_not_read_is_never_none(vault, line):
    vault.write("List.md", f"## Thread: Flood\n- Status: Bad\n{line}\n")
    assert vault.refused("import", "List").startswith("List.md:3 ")


def test_bare_hooks_become_neutral_threads_and_what_is_over_is_counted(vault):
    vault.write("Hooks.md", "Jotted on the train.\n\n" + HOOKS)
    before = vault.snapshot()
    tried = vault.run("import", "Hooks", "--dry-run")
    assert vault.snapshot() == before
    for said in (tried, vault.run("import", "Hooks")):
        assert "The Drowned Bell" in said
        assert "Left out 1 as ticked" in said
        assert "in no entry, at line 1." in said
    assert {(t["name"], t["status"]) for t in vault.json("status")["threads"]} == {
        ("The Drowned Bell", "Neutral"),
        ("Somebody in Saltmere is buying up all the rope", "Neutral"),
    }
    assert vault.snapshot()["Hooks.md"] == before["Hooks.md"]


def test_a_twist_replaces_an_imported_hook_and_leaves_its_sub_bullets(vault):
    vault.write("Hooks.md", "- **Rope**: Somebody buys it.\n\t- The reeve knows who.\n")
    vault.run("import", "Hooks", "--status", "dire")
    vault.set("Threads/Rope.md", failures=3)
    vault.run("twist", "Rope", "--description", "None is left.")
    assert "\n## Description\nNone is left.\n\n- The reeve" in vault.read("Threads/Rope.md")
    assert vault.thread("Rope")["status"] == "Dire"


@pytest.mark.parametrize("typed", ["Town#Hooks", "[[town#hooks|them]]", "Town.md#North#Hooks"])
def test_a_heading_limits_the_import(vault, typed):
    vault.write("Town.md", "# North\n- A well\n## Hooks\n- Bell\n### More\n- Tax\n## Inns\n- Eel\n")
    vault.run("import", typed, "--each", "bullet")
    assert vault.notes_in("Threads") == ["Threads/Bell.md", "Threads/Tax.md"]
    assert "Did you mean Hooks?" in vault.refused("import", "Town#Hoks")


def test_entries_may_be_quests_and_keep_what_a_quest_has_no_use_for(vault):
    vault.write("Plots.md", LIST)
    assert "no status" in vault.refused("import", "Plots", "--as", "quest", "--status", "Bad")
    assert "--as quest" in vault.refused("import", "Plots", "--tier", "2")
    vault.run("import", "Plots", "--as", "quest", "--tier", "2")
    assert [quest["tier"] for quest in vault.json("status")["quests"]] == [2, 2]
    assert "- **Status**: Dire\n- **Deadline**: 4" in vault.read("Quests/The Drowned Bell.md")
    assert "already there" in vault.run("import", "Plots")


def test_a_hooks_own_status_and_vague_deadline_stay_as_words(vault):
    vault.write("Hooks.md", "## Bell\nIt rings.\nStatus: Active\nDeadline: before the fair\n")
    assert 'Hooks.md:4  deadline "before the fair"' in vault.run("import", "Hooks")
    assert "\nStatus: Active\nDeadline: before the fair\n" in vault.read("Threads/Bell.md")


@pytest.mark.parametrize("text", ["- Bell\n" * 2001, "word " * 200_001], ids=["entries", "size"])
def test_a_list_past_a_limit_is_refused(vault, text):
    vault.write("Hooks.md", text)
    assert "past the limit" in vault.refused("import", "Hooks")


@pytest.mark.parametrize("typed", ["Jobs/", "world/jobs/", "World\\Jobs\\"])
def test_a_folder_is_adopted_but_for_what_is_finished_or_no_quest(vault, typed):
    left = {
        "World/Jobs/Jobs.md": "- [[Rats]]\n",
        "World/Jobs/Geese.md": "---\ncompleted: true\n---\n",
        "World/Jobs/Completed/Well.md": "Dug.\n",
        "World/Jobs/Oies.md": "**Statut :** Terminée\n",
        "World/Jobs/Erledigt/Brunnen.md": "Gegraben.\n",
        "World/Jobs/Tableau.md": "# Tableau\n```dataview\nLIST FROM #quest\n```\n",
        "World/Jobs/Liste des quêtes.md": "Toutes.\n",
        "World/Jobs/Mine.md": "---\nfate: false\n---\n",
        "World/Jobs/Map.md": "---\nexcalidraw-plugin: parsed\n---\n",
        "World/Jobs/Torn.md": "---\nwho: [[A]], [[B]]\n---\n",
    }
    for path, text in (
        left
        | {"World/Jobs/Rats.md": "Rats.\n```dataview\nLIST\n```\n", "World/Jobs/Eel/Eel.md": ""}
    ).items():
        vault.write(path, text)
    before = vault.snapshot(dashboard=False)
    said = vault.run("import", typed, "--as", "quest")
    assert sorted(quest["name"] for quest in vault.json("status")["quests"]) == ["Eel", "Rats"]
    assert all(path in said and vault.read(path) == text for path, text in left.items())
    assert "nothing to adopt" in vault.run("import", typed)
    vault.run("undo")
    assert vault.snapshot(dashboard=False) == before


def test_the_whole_vault_is_never_adopted(vault):
    vault.write("Sack.md", "A sack.\n")
    for typed in ("/", "", ".", str(vault.root)):
        vault.refused("import", typed)


def names(vault):
    return sorted(thread["name"] for thread in vault.json("status")["threads"])


@pytest.mark.parametrize("title", ["**{}**", "### {}", "**{}:**\n"])
def test_titles_over_plain_bullets_are_put_to_the_gm_both_ways(vault, title):
    flood, bell = title.format("The Flood"), title.format("The Bell")
    vault.write("Hooks.md", f"{flood}\n- Rain\n- Mud\n\n{bell}\n- Rope\n")
    said = vault.refused("import", "Hooks")
    assert '2 in all, such as "The Flood", "The Bell": add --each title' in said
    assert '3 in all, such as "Rain", "Mud", "Rope": add --each bullet' in said
    vault.run("import", "Hooks", "--each", "bullet")
    assert names(vault) == ["Mud", "Rain", "Rope"]
    vault.run("undo")
    Plugin(vault).open("import", name="Hooks.md").submit()
    assert names(vault) == ["The Bell", "The Flood"]
    assert "- Rain\n- Mud\n" in vault.read("Threads/The Flood.md")


@pytest.mark.parametrize(
    "flood",
    [
        "- **The Flood** (Status: Dire)",
        "- **The Flood** (Status: Dire): It rains.",
        "- **The Flood** (**Status:** dire, Deadline: 4 weeks)",
        "- **The Flood** (Dire)",
        "- The Flood [status:: Dire]",
        "- The Flood — Status: Dire",
        "- The Flood\n    - Status: Dire",
        "- The Flood\n\t- It rains.\n\t- **Statut :** Dire",
        "**The Flood**\nStatus: Dire\n\n**Salt**\nIt rises.\n\n**Done**",
    ],
)
def test_a_hooks_status_is_read_wherever_it_stands(vault, flood):
    vault.write("Hooks.md", f"- **The Bell**: It rings.\n\n{flood}\n")
    vault.run("import", "Hooks")
    assert vault.thread("The Flood")["status"] == "Dire"
    assert vault.thread("The Bell")["status"] == "Neutral"
    assert "Dire" not in vault.read("Threads/The Flood.md").partition("\n---\n")[2].split("##")[1]


def test_a_hook_links_its_list_and_a_namesake_in_another_list_or_part_is_new(vault):
    vault.write("North.md", "## Hooks\n- **Wolves**: grey\n## Rumours\n- **Wolves**: white\n")
    vault.write("South.md", "- **Wolves**: red\n")
    for _ in range(2):
        for source in ("North#Rumours", "North#Hooks", "South", "North"):
            vault.run("import", source)
    made = [vault.properties(path)["imported_from"] for path in vault.notes_in("Threads")]
    assert sorted(made) == ["[[North#Hooks]]", "[[North#Rumours]]", "[[South]]"]


def test_a_hook_that_does_not_name_its_list_is_known_by_its_opening(vault):
    vault.add_thread("Skull", imported_as="Find the miller's skull")
    vault.write("Hooks.md", "- Find the miller's skull so that the beacon can be lit at last\n")
    assert "already there" in vault.run("import", "Hooks")
    vault.write("Hooks.md", "- Thieves: they mean to find the miller's skull first\n")
    vault.run("import", "Hooks")
    assert names(vault) == ["Skull", "Thieves"]


def test_a_hook_that_moves_to_another_heading_is_still_known(vault):
    vault.write("Town.md", "## Hooks\n- **Bell**: It rings.\n")
    vault.run("import", "Town#Hooks")
    vault.write("Town.md", "## Active\n- **Bell**: It rings.\n")
    assert "already there" in vault.run("import", "Town")


def test_the_form_takes_a_folder_of_quests_for_quests(vault):
    vault.write("Welt/Aufträge/Ratten.md", "Im Keller.\n")
    assert Plugin(vault).open("import", name="Welt/Aufträge/").fields["as"]["default"] == "quest"


def test_the_gms_own_words_count(vault):
    vault.write("Fate words.md", "- finished: hotovo\n")
    vault.write("Hooks.md", "- **Zvon**: Zvoní.\n## Hotovo\n- **Husy**: Nalezeny.\n")
    vault.run("import", "Hooks")
    assert names(vault) == ["Zvon"]


def test_a_public_note_in_a_folder_is_played_by_a_piece_that_links_to_it(vault):
    public = "---\npublish: true\n---\nRats in the cellar.\n"
    vault.write("Jobs/Rats.md", public)
    assert "Jobs/Rats.md is public" in vault.run("import", "Jobs/", "--as", "quest")
    assert vault.read("Jobs/Rats.md") == public
    assert vault.properties("Quests/Rats in play.md")["plays"] == "[[Rats]]"
    assert "nothing to adopt" in vault.run("import", "Jobs/", "--as", "quest")


def test_the_manuals_examples_work(vault):
    page = (PROJECT / "docs/existing-notes.md").read_text(encoding="utf-8")
    hooks, table = re.findall(r"(?ms)^```markdown\n(.*?)^```", page)
    vault.write("Saltmere.md", f"A port.\n\n## Hooks\n{hooks}\n{table}")
    vault.write("Quests/Rats.md", "Rats are in the mill.\n")
    vault.write("The Smugglers' Vault.md", "---\nstatus: Active\n---\n")
    for line in re.findall("(?m)^vaultfate (.* --.*)", page):
        vault.run(*shlex.split(line))
    assert {t["name"][:8]: t["status"] for t in vault.json("status")["threads"]} == {
        "The Smug": "Bad",
        "The Drow": "Dire",
        "Somebody": "Bad",
        "Salt Tax": "Good",
    }
    assert vault.thread("Somebody in Saltmere is buying up all the rope")["deadline"]


@pytest.mark.parametrize(
    "end", ["Status: Dire", "**Status:** Dire.", "Status: Dire. Deadline: none"]
)
def test_a_status_may_follow_a_hooks_last_sentence(vault, end):
    vault.write("Hooks.md", f"- **Elm**: It rots. Mind: it leans. {end}\n- **Oak**: It stands.\n")
    vault.run("import", "Hooks")
    assert vault.thread("Elm")["status"] == "Dire"
    assert "It rots. Mind: it leans." in vault.read("Threads/Elm.md")
