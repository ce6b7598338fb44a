import pytest

FLOOD = "Threads/Flood.md"
IFS = (
    "Rain.\n\n## Fate triggers\n"
    "- [ ] If they mend the **dyke**: success\n- [ ] If they mend the [[Sluice]]: better\n"
)


def test_check_rolls_once_more_with_fresh_dice_and_can_twist(vault):
    vault.add_thread("Flood")
    vault.run("advance")
    for _ in range(20):
        vault.run("act", "Flood", "check")
    rolls = [line.partition("Fate Check ")[2] for line in vault.log(FLOOD) if "Fate Check" in line]
    assert len(set(rolls)) == len(rolls) > 2
    assert vault.thread("Flood")["state"] == "twisted"
    assert vault.log(FLOOD)[-1].endswith("No effect, as it has twisted, and waits to be settled.")
    assert vault.json("check")["problems"] == []


def test_undo_of_one_piece_and_then_check_is_a_reroll(vault):
    vault.add_thread("Flood")
    vault.run("advance", "--roll", "Flood=2")
    vault.run("undo", "Flood")
    vault.run("act", "Flood", "check")
    [roll] = (line for line in vault.log(FLOOD) if "Fate Check" in line)
    assert roll.startswith("1491-Mirtul-01: **Deed** → Fate Check (Bad): ") and "GM" not in roll
    assert vault.properties(FLOOD)["last_check"] == "1491-Mirtul-01"


def test_an_effect_of_several_words_needs_no_quotes(vault):
    vault.add_thread("Flood")
    vault.run("act", "Flood", "status", "Dire")
    assert vault.thread("Flood")["status"] == "Dire"


def test_each_reroll_has_new_dice(vault):
    vault.add_thread("Flood")
    vault.run("advance")
    rolls = set()
    for _ in range(3):
        vault.run("undo", "Flood")
        vault.run("act", "Flood", "check")
        rolls.add(vault.log(FLOOD)[-1])
    assert len(rolls) == 3


def test_the_party_can_finish_a_piece_or_take_a_quest(vault):
    vault.add_thread("Flood", resolved="false")
    vault.run("new", "quest", "Rats")
    assert 'it still says "resolved: false"' in vault.run("act", "Flood", "finish")
    vault.run("act", "Rats", "take")
    status = vault.json("status")
    assert (status["threads"][0]["state"], status["quests"][0]["state"]) == ("closed", "taken")
    assert "**The party dealt with it.**" in vault.read("Chronicle.md")


@pytest.mark.parametrize("typed", ["5 Mirtul", "1491-Mirtul-05", "36 days ago"])
def test_a_deed_recorded_late_stands_at_its_date(vault, typed):
    vault.add_thread("Flood", fate_state="paused")
    vault.run("advance", "--to", "11 Kythorn")
    vault.run("act", "Flood", "better")
    vault.run("act", "Flood", "success; after 1 day, worse", "--on", typed, "--why", "They dug")
    assert "1491-Mirtul-05: **Deed**: They dug → Successes 0 → 1 of 3." in vault.log(FLOOD)
    dates = [line.partition(":")[0] for line in vault.log("Chronicle.md")]
    assert dates == ["1491-Tarsakh-21", "1491-Mirtul-05", "1491-Kythorn-11"]
    assert "On 1491-Kythorn-12: worse" in vault.read(FLOOD)


@pytest.mark.parametrize("typed", ["25 Tarsakh", "1 Hammer 1419"])
def test_a_deed_is_never_dated_in_the_future_or_long_ago(vault, typed):
    vault.add_thread("Flood")
    assert "it is now 1491-Tarsakh-21" in vault.refused("act", "Flood", "worse", "--on", typed)


def test_an_if_is_ticked_by_some_of_its_words(vault):
    vault.add_thread("Flood", IFS)
    assert "fits several Ifs" in vault.refused("act", "Flood", "--if", "mend")
    assert '"If they mend the dyke"' in vault.refused("act", "Flood", "--if", "dam")
    vault.run("act", "Flood", "--if", "THE DYKE")
    assert "- [x] If they mend the **dyke**: success" in vault.read(FLOOD)
    assert (vault.thread("Flood")["successes"], vault.thread("Flood")["status"]) == (1, "Bad")
    assert "fits no If" in vault.refused("act", "Flood", "--if", "dyke")
    assert "is missing" in vault.run("act", "Flood", code=2)


def test_a_twisted_thread_is_offered_no_success(vault):
    from tests.app.plugin.plugin import Plugin

    def offered():
        fields = Plugin(vault).open("act", name=FLOOD).form["fields"]
        return str(next(field for field in fields if field["name"] == "deeds"))

    vault.add_thread("Flood", successes=2)
    assert "A success" in offered() and "The party finished it" in offered()
    vault.run("act", "Flood", "success")
    assert "A success" not in offered()


def test_a_check_recorded_late_never_sets_last_check_back(vault):
    vault.add_thread("Flood")
    vault.run("advance")
    vault.run("act", "Flood", "check", "--on", "3 days ago")
    assert vault.properties(FLOOD)["last_check"] == "1491-Mirtul-01"
