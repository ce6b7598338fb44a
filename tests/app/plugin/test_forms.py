"""The plugin's forms, filled in and sent as its dialog does."""

import json
import re

import pytest

from tests.app.plugin.plugin import Plugin
from tests.ground.calendars.plugin import calendar

HANGING, FLOOD = "Threads/The Hanging of Ilse Marrow.md", "Threads/Flood.md"
STUB = "Twists/Flood 1491-Mirtul-01.md"
TABLE = "| d2 | What |\n|---|---|\n| 1 | A lamp |\n| 2 | A cart |\n"


@pytest.fixture
def twisted(vault):
    vault.add_thread("Flood", failures=2, status="Bad")
    vault.run("advance", "--roll", "Flood=4")
    return vault


def every_form(plugin):
    for command in plugin.send("commands")["commands"]:
        yield (dialog := plugin.open(command["name"]))
        for kind in dialog.choices("kind") if "kind" in dialog.fields else ():
            yield plugin.open(command["name"]).fill(kind=kind)
        if "thread" in command["kinds"] and command["name"] != "twist":
            yield plugin.open(command["name"], **{command["field"]: HANGING})


def test_every_command_has_a_form_that_writes_nothing_and_speaks_of_no_flag(sample):
    plugin = Plugin(sample)
    forms = [dialog.form for dialog in every_form(plugin)]
    assert len(forms) > 25 and plugin.writes == []
    said = [f[key] for form in forms for f in form["fields"] for key in ("label", "help")]
    said += [line for form in forms for line in form["about"]]
    assert [words for words in said if re.search(r"`vaultfate|--[a-z]|[a-z]_[a-z\d]", words)] == []


def test_every_example_for_a_new_piece_is_accepted(sample):
    plugin = Plugin(sample)
    needed = {"side_3": "Red Hand", "side_18": "Watch", "rule": "Rules/Faction clock.md"}
    for kind in plugin.open("new").choices("kind"):
        dialog = plugin.open("new").fill(kind=kind, name=f"My {kind}", **needed)
        examples = {name: f["example"] for name, f in dialog.fields.items() if f["example"]}
        assert dialog.submit(**examples)["label"].startswith(f"Add My {kind}")
    plugin.open("new").submit(kind="conflict", name="Plain", **needed)
    every = plugin.open("new").fill(kind="conflict").fields["every"]["example"]
    assert sample.properties("Conflicts/Plain.md")["every"] == every


@pytest.mark.parametrize(
    ("command", "typed", "wrong"),
    [
        ("new", {"kind": "conflict", "name": "Docks", "side_18": "Watch"}, "side_3"),
        ("new", {"kind": "rule", "name": "Weather", "every": "often"}, "every"),
        ("new", {"kind": "thread", "name": "Rain", "deadline": "31 Mirtul"}, "deadline"),
        ("new", {"kind": "thread", "name": "Rain", "starts": "whenever"}, "starts"),
        ("new", {"kind": "quest", "name": "Rats", "tier": "99"}, "tier"),
        ("new", {"kind": "quest"}, "name"),
        ("advance", {"span": "a while"}, "span"),
        ("advance", {"to": "1 Hammer 1490"}, "to"),
        ("set", {"level": "high"}, "level"),
        ("wrap", {"to": "the 99th"}, "to"),
    ],
)  # fmt: skip
def test_a_mistake_is_laid_at_its_field_and_names_no_property(vault, command, typed, wrong):
    dialog, before = Plugin(vault).open(command), vault.snapshot()
    refusal = dialog.send(**typed)["refusal"]
    assert refusal["fields"] == [wrong] and wrong in dialog.fields
    assert not re.search(r"side_|`vaultfate|--[a-z]", refusal["message"])
    assert vault.snapshot() == before


def test_a_typed_date_is_previewed_so_that_next_year_is_no_surprise(vault):
    vault.add_thread("Flood")
    plugin = Plugin(vault)
    assert (
        plugin.open("advance").fill(to="1 Ches").fields["to"]["echo"] == "1492-Ches-01, in 31 weeks"
    )
    assert plugin.open("advance").fill(to="1 Che 9 9").fields["to"]["echo"] == ""
    assert plugin.open("wrap").fill(to="3 days").fields["to"]["echo"][:15] == "1491-Tarsakh-24"
    for dialog in (plugin.open("set", name=FLOOD), plugin.open("new").fill(name="Rain")):
        echo = dialog.fill(deadline="3 days").fields["deadline"]["echo"]
        dialog.submit()
        assert echo == f"{vault.thread('Flood')['deadline']}, in 2 days"
    late = plugin.open("act", name=FLOOD).fill(on="19 Tarsakh")
    assert late.fields["on"]["echo"] == "1491-Tarsakh-19, 2 days ago"


def test_a_night_is_wrapped_in_one_form_and_ends_in_its_brief(sample):
    plugin = Plugin(sample)
    dialog = plugin.open("wrap", note="Sessions/Session 12.md")
    assert dialog.form["subject"]["title"] == "Session 12" and "note" not in dialog.fields
    assert "The party reached Saltmere." in dialog.form["preview"]["lines"] and not plugin.writes
    dialog.fill(touched=[HANGING])
    assert dialog.send()["refusal"]["fields"] == [f"how {HANGING}"]
    report = dialog.submit(**{f"how {HANGING}": "success"})
    assert (
        sample.properties(report["open"])["game_date"] == plugin.panel["today"] == "1491-Mirtul-21"
    )
    assert plugin.panel["party"][1] == {"text": "Saltmere", "path": "Places/Saltmere.md"}


def test_every_deed_that_is_offered_can_be_done_and_keeps_its_reason(sample):
    plugin, done = Plugin(sample), set()
    by_kind = {card["kind"]: card["path"] for card in plugin.cards if card["kind"]}
    for path in {HANGING, *by_kind.values()}:
        for effect in plugin.open("act", name=path).choices("deeds"):
            plugin.open("act", name=path).submit(deeds=[effect], why="A bribe")
            assert "A bribe" in sample.read("Chronicle.md")
            plugin.play("undo")
            done.add(effect.split()[0])
    assert done >= {"success", "deadline", "toward", "tier", "progress", "take", "finish", "close"}


def test_a_deed_takes_boxes_and_typed_effects_together_and_invents_no_reason(vault):
    body = "Wet.\n\n## Fate triggers\n- [ ] If they **dig**: success\n"
    vault.add_thread("Flood", body, status="Neutral")
    vault.run("new", "quest", "Rats")
    plugin = Plugin(vault)
    dialog = plugin.open("act", name=FLOOD)
    assert all(dialog.choices("deeds")[effect]["hint"] for effect in ("success", "better"))
    dialog.submit(**{"if": [*dialog.choices("if")]}, deeds=["better"], effects="failure")
    thread = vault.thread("Flood")
    assert (thread["status"], thread["successes"], thread["failures"]) == ("Good", 1, 1)
    plugin.open("act", name="Quests/Rats.md").submit(deeds=["take"])
    assert vault.properties("Quests/Rats.md")["fate_state"] == "taken"
    assert "agree" not in vault.read("Chronicle.md") + vault.read("Quests/Rats.md")


def test_a_twisted_thread_offers_no_success(twisted):
    assert {*Plugin(twisted).open("act", name=FLOOD).choices("deeds")} & {"success", "better"} == {
        "better"
    }


def test_a_field_that_the_stub_had_filled_can_be_emptied(twisted):
    twisted.set(STUB, new_title="The Deluge", new_deadline="4 weeks")
    plugin = Plugin(twisted)
    [remedy] = [each["remedy"] for each in plugin.panel["waiting"]]
    dialog = plugin.open(remedy["command"], **remedy["values"])
    assert dialog.form["subject"]["path"] == STUB
    assert not remedy["now"] and dialog.fields["title"]["default"] == "The Deluge"
    dialog.submit(title="", description="The dam went.")
    thread = twisted.thread("Flood")
    assert (thread["title"], thread["deadline"]) == ("Flood", "1491-Kythorn-10")
    plugin.play("twist", name=FLOOD, reopen=True)
    assert twisted.thread("Flood")["state"] == "twisted"


@pytest.mark.parametrize(("way", "state"), [("fade", "faded"), ("handled", "closed")])
def test_what_was_typed_about_a_thread_that_ends_is_kept(twisted, way, state):
    dialog = Plugin(twisted).open("twist", name=STUB).fill(status="Good")
    dialog.submit(way=way, description="It drained away.")
    assert twisted.thread("Flood")["state"] == state
    assert all("It drained away." in twisted.read(path) for path in (STUB, "Chronicle.md"))


def test_a_remedy_in_a_form_keeps_what_was_typed(vault):
    vault.add_thread("Flood", deadline="1491-Tarsakh-25")
    vault.run("advance")
    dialog = Plugin(vault).open("twist").fill(description="It drained away.")
    fade, _ = dialog.send()["refusal"]["remedies"]
    assert "refusal" not in dialog.send(fade["values"])
    assert vault.thread("Flood")["state"] == "faded" and "drained" in vault.read("Chronicle.md")


def test_a_retitled_threads_stub_has_its_new_name(vault):
    vault.add_thread("Flood", failures=2, title="The Deluge")
    plugin = Plugin(vault)
    plugin.play("advance", roll=["Flood=4"])
    assert [each["ref"]["title"][:10] for each in plugin.panel["waiting"]] == ["The Deluge"]


def test_nothing_needs_a_property_edited(vault):
    vault.write("Places/Mill.md", "---\ntags: [location]\n---\nA mill.\n")
    vault.add_thread("Flood")
    vault.add_thread("Feast")
    plugin = Plugin(vault)
    plugin.open("set").submit(level="9", at="Mill", checks="2")
    assert (
        "".join(each["text"] for each in plugin.panel["party"]) == "The party is level 9, at Mill."
    )
    plugin.open("set", name=FLOOD).submit(status="Dire", deadline="4 weeks")
    assert vault.thread("Flood")["status"] == "Dire" and "Deed" not in vault.read(FLOOD)
    plugin.play("advance", roll=["Flood=4", "Feast=4"])
    plugin.open("undo", name=FLOOD).submit()
    assert (vault.thread("Flood")["failures"], vault.thread("Feast")["failures"]) == (0, 1)
    plugin.open("redo", name=FLOOD).submit()
    assert vault.thread("Flood")["failures"] == 1
    plugin.open("release", name=FLOOD).submit()
    assert [card["title"] for card in plugin.cards] == ["Feast"]


def test_the_next_check_day_is_that_day_even_in_a_paused_jump(vault, tmp_path):
    vault.add_thread("Flood", failures=2)
    vault.run("advance", "9 weeks", "--roll", "Flood=4")
    by_palette, by_form = Plugin(vault), Plugin(vault.copy(tmp_path / "twin"))
    by_palette.play("advance", next=True)
    by_form.open("advance").submit()
    assert by_palette.panel["today"] == by_form.panel["today"] == "1491-Mirtul-11"


def test_a_picked_thread_takes_a_real_die(vault):
    vault.add_thread("Flood")
    dialog = Plugin(vault).open("advance").fill(pick=[FLOOD])
    [total] = [name for name, field in dialog.fields.items() if "Total" in field["label"]]
    assert dialog.send(**{total: "21"})["refusal"]["fields"] == [total]
    dialog.submit(**{total: "17"})
    assert "17, rolled by the GM" in vault.read(FLOOD)


def test_a_rumour_is_told_in_just_the_words_that_were_shown(vault):
    vault.add_thread("Flood", rumour="The river is up. %%It was the miller.%%")
    plugin = Plugin(vault)
    about = plugin.open("news", tell=FLOOD).form["about"]
    assert about[-1] == "The river is up."
    vault.edit(FLOOD, "is up", "is red")
    assert "words have changed" in plugin.refused("news", tell=FLOOD, seen={"about": about})
    plugin.open("news", tell=FLOOD).submit()
    assert vault.read("News.md").endswith(": The river is red.\n")


def test_a_note_is_adopted_only_when_that_was_asked_for(vault):
    vault.write("Plots/Flood.md", "Water.\n")
    vault.write("Ideas/Flood.md", "---\nstatus: Dire\n---\nMore water.\n")
    vault.write("Plots/Feast.md", "Food.\n")
    plugin = Plugin(vault)
    [question] = plugin.open("new").send(name="Feast")["question"]["fields"]
    assert "Plots/Feast.md" in question["label"] and vault.read("Plots/Feast.md") == "Food.\n"
    plugin.open("new", name="Ideas/Flood.md").submit()
    assert vault.properties("Ideas/Flood.md")["status"] == "Dire"
    assert [card["path"] for card in plugin.cards] == ["Ideas/Flood.md"]


def test_a_note_outside_the_worlds_folder_gets_a_reason_and_a_way_on(bare_vault):
    bare_vault.run("--world", "North", "init", "--calendar", "days")
    for path in ("Plots/Flood.md", "North/Flood.md"):
        bare_vault.write(path, "Water.\n")
    plugin, before = Plugin(bare_vault), bare_vault.snapshot()
    refusal = plugin.open("new", name="Plots/Flood.md").send()["refusal"]
    assert "Plots/Flood.md" in refusal["message"] and "North" in refusal["message"]
    assert bare_vault.snapshot() == before


@pytest.mark.parametrize("name", ["Events", "Travel"])
def test_a_table_of_the_gms_is_never_taken_for_a_recipe(vault, name):
    vault.write(f"{name}.md", TABLE)
    plugin = Plugin(vault)
    plugin.open("new").submit(kind="rule", every="1 day", **{"from": name})
    assert re.search("A lamp|A cart", json.dumps(plugin.play("advance", span="1 day")))
    assert [section["title"] for section in plugin.panel["sections"]] == ["Tables and rules"]


def test_every_clock_that_is_offered_plays_at_once(vault):
    plugin = Plugin(vault)
    rules = plugin.open("new").fill(kind="clock").choices("rule")
    for at, rule in enumerate(rules):
        plugin.open("new").submit(kind="clock", name=f"Clock {at}", rule=rule)
    assert len(plugin.cards) == len(rules) > 1 and plugin.overview["problems"] == []


def test_a_folder_of_quests_is_previewed_and_imported_as_quests(vault):
    vault.write("Quests/Geese.md", "Find them.\n")
    vault.write("Quests/Rats.md", "---\ncompleted: true\n---\nAll caught.\n")
    dialog = Plugin(vault).open("import", name="Quests/")
    assert dialog.form["subject"]["title"] == "Quests"
    assert "Left out Quests/Rats.md" in " ".join(dialog.form["preview"]["lines"])
    assert "Geese" in " ".join(dialog.form["preview"]["lines"])
    dialog.submit()
    assert vault.properties("Quests/Geese.md")["fate"] == "quest"


@pytest.mark.parametrize("folder", [".obsidian-mac", ".config"])
@pytest.mark.parametrize("maker", ["Calendarium", "Fantasy Calendar"])
def test_a_calendar_is_found_in_a_settings_folder_of_any_name_and_listed_once(
    bare_vault, folder, maker
):
    file = f"{folder}/plugins/{maker.lower().replace(' ', '-')}/data.json"
    bare_vault.write(file, json.dumps({"calendars": [calendar()]}))
    for name in ("app.json", "core-plugins.json"):
        bare_vault.write(f"{folder}/{name}", "{}")
    plugin = Plugin(bare_vault, folder)
    dialog = plugin.open("init")
    labels = [each["label"] for each in dialog.fields["calendar"]["choices"]]
    assert [label for label in labels if "Veyra" in label] == labels[:1]
    assert dialog.fields["today"]["default"] == "-212-Highsun-14"
    dialog.submit()
    bare_vault.write(file, json.dumps({"calendars": [calendar(current=(-212, 2, 19))]}))
    assert plugin.panel["moves"][0]["hint"] == "-212-Highsun-19"
    labels = [c["label"] for c in plugin.open("init").fill(world="B").fields["calendar"]["choices"]]
    assert sum("Veyra" in label for label in labels) == 1


def test_the_forecast_adds_up_and_tells_its_progress(sample):
    plugin = Plugin(sample)
    dialog = plugin.open("forecast")
    page = dialog.submit(span="4 weeks")
    rows = [
        row for table in page["tables"] for row in table["rows"] if row[1].get("share") is not None
    ]
    assert dialog.form["looks"] and len(rows) > 5 and not plugin.writes
    assert {round(sum(cell["share"] for cell in row[1:]), 9) for row in rows} == {1}
    assert not re.search("No change|█|Side 3", json.dumps(page, ensure_ascii=False))
    assert "±5 points" in " ".join(page["footer"])
    assert plugin.progress == sorted(plugin.progress) and plugin.progress[-1] > 0.9


def test_wrap_offers_every_piece_and_the_open_note_but_no_table(vault):
    for number in range(40):
        vault.add_thread(f"Hook {number}")
    vault.run("new", "rule", "Weather")
    vault.write("Night at the docks.md", "## Summary\nThey sank the ferry.\n")
    plugin = Plugin(vault)
    assert "note" not in plugin.open("wrap").fields
    plugin.active = "Night at the docks.md"
    dialog = plugin.open("wrap")
    assert len(dialog.choices("touched")) == 40 and [*dialog.choices("note")] == [plugin.active]
    assert dialog.fill(note=plugin.active).fields["did"]["default"] == "They sank the ferry"


def test_the_partys_place_is_suggested_and_may_be_a_new_one(sample):
    dialog = Plugin(sample).open("set")
    assert "Saltmere" in dialog.choices("at")
    [asked] = dialog.send(at="The Rusty Nail")["question"]["fields"]
    assert "report" in dialog.send({asked["name"]: True})
    assert sample.json("status")["party_at"] == "The Rusty Nail"


def test_a_table_is_put_in_play_from_its_own_menu(vault):
    vault.write("Travel.md", table := "| d2 | Met |\n|-|-|\n| 1 | Wolves |\n| 2 | Rain |\n")
    Plugin(vault).open("new", name="Travel.md").submit(kind="rule")
    [rule] = vault.notes_in("Rules")
    assert "roll [[Travel" in vault.read(rule) and vault.read("Travel.md") == table


def test_a_clocks_form_names_its_rules_numbers_and_writes_nothing(vault):
    plugin = Plugin(vault)
    dialog = plugin.open("new").fill(kind="clock", rule="Faction clock")
    assert "segments=8, strength=2" in dialog.fields["set"]["help"] and plugin.writes == []


def test_a_reopened_twist_has_all_that_was_typed_for_it(vault):
    vault.add_thread("Flood", failures=2)
    vault.run("advance", "--roll", "Flood=2")
    typed = {"title": "Wal*rus", "status": "Dire", "deadline": "5 weeks", "rumour": "Boats: dear."}
    plugin = Plugin(vault)
    plugin.open("twist").submit(description="It bursts.", **typed)
    assert vault.json("brief")["rumours"][0]["text"] == "Boats: dear."
    plugin.play("twist", name="Flood", reopen=True)
    fields = plugin.open("twist").fields
    assert {name: fields[name]["default"] for name in typed} == typed


def test_saying_why_a_quest_went_needs_a_reason(vault):
    vault.write("Rats.md", "---\nfate: quest\ntier: 3\nfate_state: gone\n---\n")
    assert Plugin(vault).run("close", name="Rats")["refusal"]["fields"] == ["reason"]
