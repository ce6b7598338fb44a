import json
import re
from io import BytesIO

import pytest

from tests.app.plugin.plugin import Plugin
from tests.ground.calendars.plugin import calendar
from vaultfate.app.commands.starters import RECIPES
from vaultfate.app.plugin.files import TELLING_KEYS
from vaultfate.vault.detect import detect

HANGING = "Threads/The Hanging of Ilse Marrow.md"
STUB = "Twists/The Hanging of Ilse Marrow 1491-Mirtul-11.md"
START = {"calendar": "days", "today": "", "party_level": "1", "seed": "s"}


def cards(plugin):
    return [card for part in plugin.overview["world"]["sections"] for card in part["cards"]]


def test_a_season_reads_only_the_notes_that_it_needs_and_matches_the_command_line(sample, tmp_path):
    for number in range(100):
        sample.write(f"Books/Spell {number}.md", "---\ntags: [rules]\n---\nLong.\n")
    sample.write("Threads/Bare.md", "---\nstatus: Dire\n---\nTrouble at the Tide House.\n")
    sample.write("Places/Inn.md", "---\naliases: [Tide House]\n---\nAn inn on stilts.\n")
    typed, plugin = sample.copy(tmp_path / "typed"), Plugin(sample)
    typed.run("advance", "30 weeks", "--no-pause")
    plugin.play("advance", span="30 weeks", at_a_twist="run on")
    assert sample.snapshot() == typed.snapshot()
    assert "Places/Inn.md" in plugin.reads
    assert sum("Books/" in path for path in plugin.reads) < 10


@pytest.mark.parametrize(
    "properties",
    ["fate: quest", "status: x\ndeadline: x\nfailures: 1", "status: Bad\nfate_last_check: x"],
)
def test_each_sign_comes_with_a_property_that_the_plugin_looks_for(properties):
    lines = properties.splitlines()
    others = "\n".join(line for line in lines if not re.search(TELLING_KEYS, line))
    assert detect(BytesIO(f"---\n{properties}\n---\n".encode()).read)
    assert not detect(BytesIO(f"---\n{others}\n---\n".encode()).read)


def test_every_deed_that_is_offered_can_be_done(sample):
    plugin, done = Plugin(sample), set()
    plugin.look()
    by_folder = {card["path"].split("/")[0]: card["path"] for card in cards(plugin)}
    for path in [HANGING, *by_folder.values()]:
        for effect in plugin.play("about_deed", path=path)["effects"]:
            report = plugin.play("act", path=path, effects=effect["effect"], why="A bribe")
            assert "A bribe" in sample.read(path)
            plugin.play("undo", label=report["label"])
            done.add(effect["effect"].split()[0])
    assert done >= {"success", "deadline", "toward", "tier", "progress", "pause", "close"}


def test_the_reason_for_taking_a_quest_is_kept(sample):
    path = "Quests/The Weathercock of Harrowick.md"
    Plugin(sample).play("take", path=path, why="Owed the sexton a favour")
    assert sample.properties(path)["fate_state"] == "taken"
    assert "Owed the sexton a favour" in sample.read(path)
    assert "Owed the sexton a favour" in sample.read("Chronicle.md")


@pytest.mark.parametrize(("way", "state"), [("fade", "faded"), ("handled", "closed")])
def test_what_was_typed_about_a_thread_that_ends_is_kept_in_its_stub(sample, way, state):
    plugin = Plugin(sample)
    plugin.play("advance", span="2 weeks")
    before = sample.snapshot()
    report = plugin.play("twist", path=STUB, way=way, description="She got away.", status="Good")
    assert sample.properties(HANGING)["fate_state"] == state
    assert "## What happened\nShe got away." in sample.read(STUB)
    plugin.play("undo", label=report["label"])
    assert sample.snapshot()[STUB] == before[STUB]


def test_a_trigger_that_is_ticked_in_the_form_fires_as_one_ticked_in_the_stub(sample, tmp_path):
    plugin = Plugin(sample)
    plugin.play("advance", span="2 weeks")
    typed = sample.copy(tmp_path / "typed")
    [trigger] = plugin.play("about_twist", path=STUB)["triggers"]
    assert "have changed" in plugin.refused("twist", path=STUB, way="fade", ticks=["If it rains"])
    plugin.play("twist", path=STUB, way="rewrite", status="Dire", ticks=[trigger["label"]])
    typed.edit(STUB, "- [ ] If", "- [x] If")
    typed.run("twist", "Hanging", "--status", "Dire")
    assert "(fired on" in sample.read(STUB)
    records = dict.fromkeys(["Fate.md", "Fate ledger.md"])  # here the tick is part of the step
    assert sample.snapshot() | records == typed.snapshot() | records


def test_a_deed_may_be_one_of_the_pieces_own_triggers(vault):
    path, plugin = "Threads/Flood.md", Plugin(vault)
    vault.add_thread("Flood")
    lines = "- [-] If it rains: failure\n- [ ] If they **dig**: success\n- [ ] On 1 Kythorn: worse"
    vault.write(path, f"{vault.read(path)}\n## Fate triggers\n{lines}\n")
    [trigger] = plugin.play("about_deed", path=path)["triggers"]
    assert trigger["text"] == "If they dig: success"
    plugin.play("fire", path=path, label=trigger["label"], why="Dug all night")
    assert vault.properties(path)["successes"] == "1"
    assert "Dug all night" in vault.read(path)
    assert "have changed" in plugin.refused("fire", path=path, label=trigger["label"])


def test_every_clock_and_table_that_is_offered_plays_at_once(vault):
    vault.write("Roads.md", "# Night\n| d2 | What |\n|---|---|\n| 1 | A lamp |\n| 2 | A cart |\n")
    plugin = Plugin(vault)
    about = plugin.play("about_new", open="Roads.md")
    assert about["tables"] == ["[[Roads#Night]]"]
    plugin.play("new", kind="rule", name="", values={"table": about["tables"][0]})
    for recipe in about["recipes"]:
        plugin.play("new", kind="rule", name="", values={"recipe": recipe["path"]})
    for rule in about["rules"]:
        plugin.play("new", kind="clock", name=f"A {rule['title']}", values={"rule": rule["path"]})
    assert plugin.overview["problems"] == []
    assert len(cards(plugin)) == len(RECIPES) + 1
    again = plugin.play("about_new")["rules"]
    assert {r["path"] for r in again} == {f"Rules/{r['title']}.md" for r in about["rules"]}


def test_a_note_is_adopted_only_when_that_was_asked_for(vault):
    vault.write("Plots/Flood.md", "Water.\n")
    plugin, asked = Plugin(vault), {"kind": "quest", "name": "Flood", "values": {}}
    assert "You already have Plots/Flood.md" in plugin.refused("new", **asked)
    assert vault.read("Plots/Flood.md") == "Water.\n"
    said = plugin.play("new", adopt=True, **asked)["messages"]
    assert vault.properties("Plots/Flood.md")["fate"] == "quest"
    assert "another name" not in " ".join(said)


def test_each_heading_that_is_offered_imports_just_what_is_under_it(vault):
    text = "# Act #1\n## Hooks\n- A well.\n# Act **2**\n## Hooks\n- A goat.\n"
    vault.write("Ideas.md", text)
    plugin = Plugin(vault)
    headings = plugin.play("about_list", path="Ideas.md")["headings"]
    assert [h["title"].strip() for h in headings] == ["Act #1", "Hooks", "Act 2", "Hooks"]
    previews = [
        plugin.play("about_import", path="Ideas.md", heading=h["path"], kind="quest")["names"]
        for h in headings[1::2]
    ]
    assert previews == [["A well"], ["A goat"]]


def test_a_rumour_is_told_in_just_the_words_that_were_shown(vault):
    path, plugin = "Threads/Flood.md", Plugin(vault)
    vault.add_thread("Flood", rumour="The river is up. %%It was the miller.%%")
    shown = plugin.play("about_rumour", path=path)["words"]
    assert shown == "1491-Tarsakh-21: The river is up."
    vault.edit(path, "is up", "is red")
    assert "words have changed" in plugin.refused("tell", path=path, words=shown)
    vault.edit(path, "is red", "is up")
    plugin.play("tell", path=path, words=shown)
    assert vault.read("News.md").endswith(f"- {shown}\n")


def test_the_forecast_gives_the_command_lines_odds_and_its_progress(vault):
    vault.add_thread("Flood", failures=2)
    plugin = Plugin(vault)
    [row] = plugin.play("forecast", span="2 weeks")["sections"][0]["rows"]
    odds = vault.json("forecast", "2 weeks")["threads"][0]
    assert {share["label"]: share["share"] for share in row["shares"]} == {
        "Bad twist": odds["negative"]
    }
    assert plugin.progress == sorted(plugin.progress) and plugin.progress[-1] > 0.9
    rough = plugin.play("forecast", span="2 weeks", rough=True)
    assert rough["rough"] and re.search(r"from 400 plays .* within [45]\.?\d? ", rough["caption"])
    assert rough["sections"][0]["rows"][0]["shares"][0]["share"] == pytest.approx(
        odds["negative"], abs=0.05
    )


def test_the_sample_is_laid_beside_a_world_and_each_plays_alone(vault):
    plugin, before = Plugin(vault), vault.snapshot()
    plugin.play("sample")
    plugin.play("sample")
    plugin.world = plugin.overview["world"]["path"]
    plugin.play("advance")
    assert vault.properties("Saltmere sample 2/Fate.md")["today"] == "1491-Mirtul-01"
    assert vault.properties("Saltmere sample/Fate.md")["today"] == "1491-Tarsakh-21"
    assert before.items() <= vault.snapshot().items()
    assert "give the new one a name" in plugin.refused("init", **START)
    plugin.play("init", name="Second", **START)
    assert plugin.overview["world"]["path"] == "Second/Fate.md"


@pytest.mark.parametrize("folder", [".obsidian-mac", ".config"])
@pytest.mark.parametrize("maker", ["Calendarium", "Fantasy Calendar"])
def test_a_calendar_is_found_in_a_settings_folder_of_any_name(bare_vault, tmp_path, folder, maker):
    file = f"plugins/{maker.lower().replace(' ', '-')}/data.json"
    bare_vault.write(f"{folder}/{file}", json.dumps({"calendars": [calendar()]}))
    for name in ("app.json", "core-plugins.json"):
        bare_vault.write(f"{folder}/{name}", "{}")
    typed, plugin = bare_vault.copy(tmp_path / "typed"), Plugin(bare_vault, folder)
    first = plugin.play("about_start")["calendars"][0]
    assert (first["title"], first["today"]) == (f"Veyra (from {maker})", "-212-Highsun-14")
    plugin.play("init", **START | {"calendar": first["value"]})
    typed.run("init", "--party-level", "1", "--seed", "s")
    assert bare_vault.snapshot() == typed.snapshot()
    bare_vault.write(
        f"{folder}/{file}", json.dumps({"calendars": [calendar(current=(-212, 2, 19))]})
    )
    plugin.look()
    assert plugin.overview["world"]["moves"][0]["date"] == "-212-Highsun-19"


def test_what_another_devices_settings_exclude_is_not_played_here_either(vault):
    vault.add_thread("Flood")
    vault.add_thread("Blank")
    vault.write(".obsidian-tablet/app.json", '{"userIgnoreFilters": ["Threads/Blank.md"]}')
    plugin = Plugin(vault)
    plugin.look()
    assert [card["title"] for card in cards(plugin)] == ["Flood"]


def test_a_broken_note_stops_an_advance_until_it_is_skipped(vault):
    vault.add_thread("Flood", status="Dier")
    plugin = Plugin(vault)
    assert "--" not in plugin.refused("advance")
    assert plugin.overview["problems"][0]["path"] == "Threads/Flood.md"
    assert plugin.play("advance", skip_broken=True)["label"]


def test_no_advice_sends_the_gm_to_a_terminal(vault):
    vault.add_thread("Flood", deadline="1491-Tarsakh-25")
    vault.write("Essay.md", "Nothing here is a list.\n")
    plugin = Plugin(vault)
    plugin.play("advance")
    [stub] = [path for path in vault.snapshot() if path.startswith("Twists/")]
    said = [
        plugin.refused("twist", path=stub, way="rewrite", status="Bad"),
        plugin.refused("advance", to="1 Hammer 1490"),
        plugin.refused("about_import", path="Essay.md", heading="", kind="thread"),
        plugin.refused("new", kind="rule", name="", values={"table": "[[Nowhere]]"}),
        plugin.refused("new", kind="rule", name="", values={"recipe": "front", "starts": "1 day"}),
        plugin.refused("init", name="Threads", **START),
    ]
    (vault.root / stub).unlink()
    plugin.look()
    said += [problem["message"] for problem in plugin.overview["problems"]]
    vault.set("Fate.md", today="1591-Hammer-01")
    said.append(plugin.refused("advance"))
    assert len(said) == 8
    assert [words for words in said if re.search("`vaultfate|--[a-z]", words)] == []


def test_git_commits_are_said_once_to_be_left_to_the_gm(vault):
    vault.set("Fate.md", git_commit="true")
    plugin = Plugin(vault)
    said = [" ".join(plugin.play("advance")["messages"]) for _ in range(2)]
    assert ["your git plugin" in words for words in said] == [True, False]


def test_days_that_wait_to_be_played_have_their_own_button(sample, tmp_path):
    sample.write(
        "Fate.md", re.sub("(?m)^today: .*", "today: 1491-Mirtul-02", sample.read("Fate.md"))
    )
    typed, plugin = sample.copy(tmp_path / "typed"), Plugin(sample)
    plugin.send("about_new")
    (move,) = filter(None, (each["move"] for each in plugin.overview["world"]["waiting"]))
    assert move["label"] == "Catch up"
    plugin.play(**move["request"])
    typed.run("advance")
    assert sample.snapshot() == typed.snapshot()
