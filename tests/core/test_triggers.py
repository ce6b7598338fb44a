from fractions import Fraction

import pytest

from tests.core.test_effects import FLOOD, add_war
from tests.odds import events_on, exact_odds, world_of
from tests.play.pieces.test_rules import add_clock, add_rule, problems
from vaultfate.play.pieces.threads.rules import Twisted

RIOTS = "Threads/Riots.md"


def triggers(*lines):
    """In a thread with one property, the first is on line 7."""
    return "Words.\n\n## Fate triggers\n" + "".join(f"- [ ] {line}\n" for line in lines)


def add_chain(vault):
    bad = "When this twists badly: [[Riots]] start; after 3 days, [[War]] toward Red Hand"
    vault.add_thread("Flood", triggers(bad, "When this expires: close"), deadline="1491-Mirtul-05")
    riots = triggers(
        "When this starts: after 4 days, after 1 week, worse",
        "When [[War]] is won by Red Hand: failure; [[Cult]] heat +d4",
        "On 1491-Kythorn-02: stub The fair opens; interrupt",
    )
    vault.add_thread("Riots", riots, fate_state="dormant", deadline="6 weeks")
    add_war(vault, 4, "every: 1 year\n")
    add_rule(vault, "1-3 | heat +1", "4-6 | after 2 days, [[Riots]] success")
    add_clock(vault)


def test_a_ticked_if_fires_once_and_undo_unticks_it(vault):
    vault.add_thread("Flood", triggers("If the party bribes the gaoler: success ^bribe"))
    vault.run("advance", "0 days")
    before = vault.snapshot(dashboard=False)
    vault.tick(FLOOD, "bribes")
    vault.run("advance", "0 days")
    stamped = "- [x] If the party bribes the gaoler: success (fired on 1491-Tarsakh-21) ^bribe\n"
    assert stamped in vault.read(FLOOD)
    vault.run("advance", "0 days")
    assert vault.thread("Flood")["successes"] == 1
    vault.run("undo")
    assert vault.snapshot(dashboard=False) == before


@pytest.mark.parametrize(
    "line",
    [
        "* [X] if they help: Success.",
        "+ [/] **If** they help: **success**",
        "1. [x] **If they help:** success",
        "\t- [x] **If they help**: success ✅ 2026-01-02",
        "- [x] **If they help: success**",
        "- [x] *If they help:* success %% later %%",
        '- [x] If he says: "no", to [[A|b: c]]: success',
        "> - [x] If they help → [[flood]] success",
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_a_line_is_read_as_people_type_it(vault, line, end):
    text = f"---\nstatus: Bad\n---\n{line}\n\n### **fate Triggers:**\n\n{line}\n# Mine\n{line}"
    vault.write(FLOOD, text.replace("\n", end))
    vault.run("advance", "0 days")
    vault.run("advance", "0 days")
    assert vault.thread("Flood")["successes"] == 1
    above, _, below = vault.read(FLOOD).partition("Triggers:")
    assert f"{line}{end}" in above and f"# Mine{end}{line}{end}" in below
    assert below.count("(fired on 1491-Tarsakh-21)") == 1


def test_a_chain_fires_on_its_own_dawns_in_the_middle_of_a_jump(vault):
    add_chain(vault)
    vault.run("advance", "--to", "25 Mirtul", "--no-pause")
    assert vault.thread("Flood")["state"] == "closed"
    assert vault.properties(RIOTS)["deadline"] == "1491-Flamerule-05"
    assert "- [x] On 1491-Mirtul-20: worse (fired on 1491-Mirtul-20)\n\n## Fate log" in vault.read(
        RIOTS
    )
    assert any(line.startswith("1491-Mirtul-09: **Won**") for line in vault.log("War.md"))
    assert problems(vault) == []


@pytest.mark.parametrize("days", [(1, 59), (16, 3, 1, 40), (12, 2, 2, 3, 4, 7, 11, 19)])
def test_any_split_gives_the_notes_of_one_jump_and_undo_takes_it_all_back(vault, tmp_path, days):
    add_chain(vault)
    vault.run("advance", "0 days")
    before, split = vault.snapshot(dashboard=False), vault.copy(tmp_path / "split")
    vault.run("advance", "60 days", "--no-pause")
    for span in days:
        split.run("advance", f"{span} days", "--no-pause")
    assert split.snapshot(dashboard=False) == vault.snapshot(dashboard=False)
    vault.run("undo")
    assert vault.snapshot(dashboard=False) == before


def test_undo_keeps_a_word_typed_since_and_takes_the_delayed_line_out(vault):
    vault.add_thread("Flood")
    vault.run("advance", "0 days")
    before = vault.read(FLOOD)
    vault.run("act", "Flood", "after 2 weeks, worse")
    vault.edit(FLOOD, "afoot", "amiss")
    vault.run("undo")
    assert vault.read(FLOOD) == before.replace("afoot", "amiss")


def test_the_world_note_and_stubs_have_triggers_too(vault):
    vault.add_thread("Flood")
    fair = "On 1491-Tarsakh-25: stub The fair opens; interrupt; after 1 day, [[Flood]] better"
    vault.edit("Fate.md", "<!-- vaultfate", triggers(fair) + "\n<!-- vaultfate")
    assert vault.json("advance")["to"] == "1491-Tarsakh-25"
    [stub] = vault.notes_in("Twists")
    vault.write(stub, vault.read(stub) + triggers("If so: [[Flood]] better"))
    vault.tick(stub, "If so")
    vault.run("advance", "1 day")
    assert vault.thread("Flood")["status"] == "Good"
    assert problems(vault) == []


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_when_answers_to_a_command_and_to_a_hand_edit(vault, by_hand):
    vault.add_thread("Flood", triggers("When [[Rats]] is taken: better"))
    vault.write("Rats.md", "---\nfate: quest\ntier: 3\n---\n")
    if by_hand:
        vault.set("Rats.md", fate_state="taken")
    vault.run(*(("advance", "0 days") if by_hand else ("take", "Rats")))
    assert vault.thread("Flood")["status"] == "Neutral"


def test_a_dormant_piece_neither_rolls_nor_expires_nor_nags(vault):
    vault.add_thread("Flood", fate_state="dormant", deadline="1491-Ches-01", rumour="Water!")
    add_war(vault, "", "fate_state: dormant\n")
    vault.write("Rats.md", "---\nfate: quest\ntier: 5\nfate_state: Dormant\n---\n")
    before = [vault.read(path) for path in (FLOOD, "War.md", "Rats.md")]
    said = vault.run("advance", "1 year")
    assert [vault.read(path) for path in (FLOOD, "War.md", "Rats.md")] == before
    assert "Waiting for you" not in said and problems(vault) == []
    assert "| [[Rats]] | dormant | until you start it |" in vault.read("Fate.md")


def test_the_dashboard_shows_what_is_scheduled(vault):
    add_chain(vault)
    vault.run("advance", "0 days")
    assert "| dormant | starts when Flood twists badly |" in vault.read("Fate.md")
    assert "| stub The fair opens; interrupt | 1491-Kythorn-02, in " in vault.read("Fate.md")


@pytest.mark.parametrize(
    ("line", "said", "blocks"),
    [
        ("When [[Nobody]] ends: worse", "nothing in play", True),
        ("When this twsits: worse", "Did you mean twists?", True),
        ("When this is taken: worse", "is for a quest", True),
        ("When the moon rises: worse", "begin with If", True),
        ("On 31 Mirtul: worse", "Mirtul has 30 days", True),
        ("On 20 Mirtul", "needs a colon", True),
        ("Wen this ends: worse", "Did you mean when?", True),
        ("If the party", "needs a colon", False),
        ("If they help: sucess; say a: worse", "Did you mean success?", False),
        ("On 1490-Ches-01: worse", "date is past", False),
    ],
)
def test_a_bad_trigger_is_named_with_its_line(vault, line, said, blocks):
    vault.add_thread("Flood", triggers(line))
    [problem] = problems(vault)
    assert problem.startswith(f"{FLOOD}:7") and said in problem
    assert said in (vault.refused if blocks else vault.run)("advance")


def test_a_ticked_if_that_cant_be_read_stops_the_clock_even_in_a_closed_thread(vault):
    vault.add_thread("Flood", triggers("If they help: sucess"), fate_state="closed")
    assert problems(vault) == []
    vault.tick(FLOOD, "help")
    assert "Did you mean success?" in vault.refused("advance")


def test_a_forecast_follows_a_chain_and_agrees_with_its_exact_odds(vault):
    chain = triggers("When this twists badly: after 2 days, [[Riots]] start; [[Riots]] failure")
    vault.add_thread("Flood", chain, status="Neutral", failures=2)
    vault.add_thread("Riots", fate_state="dormant", failures=2)
    vault.run("advance", "0 days")
    world = world_of(vault)

    def riots_twist(dice):
        events = events_on(world, dice, 13)
        return any(isinstance(event, Twisted) and event.path == RIOTS for event in events)

    assert exact_odds(riots_twist)[True] == Fraction(36, 100)  # 9 or less on two d10
    odds = {t["name"]: t for t in vault.json("forecast", "13 days")["threads"]}
    assert odds["Riots"]["negative"] == pytest.approx(0.36, abs=0.02)
