FLOOD = "Threads/Flood.md"


def test_the_partys_level_place_and_pace_are_set(vault):
    vault.write("Places/Saltmere.md", "A town.\n")
    vault.run("set", "--level", "9", "--at", "saltmere", "--language", "de")
    assert "with 4 Fate Checks" in vault.run("status")
    assert vault.json("status")["party_at"] == "Saltmere"
    vault.run("set", "--checks", "7")
    assert "with 7 Fate Checks" in vault.run("status")
    vault.run("set", "--checks", "")
    assert "checks" not in vault.properties("Fate.md")
    assert vault.properties("Fate.md")["language"] == "de"


def test_a_correction_logs_no_deed_and_can_be_undone(vault):
    vault.run("new", "thread", "Flood")
    before = vault.snapshot(dashboard=False)
    vault.run("set", "Flood", "--status", "dire", "--deadline", "2 weeks")
    properties = vault.properties(FLOOD)
    assert (properties["status"], properties["deadline"]) == ("Dire", "1491-Mirtul-10")
    assert vault.read("Chronicle.md").encode() == before["Chronicle.md"]
    vault.run("advance", "1 day")
    assert not any("Deed" in line or "by hand" in line for line in vault.log(FLOOD))
    vault.run("undo")
    vault.run("undo")
    assert vault.snapshot(dashboard=False) == before


def test_a_deadline_keeps_its_remark(vault):
    vault.add_thread("Flood", deadline="1491-Kythorn-20 (the assizes)")
    vault.run("set", "Flood", "--deadline", "2 weeks")
    assert vault.properties(FLOOD)["deadline"] == "1491-Mirtul-10 (the assizes)"
    assert "one of: Great" in vault.refused("set", "Flood", "--status", "")
    vault.run("set", "Flood", "--deadline", "none")
    assert vault.thread("Flood")["deadline"] is None


def test_a_value_that_does_not_fit_is_refused_by_its_flag(vault):
    vault.run("new", "thread", "Flood")
    assert '--status "Dier" is not a status' in vault.refused("set", "Flood", "--status", "Dier")
    assert "--tier is not a property of Flood" in vault.refused("set", "Flood", "--tier", "2")
    assert "--status is a piece's" in vault.refused("set", "--status", "Dire")
    assert '--at names "Nowhere", and no note' in vault.refused("set", "--at", "Nowhere")
