"""The manual's table, put in play in each of the ways that it shows."""

import re
import shlex

import pytest

from tests.campaign import PROJECT

PAGE = (PROJECT / "docs/tables.md").read_text(encoding="utf-8")
ROADS, COMMANDS = re.findall(r"(?ms)^```\w+\n(.*?)^```", PAGE)
NIGHT = "(A lantern that keeps its distance|A cart with no driver)"
DAY = rf"([2-8] wolves; one is lame \(Mood: Hungry\)|Salt & ash on the road|{NIGHT} \(Mood: Wary\))"
JOB = "Quests/Hunt (Inn) 1491-Mirtul-01.md"


@pytest.fixture
def roads(vault):
    vault.write("Lore/Roads.md", ROADS)
    return vault


def add_rule(vault, roll, *rows):
    table = "".join(f"| {row} |\n" for row in ("When | Do", "-|-", *rows))
    vault.write("Plot.md", f"---\nfate: rule\nevery: 1 day\nroll: {roll}\n---\n{table}")


def add_board(vault, table):
    rows = f"| Job | Die | Tier | Table |\n|-|-|-|-|\n| Hunt | d1 | 5 | {table} |\n"
    vault.write("Inn.md", f"---\nfate: jobs\n---\n{rows}")


def test_a_rule_made_from_a_table_logs_its_words_and_leaves_it_alone(roads):
    for line in COMMANDS.splitlines():
        roads.run(*shlex.split(line)[1:])
    turns = roads.log("Rules/Roads (day).md")[1:]
    assert len(turns) == 3
    assert all(re.fullmatch(rf"\S+ From \[\[Roads#\^day\]\]: {DAY}\.", turn) for turn in turns)
    assert roads.read("Lore/Roads.md") == ROADS
    roads.run("undo")
    roads.run("advance", "3 days")
    assert roads.log("Rules/Roads (day).md")[1:] == turns


@pytest.mark.parametrize("name", ["Old/Roads", "Roads $2"])
def test_the_rule_finds_its_table_again_whatever_the_note_is_called(roads, name):
    roads.write(f"{name}.md", "# By Day\n- Dust\n# By Night\n- Stars\n")
    roads.run("new", "rule", "Trek", "--from", f"{name}#By Night")
    assert ": Stars." in roads.run("advance")


def test_a_rule_is_not_made_from_a_faulty_table_or_in_its_note(roads):
    assert "Say which" in roads.refused("new", "rule", "--from", "Roads")
    assert "already exists" in roads.refused("new", "rule", "Roads", "--from", "Roads#Day")
    roads.edit("Lore/Roads.md", "3,4", "3")
    output = roads.refused("new", "rule", "--from", "Roads#Day")
    assert "Lore/Roads.md:6  1d6 can give 4, which has no row" in output


@pytest.mark.parametrize("link", ["[[Roads#^night]]", "[[Roads^night]]", "[[roads#night]]"])
def test_a_rule_rolls_a_table_among_its_other_effects(roads, link):
    add_rule(roads, "d6", f"any | roll {link}; say Dawn")
    assert re.search(rf"From Roads: {NIGHT}\. Dawn", roads.run("advance", "1 day"))


@pytest.mark.parametrize(("first", "faces"), [(11, 2), (1, 0)])
def test_a_rules_d66_is_two_digits_where_its_rows_run_from_11(vault, first, faces):
    add_rule(vault, "d66", f"{first}-36 | say low", f"{41 if faces else 37}-66 | say high")
    vault.run("advance", "30 days")
    totals = [re.search(r"d66: (\d+)", turn)[1] for turn in vault.log("Plot.md")[1:]]
    assert all(re.fullmatch("[1-6]{2}", total) for total in totals) == bool(faces)


def test_a_job_has_a_premise_and_is_the_gms_once_they_change_it(roads, tmp_path):
    add_board(roads, "[[Roads#^day]]")
    assert re.search(f"at tier 5. Premise: {DAY}", roads.run("advance"))
    assert re.search(rf"(?m)^\*\*Premise:\*\* {DAY}\. ", roads.read(JOB))
    reworded = roads.copy(tmp_path / "reworded")
    reworded.edit(JOB, "**Premise:** ", "**Premise:** By the mill: ")
    for vault in (roads, reworded):
        vault.run("advance", "10 weeks")
    assert JOB not in roads.notes_in("Quests")
    assert reworded.properties(JOB)["fate_state"] == "gone"
    assert "Fill in its reason" in reworded.read(JOB)


def test_a_table_column_of_the_gms_own_stops_nothing(vault):
    add_board(vault, "page 90")
    assert 'Table "page 90" is not rolled' in vault.run("advance")
    assert "**Premise:** Hunt. " in vault.read(JOB)


@pytest.mark.parametrize("template", ["", "Mine.\n\n## New description\n"])
def test_each_stub_has_a_spark_that_is_not_taken_for_the_gms_words(roads, template):
    roads.set("Fate.md", twist_table="[[Roads#Night]]")
    if template:
        roads.write("Mine.md", template)
        roads.set("Fate.md", twist_template='"[[Mine]]"')
    thread = roads.add_thread("Flood", deadline="1 day")
    roads.run("advance")
    [stub] = roads.notes_in("Twists")
    assert re.search(rf"(?m)^\*\*A spark\*\* from \[\[Roads#Night\]\]: {NIGHT}$", roads.read(stub))
    roads.run("twist", "Flood", "--deadline", "none")
    assert not re.search(NIGHT, roads.read(thread))


def test_a_row_cannot_run_code_or_hide_the_rest_of_a_note(vault):
    vault.write("Odd.md", "- <% tp.x %> `$= dv.x` $$ {{title}} <script> %% \n")
    add_board(vault, "[[Odd]]")
    vault.run("advance")
    assert not re.search(r"<%|%%|\$\$|(?<!\\)[`<]", vault.read(JOB))
    assert "{{title}}" in vault.read(JOB)


def test_scenes_under_subheadings_are_rolled_as_links(vault):
    scenes = "#### Press gang\nRun.\n##### If caught\nRow.\n#### Fire: the pier\nSmoke.\n"
    vault.write("Docks.md", f"## Shops\n- Rope\n## Encounters\n{scenes}## People\n### Ada\n")
    vault.run("new", "rule", "Stroll", "--from", "Docks#Encounters", "--every", "1 day")
    vault.run("advance", "20 days")
    assert {turn.partition("]]: ")[2] for turn in vault.log("Rules/Stroll.md")[1:]} == {
        "[[Docks#Press gang|Press gang]].",
        "[[Docks#Fire the pier|Fire the pier]].",
    }


def test_a_rule_is_not_named_twice_for_its_note(vault):
    vault.write("Tarot.md", "## Tarot upright\n- Luck\n## Tarot reversed\n- Ruin\n")
    assert "Made Rules/Tarot upright.md" in vault.run(
        "new", "rule", "--from", "Tarot#Tarot upright"
    )
