import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.memory import scope_of
from tests.odds import world_of
from tests.play.pieces.test_rules import add_clock, add_rule, problems
from vaultfate.core.scope import read_effects
from vaultfate.play.pieces.conflicts.rules import Conflict
from vaultfate.vault.fields import UNREADABLE_VALUE

FLOOD = "Threads/Flood.md"


def add_war(vault, balance=10, more=""):
    sides = 'side_3: "[[Red Hand]]"\nside_18: The Watch'
    vault.write("War.md", f"---\nfate: conflict\n{sides}\nbalance: {balance}\n{more}---\n")


@pytest.mark.parametrize(
    ("path", "spellings"),
    [
        (FLOOD, ["success", "**Success**.", "+1 success", "successes + 1", "1 success"]),
        (FLOOD, ["failures -1", "Failure –1", "-1 failure"]),
        (FLOOD, ["status Dire", "Status: dire.", "status = **DIRE**", "status to Dire"]),
        (FLOOD, ["deadline +2 weeks", "Deadline: + 2 weeks.", "deadline +two weeks"]),
        (FLOOD, ["[[Rats]] tier -1", "**[[rats]]**: Tier −1", "[the rats](Rats.md) tier-1"]),
        ("Rats.md", ["[[Flood]] worse", "[[The Drowned Ward]] Worse", "[[Flood|it]] *worse*"]),
        ("War.md", ["toward [[Red Hand]] 2", "Towards the red hand by 2.", "toward Hand +2"]),
        ("War.md", ["toward The Legion 9", "toward legion 9 1", "toward Legion", "balance +1"]),
        (FLOOD, ["after 2 weeks, worse", "After two weeks: worse", "**after 2 weeks**, worse"]),
        ("Cult.md", ["close", "stop", "Closes"]),
    ],
)
def test_effects_are_read_as_people_type_them(path, spellings):
    def meaning(typed):
        [effect] = read_effects(typed, scope_of(path))
        return re.sub(r"text='[^']*'", "", repr(effect))

    assert [meaning(typed) for typed in spellings] == [meaning(spellings[0])] * len(spellings)


WORDS = (
    "success worse status Dire deadline +2 -1 weeks after , ; : toward Red [[Flood]] [[War]] ** 2"
)


@given(
    st.sampled_from([FLOOD, "War.md", "Cult.md", "Rats.md", "Fate.md"]),
    st.lists(st.sampled_from([*WORDS.split(), "roll", "[[Plot]]", "[[#x]]", "heat", "{", "d6"])),
)
def test_any_words_are_effects_or_get_a_message(path, words):
    try:
        assert isinstance(read_effects(" ".join(words), scope_of(path)), tuple)
    except UNREADABLE_VALUE as error:
        assert str(error).endswith((".", "?"))


def test_a_deed_is_logged_with_its_cause_and_moves_no_time(vault):
    vault.add_thread("Flood", deadline="1491-Mirtul-10")
    done = vault.json("act", "Flood", "success; deadline +2 weeks", "--why", "Bribed the gaoler")
    assert (done["from"], done["to"], done["events"]) == ("1491-Tarsakh-21",) * 2 + ([],)
    assert [event["kind"] for event in done["other_events"]] == ["opened", "effect", "effect"]
    assert vault.log(FLOOD)[1:] == [
        "1491-Tarsakh-21: **Deed**: Bribed the gaoler → Successes 0 → 1 of 3.",
        "1491-Tarsakh-21: **Deed**: Bribed the gaoler → Deadline 1491-Mirtul-10 → 1491-Mirtul-30.",
    ]
    assert "Bribed the gaoler" in vault.read("Chronicle.md")


@pytest.mark.parametrize(
    ("typed", "key", "value"),
    [
        ("better", "status", "Neutral"),
        ("worse; worse", "status", "Dire"),
        ("failures -1", "failures", "1"),
        ("deadline -1 month", "deadline", "1491-Kythorn-05 to 1491-Kythorn-10 (storms)"),
        ("deadline -3 weeks", "deadline", "1491-Kythorn-05 to 1491-Kythorn-10 (storms)"),
        ("deadline 20 Kythorn", "deadline", "1491-Kythorn-20"),
        ("deadline none", "deadline", "None"),
        ("pause", "fate_state", "paused"),
        ("close", "fate_state", "closed"),
        ("failure", "fate_state", "twisted"),
    ],
)
def test_what_each_effect_does_to_a_thread(vault, typed, key, value):
    window = "1491-Flamerule-05 to 1491-Flamerule-10 (storms)"
    vault.add_thread("Flood", failures=2, deadline=window)
    vault.run("act", "Flood", typed)
    assert vault.properties(FLOOD)[key] == value


def test_a_balance_of_3_wins_and_the_chart_knows_of_each_push(vault):
    add_war(vault, 6)
    vault.run("act", "War", "toward The Watch; toward [[Red Hand]] 2")
    assert world_of(vault).get(Conflict, "War.md").course == (6, 7, 5)
    vault.run("act", "War", "toward Red Hand 9")
    assert vault.json("status")["conflicts"][0]["winner"] == "Red Hand"
    assert vault.notes_in("Twists") == ["Twists/War 1491-Tarsakh-21.md"]


def test_a_threshold_fires_and_reaches_on_to_other_notes(vault):
    vault.add_thread("Flood")
    add_rule(vault, "any | heat +1", "heat reaches 4 | [[Flood]] worse; stop")
    add_clock(vault, "heat: 2")
    vault.run("act", "Cult", "heat +2")
    assert vault.properties("Cult.md")["fate_state"] == "closed"
    assert vault.log("Cult.md")[-1].endswith("**Rule** → [[Flood]]: Status Bad → Dire.")
    assert vault.log(FLOOD)[-1].endswith("**Rule** in [[Cult]] → Status Bad → Dire.")


def test_an_effect_that_can_no_longer_apply_is_logged_and_stops_nothing(vault):
    vault.add_thread("Flood", fate_state="closed")
    vault.write("Rats.md", "---\nfate: quest\ntier: 3\n---\n")
    vault.run("act", "Rats", "[[Flood]] success; tier -1")
    assert vault.log(FLOOD)[-1].endswith("No effect, as it is closed.")
    assert vault.properties("Rats.md")["tier"] == "2"


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("Flood", "sucess", "Did you mean success?"),
        ("Flood", "success; [[Wor]] close", "nothing in play"),
        ("Flood", "toward The Watch", "is for a conflict, and Flood is a thread"),
        ("Flood", "[[Cult]] heet +1", "Did you mean heat?"),
        ("Flood", "roll [[Plot]]", "works on a clock"),
        ("Flood", "[[Plot]] start", "doesn't play by itself"),
        ("Flood", "deadline 31 Mirtul", "Mirtul has 30 days"),
        ("Flood", "after 0 days, worse", "from one day"),
        ("Flood", "after 1 day, " * 20 + "worse", "limit of 10"),
        ("Flood", " ; ", "says nothing"),
        ("War", "toward Nobody", "Use Red Hand or The Watch"),
        ("Cult", "failure", "is for a thread"),
    ],
)
def test_a_bad_effect_is_refused_before_anything_is_written(vault, name, typed, said):
    vault.add_thread("Flood")
    add_war(vault)
    add_rule(vault, "any | heat +1")
    add_clock(vault)
    assert said in vault.refused("act", name, typed)


def test_a_rules_bad_effect_is_named_with_its_line(vault):
    add_rule(vault, "1-5 | heat +1", "6 | [[Cult]] gold +1")
    add_clock(vault)
    [problem] = problems(vault)
    assert problem.startswith("Rules/Plot.md:9") and "gold" in problem


def test_a_rule_may_count_things_with_the_names_of_effects(vault):
    add_rule(vault, "any | deadline +2; failures +1; after +1; start = 3")
    add_clock(vault)
    vault.run("advance")
    numbers = {"after": 1, "deadline": 2, "failures": 1, "start": 3}
    assert vault.json("status")["clocks"][0]["numbers"] == numbers


def test_rules_that_set_each_other_off_pause_at_the_limit(vault):
    for own, other in ("AB", "BA"):
        twice = f"[[{other}]] heat +1; " * 2
        add_rule(vault, "any | heat +1", f"heat reaches 1 | heat = 0; {twice}", name=f"Rule {own}")
        vault.write(f"{own}.md", f'---\nfate: clock\nrule: "[[Rule {own}]]"\n---\n')
    done = vault.json("advance", "5 weeks")
    assert done["paused"] and "past the limit of 20 in a row" in done["problems"][0]["message"]
    assert "paused" in {clock["state"] for clock in vault.json("status")["clocks"]}


def test_delays_that_double_each_day_pause_at_the_limit(vault):
    again = "after 1 day, heat +1"
    add_rule(vault, "any | heat +1", f"heat reaches 1 | heat = 0; {again}; {again}")
    add_clock(vault)
    said = vault.run("advance", "1 year", "--no-pause")
    assert "limit of 500" in said and "a clock that is paused" in vault.read("Cult.md")
    assert "triggers" not in vault.json("status")  # the circle has died out


@pytest.mark.parametrize(
    ("was", "typed", "now", "ends"),
    [
        ("2 weeks", "deadline +1 week", "3 weeks", "1491-Kythorn-10"),
        (
            "2 weeks (the tide)",
            "deadline -1 week",
            "1 week (the tide)",
            "1491-Mirtul-20 (the tide)",
        ),
        ("1491-Tarsakh-25", "deadline 3 days", "3 days", "1491-Mirtul-13"),
        ("1 week", "deadline -1 week", "1 week", "1491-Mirtul-20"),
    ],
)
def test_a_dormant_threads_span_still_counts_from_its_start(vault, was, typed, now, ends):
    vault.add_thread("Flood", fate_state="dormant", deadline=was)
    vault.run("act", "Flood", f"{typed}; after 2 weeks, start")
    assert vault.properties(FLOOD)["deadline"] == now
    vault.run("advance", "2 weeks")
    assert vault.properties(FLOOD)["deadline"] == ends


def test_any_note_can_roll_a_table_and_its_rows_are_only_words(vault):
    vault.add_thread("Flood")
    vault.write("Roads.md", roads := "| d1 | Met |\n|-|-|\n| 1 | stop; close |\n^night\n")
    vault.run("act", "Flood", "roll [[Roads#^night]]")
    assert vault.log(FLOOD)[-1].endswith("stop; close.")
    assert (vault.thread("Flood")["state"], vault.read("Roads.md")) == ("open", roads)


def test_a_delayed_effect_stays_text_and_a_dry_run_writes_nothing(vault):
    vault.add_thread("Flood")
    before, typed = vault.snapshot(), "after 1 day, say <% 50%% `off`"
    vault.run("act", "Flood", typed, "--dry-run")
    assert vault.snapshot() == before
    vault.run("act", "Flood", typed, "--why", "a\n# b %%")
    vault.run("advance", "1 day")
    assert vault.log(FLOOD)[-1].endswith(r"→ \<\% 50%\% \`off\`.")
    assert "\n# b" not in vault.read(FLOOD)


def test_a_sleeping_rule_plays_for_one_trip_only_and_may_interrupt_it(vault):
    add_rule(vault, "any | say Wolves; interrupt", name="Travel", every="2 days")
    vault.set("Rules/Travel.md", fate_state="dormant")
    assert vault.json("advance", "5 days", "--with", "Travel")["to"] == "1491-Tarsakh-23"
    assert vault.json("advance")["to"] == "1491-Tarsakh-25"
    assert not vault.json("advance")["paused"]
    vault.run("advance", "2 weeks")
    assert len(vault.log("Rules/Travel.md")) == 2
    assert vault.properties("Rules/Travel.md")["fate_state"] == "dormant"
    assert "heading_with" not in vault.read("Fate.md")


def test_closing_a_twisted_thread_puts_its_stub_away(vault):
    vault.add_thread("Flood", failures=2)
    vault.run("act", "Flood", "failure")
    vault.run("act", "Flood", "finish")
    assert [stub["state"] for stub in vault.json("status")["twists"]] == ["settled"]


def test_what_a_threshold_sets_off_elsewhere_happens_in_order(vault):
    vault.add_thread("Flood")
    add_rule(vault, "any | heat +1", "heat reaches 1 | [[Flood]] status Great; [[Flood]] worse")
    add_clock(vault)
    vault.run("act", "Cult", "heat +1")
    assert vault.thread("Flood")["status"] == "Good"
