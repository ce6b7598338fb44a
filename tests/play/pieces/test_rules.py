from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.memory import scope_of
from vaultfate.core.scope import read_effects
from vaultfate.play.pieces.clocks.rulebook import Crossing, read_totals
from vaultfate.play.pieces.clocks.turns import Adjust, MakeStub, Say, Stop
from vaultfate.vault.fields import UNREADABLE_VALUE

PLOT = "Rules/Plot.md"


def add_rule(vault, *rows, name="Plot", roll="d6", every="1 week"):
    """Its roll is on line 4, and its first row on line 8."""
    table = "".join(f"| {row} |\n" for row in ("When | Do", "--- | ---", *rows))
    vault.write(f"Rules/{name}.md", f"---\nfate: rule\nevery: {every}\nroll: {roll}\n---\n{table}")


def add_clock(vault, lines="", rule='"[[Plot]]"'):
    vault.write("Cult.md", f"---\nfate: clock\nrule: {rule}\n{lines}\n---\n")


def problems(vault):
    found = vault.json("check", code=None)["problems"]
    return [f"{p['path']}:{p['line']}  {p['message']}" for p in found]


def effects(typed):
    """A change is shown as its name, its kind, and the least and most that it can be."""

    def shown(effect):
        if not isinstance(effect, Adjust):
            return type(effect), *list(vars(effect).values())[:1]
        totals = effect.amount.totals({"size": 4})
        return effect.name, effect.how, totals[0], totals[-1]

    return [shown(effect) for effect in read_effects(typed, scope_of(PLOT))]


@pytest.mark.parametrize(
    ("spellings", "meant"),
    [
        (["4", "**4**", "= 4", "04"], [(4, 4)]),
        (["4-5", "4 – 5", "4 to 5", "`4..5`"], [(4, 5)]),
        (["6+", ">=6", "≥ 6", "> 5", "6 or more", "&gt;= 6"], [(6, inf)]),
        (["<=3", "\\<=3", "< 4", "3-", "3 or Less"], [(-inf, 3)]),
        (["-3 to -1", "−3–−1"], [(-3, -1)]),
        (["96-00"], [(96, 100)]),
        (["1, 3-4", "1 or 3-4"], [(1, 1), (3, 4)]),
        (["Any"], [(-inf, inf)]),
        (["Heat reaches 8", "when **heat** hits 8"], Crossing("heat", 8, None)),
        (["heat >= {limit}", "heat ≥ limit"], Crossing("heat", "limit", True)),
        (["war chest falls to 0", "war-chest <= 0"], Crossing("war_chest", 0, False)),
    ],
)
def test_when_is_read_as_people_type_it(spellings, meant):
    assert [read_totals(typed) for typed in spellings] == [meant] * len(spellings)


@pytest.mark.parametrize(
    ("spellings", "meant"),
    [
        (["gold +2", "Gold + 2.", "gold+=2", "+2 gold", "**gold** +2"], [("gold", "add", 2, 2)]),
        (["gold -d6", "gold–d6", "-d6 gold", "`gold -1d6`"], [("gold", "add", -6, -1)]),
        (["gold -d6-1", "gold-d6-1"], [("gold", "add", -5, 0)]),
        (["war-drums +{size}", "War drums + {size}"], [("war_drums", "add", 4, 4)]),
        (["gold = -1", "set gold to -1"], [("gold", "set", -1, -1)]),
        (["say Run!", "Say: Run!", "say:Run!", "**say Run!**", "say “Run!”"], [(Say, "Run!")]),
        (['say "Wait; then run, stop"'], [(Say, "Wait; then run, stop")]),
        (["say The drums *never* stop"], [(Say, "The drums *never* stop")]),
        (["stub; stop", "STUB<br>Stop.", "**stub**; **stop**"], [(MakeStub, ""), (Stop,)]),
        (["", "—", "Nothing.", "no change"], []),
    ],
)
def test_do_is_read_as_people_type_it(spellings, meant):
    assert [effects(typed) for typed in spellings] == [meant] * len(spellings)


@pytest.mark.parametrize(
    "typed",
    [
        *("stub and stop", "stub stop", "stub It is done, stop", "say Run. Stub"),
        *("say Run, heat +1", "say Run and roll [[Chase]]", "heat +1, say Run", "heat +1 and stop"),
    ],
)
def test_two_things_with_no_semicolon_between_are_never_taken_for_one(typed):
    with pytest.raises(UNREADABLE_VALUE, match="runs two things together"):
        effects(typed)


WORDS = ["say", "stub", "stop", "heat", "set", "to", "d6", "{size}", "2", "00", *' ;+-=*`"{}:,<']


@given(st.lists(st.sampled_from(WORDS), max_size=7).map("".join))
def test_any_cell_is_read_or_refused_in_a_sentence(typed):
    for read in (read_totals, lambda cell: read_effects(cell, scope_of(PLOT))):
        try:
            read(typed)
        except UNREADABLE_VALUE as error:
            assert str(error).endswith((".", "?"))


@pytest.mark.parametrize(
    ("roll", "rows", "problem"),
    [
        ("2x6", ["any | stub"], '4  roll "2x6": those are not dice'),
        ("", ["any | stub"], "4  roll is missing"),
        ("{size}", ["any | stub"], "4  put the dice in quotes"),
        ('"{every}d6"', ["any | stub"], '4  roll "{every}d6" uses every'),
        ("d6", [], "6  a table is missing"),
        ("d6", ["1-2 | stub", "5-6 | stub"], "9  there is a gap: no row for 3 to 4"),
        ("d6", ["4+ | stub", "1-4 | stub"], "8  this row overlaps the one on line 9"),
        ("d6", ["1-5 | stub"], "4  d6 can give 6, which has no row"),
        ("d6", ["6-1 | stub"], '8  When "6-1" runs backward'),
        ("d6", ["often | stub"], '8  When "often" is not a total'),
        ("d6", ["any | stpo"], '8  Do "stpo" has "stpo", which is not something to do. Did you'),
        ("d6", ["any | gold +d6/10"], '8  Do "gold +d6/10": those are not dice'),
        ("d6", ["any | last_check +1"], '8  Do "last_check +1" uses last_check'),
        ("d6", ["any | say a | b"], '8  "b" is beyond the last column'),
        ("d6", ["any | roll [[Nope]]"], '8  Do "roll [[Nope]]" links to no rule'),
        ("d6", ["any | roll [[A]] twice"], '8  Do "roll [[A]] twice" has more than a link'),
        ("d6", ["any | roll [[Plot]]"], '8  Do "roll [[Plot]]" makes a rule roll itself'),
    ],
)
def test_a_bad_rule_stops_the_advance_and_is_named(vault, roll, rows, problem):
    add_rule(vault, *rows, roll=roll)
    assert f"{PLOT}:{problem}" in vault.refused("advance")


def test_rules_that_roll_each_other_are_named_in_their_circle(vault):
    add_rule(vault, "any | roll [[Twist\\|the twist]]")
    add_rule(vault, "any | roll [[Plot]]", name="Twist", every="")
    assert "roll itself (Plot → Twist → Plot)" in vault.refused("advance")


def chain(vault, names, times=1):
    for name, following in zip(names, [*names[1:], ""], strict=True):
        do = "; ".join([f"roll [[{following}]]"] * times) if following else "say The end"
        add_rule(vault, f"any | {do}", name=name, every="1 week" * (name == names[0]))


@pytest.mark.parametrize("letters", ["ABCDEFGHIJKL", "LKJIHGFEDCBA"])
def test_rules_roll_rules_10_deep_and_no_deeper(vault, letters):
    chain(vault, letters[:11])
    assert "The end." in vault.run("advance")
    chain(vault, letters)
    assert "past the limit of 10 deep" in vault.refused("advance")


def test_rules_that_fan_out_are_held_to_1000_rolls_a_turn(vault):
    chain(vault, "ABCDE", times=6)
    assert "Rules/A.md:4  one turn of this could pass the limit of 1,000" in vault.refused(
        "advance"
    )


@pytest.mark.parametrize(
    ("rule", "lines", "problem"),
    [
        ('"[[Plto]]"', "", '3  rule "[[Plto]]" links to no rule. Did you mean Plot?'),
        ("", "", "3  rule is missing"),
        ("Plot", "", "1  size is missing"),
        ("[[Plot]]", "size: big", '4  size "big" must be a whole number'),
        ("Plot", "size: 0", "4  in Plot, {size}d6 is now 0d6, and that leaves no dice"),
        ("Plot", "size: 2", "4  in Plot, 2d6 can give 12, which has no row"),
    ],
)
def test_a_bad_clock_stops_the_advance_and_is_named(vault, rule, lines, problem):
    add_rule(vault, "1-6 | heat +1", roll='"{size}d6"')
    add_clock(vault, lines, rule)
    assert f"Cult.md:{problem}" in vault.refused("advance")


def test_a_stopped_clock_need_not_keep_up_with_its_rule(vault):
    add_rule(vault, "any | heat +{size}")
    add_clock(vault, "fate_state: closed")
    assert problems(vault) == []


@pytest.mark.parametrize(
    ("rows", "warning"),
    [
        (["1-6 | heat +1", "7 | stub"], "9  this row never comes up: d6 gives 1 to 6."),
        (
            ["1-3 | progress +1", "4-5 | progress +2", "6 | progres +3"],
            "10  progres is counted on its own. Did you mean progress?",
        ),
    ],
)
def test_a_likely_slip_is_pointed_out_and_stops_nothing(vault, rows, warning):
    add_rule(vault, *rows)
    add_clock(vault)
    [problem] = problems(vault)
    assert problem.startswith(f"{PLOT}:{warning}")
    assert vault.json("advance")["to"] == "1491-Mirtul-01"


def test_counters_in_a_series_are_no_slip(vault):
    add_rule(vault, "1-3 | district_1 +1", "4-6 | district_2 +1")
    add_clock(vault)
    assert problems(vault) == []


@pytest.mark.parametrize(
    ("row", "every", "why"),
    [("any | heat +1", "1 week", "it keeps count of heat"), ("any | stub", "", "it has no every")],
)
def test_a_rule_that_nothing_plays_is_pointed_out(vault, row, every, why):
    add_rule(vault, row, every=every)
    [problem] = problems(vault)
    assert f"nothing plays this rule yet, as {why}" in problem


def test_pausing_a_rule_in_place_of_its_clocks_is_pointed_out(vault):
    add_rule(vault, "any | heat +1")
    add_clock(vault)
    vault.set(PLOT, fate_state="paused")
    [problem] = problems(vault)
    assert problem.startswith(f"{PLOT}:2  this doesn't stop the clocks")
