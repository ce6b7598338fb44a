"""The GM's own tables, as they are typed, and the exact odds of what comes out."""

from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.memory_source import MemorySource
from tests.odds import exact_odds, scripted
from vaultfate.core.registry import NOTE_TYPES
from vaultfate.core.tables import roll_table
from vaultfate.core.tables.read import read_random_table
from vaultfate.ground.dice.keyed import keyed_dice
from vaultfate.vault.catalog import Catalog, WorldNotes
from vaultfate.vault.draft import Draft
from vaultfate.vault.fields import BadValue

ROADS = """\
# Day
| dice: 1d6 | Encounter | Mood |
| --- | --- | --- |
| 1–2 | `dice: 1d4` wolves; one is lame | Hungry |
| 3,4 | Salt &amp; ash<br>on the road | |
| 5-6 | `dice: [[Roads#^night]]` | Wary |
^day

# Night
- An owl
- stop

^night
"""


def read(text, link="[[Roads]]", **others):
    """The table, or else the refusal, and each problem as "line: message"."""
    files = {f"{name}.md": body.encode() for name, body in ({"Roads": text} | others).items()}
    notes = WorldNotes(Catalog(Draft(MemorySource("vault", files)), NOTE_TYPES), "Fate.md")
    try:
        table = read_random_table(link, "Rule.md", notes)
    except BadValue as error:
        table = str(error)
    found = (problem for fields in notes.opened.values() for problem in fields.problems)
    return table, [f"{problem.line}: {problem.message}" for problem in found]


def odds(text, link="[[Roads]]", **others):
    table, problems = read(text, link, **others)
    assert not isinstance(table, str), (table, problems)
    assert not problems
    return exact_odds(lambda dice: roll_table(table, dice))


def shares(**weights):
    return {word: Fraction(n, sum(weights.values())) for word, n in weights.items()}


def table_of(heading, *totals):
    rows = "".join(f"| {typed} | {'abcdefgh'[n]} |\n" for n, typed in enumerate(totals))
    return f"| {heading} | What |\n|---|---|\n{rows}"


@pytest.mark.parametrize("link", ["[[Roads#^day]]", "[[roads#day]]", "`dice: [[Roads^day]]`"])
def test_rows_are_words_with_their_dice_tables_and_other_columns(link):
    assert odds(ROADS, link) == {
        **{f"{n} wolves; one is lame (Mood: Hungry)": Fraction(1, 12) for n in (1, 2, 3, 4)},
        "Salt & ash on the road": Fraction(1, 3),
        "An owl (Mood: Wary)": Fraction(1, 6),
        "stop (Mood: Wary)": Fraction(1, 6),
    }


@pytest.mark.parametrize(
    ("heading", "totals", "weights"),
    [
        ("d6", ("1", "2—6"), (1, 5)),
        ("**1D6**", ("1 − 2", "3+"), (2, 4)),
        ("Roll", ("1-3", "4"), (3, 1)),
        ("#", ("1", "2", "3"), (1, 1, 1)),
        ("1d%", ("01-05", "06-95", "96-00"), (5, 90, 5)),
        ("d100", ("00-49", "50-98", "99"), (50, 49, 1)),
        ("d10", ("1-9", "0"), (9, 1)),
        ("d10", ("1-7", "8-0"), (7, 3)),
        ("Roll", ("2-6", "7", "8-12"), (15, 6, 15)),
        ("4dF", ("-4 to -1", "0", "+1 or more"), (31, 19, 31)),
        ("d66", ("11-16", "21-66"), (6, 30)),
        ("d66", ("1-16", "17-66"), (16, 50)),
        ("dice: 1d4!1", ("1-3", "5+"), (3, 1)),
        ("Roll (2d6: `dice: 2d6`)", ("2-7", "8-12"), (21, 15)),
        ("Dé de voyage", ("1", "2"), (1, 1)),
        ("Weather Die", ("1-2", "3"), (2, 1)),
        ("d6", ("1 a 4", "5 o más"), (4, 2)),
        ("d6", ("1 à 4", "5 ou plus"), (4, 2)),
        ("W6", ("1 bis 4", "5 oder mehr"), (4, 2)),
        ("k6", ("2 lub mniej", "3, 4 lub 5", "6"), (2, 3, 1)),
        ("Worp", ("1 t/m 4", "5 of hoger"), (4, 1)),
        ("Heitto", ("1", "2-6"), (1, 5)),
        ("Heitto", ("01-90", "91-00"), (90, 10)),
        ("Heitto", ("2-6", "7", "8-12"), (15, 6, 15)),
    ],
)
def test_the_first_column_gives_each_row_its_chance(heading, totals, weights):
    assert odds(table_of(heading, *totals)) == shares(**dict(zip("abc", weights, strict=False)))


@pytest.mark.parametrize(
    "text",
    [
        "| Name |\n|---|\n| a |\n| b |\n",
        "1. a\n1. b\n",
        "**1.** a\n**2.** b\n",
        "**1**. a\n\n**2** - b\n",
        "d1. a\nd2. b\n",
        "| What | d2 | What | d2 |\n|-|-|-|-|\n| a | 1 | b | 2 |\n",
        "* a\n\n* b\n",
        "> [!note] Names\n> - a\n> - b\n",
        "| d2 | What |\r\n|---|---|\r\n| 1 | a |\r\n| | |\r\n\r\n| 2 | b |\r\n",
        "| Roads | |\n|---|---|\n| d2 | What |\n| 1 | a |\n| 2 | b |\n",
        "| d2 | What | d2 | What |\n|---|---|---|---|\n| 1 | a | 2 | b |\n",
        "d2 | What\n--- | ---\n1 | a\n2 | b\n\n- a remark\n\n```\n| 3 | c |\n```\n",
        "```ad-note\ntitle: Names\ncollapse: open\n- a\n- b\n```\n```yaml\n- c\n```\n",
        "````col\n```col-md\n| d2 | What |\n|-|-|\n| 1 | a |\n| 2 | b |\n```\n````\n",
        "````ad-tip\n- a\n- b\n```yaml\n- c\n```\n````\n",
    ],
)
def test_lists_and_untidy_tables_are_read(text):
    assert odds(text) == shares(a=1, b=1)


@pytest.mark.parametrize(
    ("totals", "problem"),
    [
        (("1-2", "5-6"), "4: d6 can give 3 to 4, which has no row. Add one."),
        (("1-2", "3-5"), "4: d6 can give 6, which has no row. Add one."),
        (("1-3", "3-6"), "4: this row and line 3 are both for 3. Change one."),
        (("1-2", "6-3"), '4: "6-3" runs backward. Write it as in 4 or 1-3.'),
        (("1-2", "high"), '4: "high" is not a total or a range. Write it as in 4 or 1-3.'),
    ],
)
def test_a_fault_is_named_in_the_table_that_is_used_and_no_other(totals, problem):
    text = f"{table_of('d6', *totals)}^bad\n\n{table_of('d2', 1, 2)}^good\n"
    assert read(text, "[[Roads#^bad]]")[1] == [problem]
    assert odds(text, "[[Roads#^good]]") == shares(a=1, b=1)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("[[Roads]]", "at lines 2, 10. Say which, as in [[Roads#^day]] or [[Roads#^night]]."),
        ("[[Roads#^nite]]", "no table or list marked ^nite"),
        ("[[Roads#Nigth]]", "Did you mean Night?"),
        ("[[Rods]]", "links to no note"),
        ("[[Roads#^day]]|Mod", "Did you mean Mood?"),
        ("[[Roads]] and [[Seas]]", "must be one link"),
    ],
)
def test_a_link_must_mean_one_table(link, cause):
    assert cause in read(ROADS, link)[0]


@pytest.mark.parametrize(
    ("titled", "anchor"),
    [
        ("**Winter**\n{}", "Winter"),
        ("> [!note]- Winter · travel is halved\n> Roll at dawn:\n>\n> {}", "Winter"),
        ("\t\tDecember to February\n\n{}", "December to February"),
        ("{}", "Snow"),
    ],
)
def test_a_table_with_no_heading_or_id_goes_by_its_title_or_a_column(titled, anchor):
    rows = ["| d2 | Snow |", "|-|-|", "| 1-2 | a |"]
    table = ("\n> " if ">" in titled else "\n").join(rows)
    text = f"# Weather\n{table_of('d2', 1, 2)}\n{titled.format(table)}\n"
    assert f"[[Roads#{anchor}]]" in read(text)[0]
    assert (
        odds(text, f"[[Roads#{anchor}]]") == odds(text, f"[[Roads#Weather#{anchor}]]") == {"a": 1}
    )


def test_a_first_column_of_numbers_keeps_its_heading():
    text = "| d1 | Strength | Wits |\n|-|-|-|\n| 1 | 5 | 7 |\n"
    assert odds(text) == {"Strength: 5 (Wits: 7)": 1}


@pytest.mark.parametrize(
    ("heading", "totals"),
    [("Level", ("1-4", "5-20")), ("Age", ("1-4", "6-20")), ("Day", ("1", "2", "3", "4"))],
)
def test_numbers_that_are_no_roll_come_along_and_each_row_is_alike(heading, totals):
    expected = [f"{heading}: {n} (What: {word})" for n, word in zip(totals, "abcd", strict=False)]
    assert odds(table_of(heading, *totals)) == shares(**dict.fromkeys(expected, 1))


@pytest.mark.parametrize(
    "shape",
    ["- {}: {}", "- **{}** = {}", "* {}. {}", "- **{}:** {}", "{}. {}", "**{}** {}", "{}: {}"],
)
def test_a_list_that_shares_out_a_die_keeps_its_odds(shape):
    text = f"{shape.format('1–5', 'a')}\n{shape.format(6, 'b')}\n"
    assert odds(text) == shares(a=5, b=1)


def test_a_list_keeps_its_bold_and_its_head_counts():
    assert odds("- **1-3 Rain.** Wet\n- **4 Sun**\n") == shares(
        **{"**Rain.** Wet": 3, "**Sun**": 1}
    )
    assert odds("- 1-4 rats\n- 2-6 bats\n") == shares(**{"1-4 rats": 1, "2-6 bats": 1})


def test_a_link_chooses_between_two_columns_of_totals():
    text = "| Day Roll | Night Roll | What |\n|-|-|-|\n|1-3|1|a|\n|—|2-4|b|\n|4||c|\n"
    assert odds(text) == odds(text, "[[Roads]]|Day Roll") == shares(a=3, c=1)
    assert odds(text, "[[Roads]]|Night Roll") == shares(a=1, b=3)


@pytest.mark.parametrize("link", ["[[Roads]]", "[[Roads#One]]", "[[Roads#Two]]"])
def test_a_table_printed_in_parts_is_one(link):
    text = f"# One\n{table_of('d6', '1-2')}# Two\n{table_of('d6', 3, '4-6')}"
    assert odds(text, link) == shares(a=3, b=3)
    assert read(text.replace("4-6", "5-6"), link)[1] == [
        "9: d6 can give 4, which has no row. Add one."
    ]


def test_a_table_that_ends_on_00_does_not_run_into_the_next():
    table = table_of("d100", "1-99", "00")
    assert odds(f"# One\n{table}# Two\n{table}", "[[Roads#Two]]") == shares(a=99, b=1)


@pytest.mark.parametrize("again", [("1-2", "3-4"), ("", "")])
def test_a_second_die_picks_among_the_rows_of_the_first(again):
    rows = "|1-2|1|a|\n|{}|2-6|b|\n|3-4|1-3|c|\n|{}|4-6|d|\n".format(*again)
    text = f"| First d4 | Second d6 | What |\n|-|-|-|\n{rows}"
    assert odds(text) == shares(a=1, b=5, c=3, d=3)


def test_an_encounter_for_initiative_tracker_gives_its_creatures():
    expected = {f"{n} (1d2) [[Wolf]], 1 ogre": 1 for n in (1, 2)}
    assert odds("- `encounter: 1d2: [[Wolf]], 1: ogre`\n") == shares(**expected)


def test_a_table_that_was_never_filled_in_is_refused():
    text = "| d2 | What |\n|-|-|\n| 1 | |\n| 2 | - |\n"
    assert read(text)[1] == ["1: this table has no rows to roll. Add some."]
    assert odds(text.replace(" - ", " a ")) == shares(Nothing=1, a=1)


def test_xy_gives_any_one_cell():
    text = "| d2 | Odd | Even |\n|-|-|-|\n| 1 | a | b |\n| 2 | c | |\n"
    assert odds(text, "[[Roads]]|xy") == shares(a=1, b=1, c=1)


def test_a_cell_may_roll_one_column_of_another_note_several_times():
    names = "| First | Last |\n|---|---|\n| Wenna | Crake |\n| Ilse | |\n"
    table, _ = read("- `dice: 2[[Names]]|First` of `dice: [[Names]]|Last`\n", Names=names)
    assert roll_table(table, scripted(1, 2, 1, 1)) == "Ilse, Wenna of Crake"


def test_a_table_that_rolls_itself_ends_or_is_refused():
    again = "- `dice: 2[[Roads]]`\n"
    assert "for ever" in read(again)[1][0]
    table, _ = read(again + "- a\n")
    assert roll_table(table, scripted(1, 2, 2)) == "a, a"
    assert roll_table(table, lambda sides: 1).count("[[Roads]]") <= 100


@given(st.lists(st.integers(1, 9), min_size=1, max_size=8), st.sampled_from("-–—"), st.randoms())
def test_any_run_of_ranges_in_any_order_keeps_its_widths(widths, dash, random):
    ends = [sum(widths[:n]) for n in range(len(widths) + 1)]
    rows = table_of(f"d{ends[-1]}", *(f"{a + 1}{dash}{b}" for a, b in pairwise(ends)))
    head, dashes, *rest = rows.splitlines()
    random.shuffle(rest)
    expected = shares(**dict(zip("abcdefgh", widths, strict=False)))
    assert odds("\n".join([head, dashes, *rest])) == expected


PIECES = ["|", "| ", "\n", "\n|", "---", "- ", "d6", "d%", "Roll", "0", "1", "1-6", "2+", "<3", "a"]


@given(st.lists(st.sampled_from([*PIECES, "`dice: ", "[[Roads]]", "`", "^x", "# "]), max_size=30))
def test_any_note_is_refused_or_gives_one_line(pieces):
    table, _ = read("".join(pieces))
    said = table if isinstance(table, str) else roll_table(table, keyed_dice("any"))
    assert len(said.splitlines()) == 1


@pytest.mark.parametrize(
    ("heading", "rare", "usual"),
    [("d20", "1", "2-20"), ("Wurf", "1", "2-20"), ("Heitto", "20", "1-19"), ("Odds", "5%", "95 %")],
)
def test_the_dice_may_be_in_any_column(heading, rare, usual):
    text = f"| Weather | {heading} |\n| Storm | {rare} |\n| Fair | {usual} |\n"
    assert odds(text) == shares(Storm=1, Fair=19)


def test_later_columns_of_totals_are_chosen_by_name_and_checked():
    text = "| What | Day | Night |\n|-|-|-|\n| a | 1-3 | 1 |\n| b | 4 | 2-4 |\n"
    assert odds(text) == shares(a=3, b=1)
    assert odds(text, "[[Roads]]|Night") == shares(a=1, b=3)
    assert "has no row" in read("| What | d6 |\n|-|-|\n| a | 1 |\n| b | 3-6 |\n")[1][0]


@pytest.mark.parametrize(("heading", "last"), [("Hit Dice", 2), ("Roll", 17)])
def test_a_later_column_of_other_numbers_is_no_roll(heading, last):
    text = f"| What | {heading} |\n|-|-|\n| a | 1 |\n| b | {last} |\n"
    assert odds(text) == shares(**{f"a ({heading}: 1)": 1, f"b ({heading}: {last})": 1})


@pytest.mark.parametrize(
    ("cell", "lowest"),
    [
        ("2W6 Wölfe", "2 (2W6) Wölfe"),
        ("W6+1 Wölfe", "2 (W6+1) Wölfe"),
        ("2k6 wilków", "2 (2k6) wilków"),
        ("Wolves (1d4+2)", "Wolves 3 (1d4+2)"),
        ("Wolves (1d4 of them)", "Wolves (1 (1d4) of them)"),
        ("dice: 2d4 wolves", "2 (2d4) wolves"),
        ("It bites for 7 (2d6), so roll 1d6", "It bites for 7 (2d6), so roll 1d6"),
        ("dice: [[Seas#^night]]", "An owl"),
        ("Fog, and dice: [[Seas]].", "Fog, and An owl."),
        ("Un viajero dice: [[Saltmere]] arde", "Un viajero dice: [[Saltmere]] arde"),
    ],
)
def test_dice_and_tables_in_a_row_are_rolled_however_they_are_typed(cell, lowest):
    table, problems = read(f"- {cell}\n", Seas="- An owl\n\n^night\n")
    assert (roll_table(table, lambda sides: 1), problems) == (lowest, [])


def test_the_gms_own_words_count_in_a_table():
    own = {"Fate words": "or more: a více\nroll: hod\n"}
    assert odds(table_of("Hod", "1-2", "3 a více"), **own) == shares(a=2, b=1)


def test_a_column_of_challenge_ratings_is_no_roll():
    text = "| What | CR |\n|-|-|\n| a | 1-2 |\n| b | 3-6 |\n"
    assert odds(text) == shares(**{"a (CR: 1-2)": 1, "b (CR: 3-6)": 1})


@pytest.mark.parametrize(
    "text",
    [
        "| Weather | Storm | Fair |\n|-|-|-|\n| d20 | 1 | 2-20 |\n",
        "| d20 | 1 | 2-20 |\n|-|-|-|\n| Weather | Storm | Fair |\n",
    ],
)
def test_a_table_on_its_side_keeps_its_odds(text):
    assert odds(text) == {"Storm": Fraction(1, 20), "Fair": Fraction(19, 20)}


def test_a_column_that_may_be_odds_or_pounds_is_named():
    _, problems = read("| Weather | Weight |\n|-|-|\n| Storm | 1 |\n| Fair | 19 |\n")
    assert len(problems) == 1 and 'each row is as likely, whatever its "Weight"' in problems[0]


def test_chances_that_would_be_ignored_are_refused(vault):
    vault.write("T.md", "| Weather | Chance |\n|-|-|\n| Storm | 1 in 20 |\n| Fair | 19 in 20 |\n")
    assert "give each a range on a die" in vault.refused("new", "rule", "R", "--from", "[[T]]")
