from tests.app.plugin.plugin import Plugin

NEXT = "Advance to the next check day"


def test_a_tick_is_obeyed_at_once_and_just_once(sample, tmp_path):
    typed, plugin = sample.copy(tmp_path / "typed"), Plugin(sample)
    typed.run("advance")
    plugin.look()
    sample.tick("Fate.md", NEXT)
    old_copy = sample.read("Fate.md")
    assert plugin.send("look")["report"]["label"].endswith("to 1491-Mirtul-01")
    assert sample.snapshot() == typed.snapshot()
    sample.write("Fate.md", old_copy)
    plugin.look()
    assert sample.read("Chronicle.md") == typed.read("Chronicle.md")
    assert sample.log("Threads/The Drowned Bell.md") == typed.log("Threads/The Drowned Bell.md")


def test_a_tick_waits_while_a_piece_is_typed_in_but_not_for_any_other_note(sample):
    plugin = Plugin(sample)
    plugin.look()
    sample.tick("Fate.md", NEXT)
    plugin.typing, before = ["Threads/The Drowned Bell.md"], sample.snapshot()
    assert plugin.look()["again"]
    assert sample.snapshot() == before
    plugin.typing = ["Start here.md"]
    plugin.look()
    assert plugin.panel["today"] == "1491-Mirtul-01"


def test_a_tick_that_cannot_be_obeyed_is_cleared_with_the_reason(vault):
    vault.add_thread("Flood")
    vault.run("advance")
    vault.set("Threads/Flood.md", status="Dier")
    vault.tick("Fate.md", NEXT)
    reply = Plugin(vault).look()
    assert "Did you mean Dire?" in reply["report"]["messages"][0]
    assert "[x]" not in vault.read("Fate.md")


def test_a_box_in_a_stub_settles_it(vault):
    vault.add_thread("Flood", failures=2)
    vault.run("advance", "--roll", "Flood=4")
    plugin = Plugin(vault)
    plugin.look()
    vault.tick("Twists/Flood 1491-Mirtul-01.md", "Let it fade")
    plugin.send("look")
    assert vault.thread("Flood")["state"] == "faded"


def test_an_idle_plugin_writes_nothing_and_redraws_no_panel(sample):
    plugin = Plugin(sample)
    plugin.look()
    plugin.writes.clear()
    sample.write("Start here.md", "More words.\n")
    assert "overview" not in plugin.look()
    assert plugin.writes == []


def test_a_vault_with_no_world_is_left_without_a_trace(bare_vault):
    bare_vault.write("Diary.md", "Dear diary.\n")
    plugin = Plugin(bare_vault)
    plugin.look()
    assert plugin.overview == {"worlds": [], "chosen": "", "world": None, "problems": []}
    assert (plugin.writes, "Diary.md" in plugin.reads) == ([], False)
