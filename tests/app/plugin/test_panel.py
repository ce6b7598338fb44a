"""What the panel shows, its buttons, its timeline, and the sample beside a GM's own world."""

import shutil

from tests.app.plugin.plugin import Plugin

SAMPLE, HOOKS = "Saltmere sample", "- **The well:** it is sweet.\n- **Goats:** all are sold.\n"


def text(words):
    return "".join(piece["text"] for piece in words)


def in_two_towns(vault):
    for town in ("Aston", "Brede", "Colne"):
        vault.write(f"Places/{town}.md", "---\ntags: [location]\n---\nA town.\n")
    vault.write("People/Nan.md", "---\ntags: [npc]\n---\nOld.\n")
    vault.add_thread("Feast", "A feast in [[Aston]].\n", deadline="1491-Kythorn-01")
    vault.add_thread("Flood", "[[Nan]] sees a flood in [[Brede]].\n", deadline="1491-Kythorn-11")
    return Plugin(vault)


def test_what_is_near_comes_first_and_a_deadline_needs_no_hover(vault):
    plugin = in_two_towns(vault)
    for town, order in (("Brede", ["Flood", "Feast"]), ("Aston", ["Feast", "Flood"])):
        plugin.play("set", at=town)
        assert [(c["title"], c["near"]) for c in plugin.cards] == [
            (order[0], "Here"),
            (order[1], ""),
        ]
    assert "Aston" in text(plugin.panel["party"]) and "Aston" not in plugin.panel["outlook"]
    assert [*map(text, plugin.cards[0]["facts"])] == ["Deadline: 1491-Kythorn-01"]


def test_what_is_near_follows_the_wiki_and_the_pieces_own_words(vault):
    plugin = in_two_towns(vault)
    plugin.play("set", at="Aston")

    def near():
        return sorted(card["title"] for card in plugin.cards if card["near"])

    vault.edit("Places/Brede.md", "tags:", 'location: "[[Aston]]"\ntags:')
    assert near() == ["Feast", "Flood"]
    vault.edit("Threads/Flood.md", "[[Brede]]", "[[Colne]]")
    assert near() == ["Feast"]
    plugin.play("act", name="Nan", effects="moves to [[Aston]]")
    assert near() == ["Feast", "Flood"]


def test_the_timeline_runs_from_what_is_scheduled_back_and_can_be_narrowed(vault):
    plugin = in_two_towns(vault)
    for name in ("Feast", "Flood"):
        plugin.play("act", name=name, effects="better", why=f"Helped the {name}")
        plugin.play("advance", span="1 day")

    def days(about="", most=60):
        timeline = plugin.send("timeline", about=about, most=most)["timeline"]
        return timeline, {
            day["away"]: " ".join(map(text, day["lines"])) for day in timeline["days"]
        }

    timeline, whole = days()
    assert [*whole] == ["in 4 weeks 8 days", "in 3 weeks 8 days", "", "1 day ago", "2 days ago"]
    assert {"Aston", "Feast", "Flood", "Nan"} <= {each["title"] for each in timeline["subjects"]}
    for about in ("Threads/Flood.md", "Places/Brede.md", "People/Nan.md"):
        narrow = " ".join(days(about)[1].values())
        assert "Helped the Flood" in narrow and "deadline" in narrow and "Feast" not in narrow
    assert (
        not timeline["more"] and days(most=2)[0]["more"] and [*days(most=2)[1]] == ["", "1 day ago"]
    )


def test_a_broken_note_stops_an_advance_and_its_remedy_is_a_button(vault):
    vault.add_thread("Flood", status="Dier")
    plugin = Plugin(vault)
    [remedy] = plugin.run("advance")["refusal"]["remedies"]
    assert plugin.overview["problems"][0]["path"] == "Threads/Flood.md" and not remedy["command"]
    assert plugin.play("advance", **remedy["values"])["label"]


def test_days_that_wait_to_be_played_have_their_own_button(vault):
    vault.set("Fate.md", today="1491-Mirtul-02")
    plugin = Plugin(vault)
    [waiting] = plugin.panel["waiting"]
    assert plugin.click(waiting["remedy"])["report"]["label"].endswith("to 1491-Mirtul-02")


def test_a_pieces_menu_has_only_what_could_be_done(sample):
    plugin = Plugin(sample)

    def offered(path):
        commands = [c for c in plugin.send("commands")["commands"] if "quest" in c["kinds"]]
        buttons = [{"command": c["name"], "values": {c["field"]: path}} for c in commands]
        buttons.append({"command": "twist", "values": {"name": path, "reopen": True}, "now": True})
        return {each["command"] for each in plugin.send("offers", buttons=buttons)["offers"]}

    always, quest = {"act", "close", "release", "set"}, "Quests/The Weathercock of Harrowick.md"
    assert offered(quest) - {"undo"} == always | {"take"}
    assert "twist" in offered("Threads/The Toll on the Causeway.md")
    assert plugin.writes == []
    plugin.play("take", name=quest)
    assert offered(quest) == always | {"undo"}


def test_a_wrapped_night_tells_the_deeds_apart_from_the_dice(vault):
    vault.add_thread("Flood")
    vault.run("advance", "1 day")
    report = Plugin(vault).play("wrap", did="Dug", do="[[Flood]] worse", to="2 weeks")
    assert [each["ref"]["title"] for each in report["deeds"]] == ["", "Flood"]


def test_undo_and_redo_name_their_step(vault):
    plugin = Plugin(vault)
    label = plugin.play("advance")["label"]
    plugin.click(plugin.panel["steps"][0])
    redo = plugin.panel["steps"][-1]
    assert redo["label"] == f"Redo: {label}"
    plugin.click(redo)
    assert [step["label"] for step in plugin.panel["steps"]] == [f"Undo: {label}"]


def test_after_the_sample_a_world_of_ones_own_has_the_whole_vault(bare_vault):
    bare_vault.write("Ideas.md", HOOKS)
    bare_vault.write("Quests/Geese.md", "Find them.\n")
    plugin = Plugin(bare_vault)
    plugin.send("sample")
    assert [world["sample"] for world in plugin.overview["worlds"]] == [SAMPLE]
    [remedy] = plugin.run("import", name="Ideas.md")["refusal"]["remedies"]
    dialog = plugin.open(remedy["command"])
    assert "world" not in dialog.fields
    dialog.submit(today="1 Hammer 1500")
    assert plugin.overview["chosen"] == "Fate.md" and plugin.cards == []
    plugin.world, before = f"{SAMPLE}/Fate.md", bare_vault.snapshot()
    plugin.open("import", name="Ideas.md").submit()
    plugin.open("import", name="Quests/").submit()
    changed = {path for path, _ in bare_vault.snapshot().items() - before.items()}
    assert {"Threads/Goats.md", "Quests/Geese.md"} <= changed and SAMPLE not in str(changed)


def test_a_sample_that_was_removed_leaves_no_trace_in_the_next(bare_vault):
    plugin = Plugin(bare_vault)
    fresh = plugin.send("sample")["overview"]
    plugin.play("advance", span="2 weeks")
    plugin.look()
    shutil.rmtree(bare_vault.root / SAMPLE)
    plugin.look()
    assert plugin.overview == {"worlds": [], "chosen": "", "world": None, "problems": []}
    assert plugin.send("sample")["overview"] == fresh


def test_the_sample_is_laid_beside_a_world_and_each_plays_alone(vault):
    plugin, before = Plugin(vault), vault.snapshot()
    plugin.send("sample")
    plugin.world = plugin.send("sample")["overview"]["chosen"]
    plugin.play("advance")
    assert vault.properties(f"{SAMPLE} 2/Fate.md")["today"] == "1491-Mirtul-01"
    assert vault.properties(f"{SAMPLE}/Fate.md")["today"] == "1491-Tarsakh-21"
    assert before.items() <= vault.snapshot().items()
    plugin.open("init").submit(world="Second", calendar="days")
    assert plugin.overview["chosen"] == "Second/Fate.md"
