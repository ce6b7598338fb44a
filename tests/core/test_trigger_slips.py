"""Triggers that are mistyped, cancelled, or held up by a fault in some note."""

import pytest

from tests.core.test_effects import FLOOD
from tests.core.test_triggers import RIOTS, triggers
from tests.play.pieces.test_rules import add_clock, add_rule, problems


def add_boxes(vault, text):
    vault.add_thread("Flood", f"Words.\n\n## Fate triggers\n{text}\n")


@pytest.mark.parametrize(
    "line",
    [
        "- [-] If they help: worse",
        "- [-] On 22 Tarsakh: worse",
        "- [ ] ~~On 22 Tarsakh: worse~~ not now",
        "- [ ] ~~On 22 Tarsakh~~: worse",
        "- [x] If they help: ~~worse~~",
    ],
)
def test_a_cancelled_line_never_fires(vault, line):
    add_boxes(vault, line)
    vault.run("advance", "2 days")
    assert vault.thread("Flood")["status"] == "Bad"
    assert f"{line}\n" in vault.read(FLOOD) and problems(vault) == []


@pytest.mark.parametrize(
    "line",
    [
        "- [x] If they help; or seem to: better",
        "- [x] If they help: ~~worse;~~ better",
        "- [x] `If they help: better`",
        "- [x] If they help: better %% a remark\nthat runs on %%",
        "%% a\nb %% - [x] If they help: better",
        "%% first %% - [ ] On 22 Tarsakh: better",
        "- [ ] When *this* _starts_: better",
        "- [ ] On 21 Tarsakh: after 1 day,better",
    ],
)
def test_a_line_fires_once_and_only_once(vault, line):
    add_boxes(vault, line)
    for _ in range(2):
        vault.run("advance", "1 day")
    assert vault.thread("Flood")["status"] == "Neutral"
    assert problems(vault) == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("- [x] If so: [[Roits]]: worse", "nothing in play"),
        ("- [x] If so: Riots: worse", "not something to do"),
        ("- [x] If so: after 2 weks: worse", "Write a delay as in"),
        ("- [x] If so: [[Riots]] start", "Did you mean The Great Salt Riots?"),
        ("- [x] If so: pause [[Flood]]", 'as in "[[Flood]] pause"'),
        ("- [x] If so: worse;\n      failure", "all on one line"),
        ("- [x] If so:\n  - worse", "all on one line"),
        ("- [ ] When [[Heat]] ends: worse", "doesn't play by itself"),
    ],
)
def test_a_slip_is_refused_and_no_part_of_it_is_played(vault, text, said):
    add_boxes(vault, text)
    vault.add_thread("The Great Salt Riots")
    vault.write(
        "Heat.md", "---\nfate: rule\nroll: d6\n---\n| When | Do |\n|-|-|\n| any | say Hot |\n"
    )
    refusal = vault.refused("advance")
    assert f"{FLOOD}:8" in refusal and said in refusal


def test_a_trigger_in_a_rule_that_only_lends_its_table_is_not_passed_over(vault):
    vault.add_thread("Flood")
    add_rule(vault, "any | heat +1")
    add_clock(vault)
    [rule] = [path for path in vault.snapshot() if "fate: rule" in vault.read(path)]
    vault.write(rule, vault.read(rule) + "\n" + triggers("On 22 Tarsakh: [[Flood]] worse"))
    assert "Move it to a clock" in vault.refused("advance")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("**Fate triggers**\n- [x] If so: worse", 4),
        ("Fate triggers\n---\n- [x] If so: worse", 4),
        ("##Fate triggers\n- [ ] On 22 Tarsakh: worse", 4),
        ("## Fate triggers (secret)\n- [x] If so: worse", 4),
        ("> [!note]- Fate triggers\n> - [x] If so: worse", 4),
        ("## Fate triggers\n### Act one\n- [x] If so: worse", 5),
        ("## Fate triggers\n- [x ] If so: worse", 5),
        ("## Fate triggers\n- [ x] If so: worse", 5),
        ("## Fate triggers\n### Prep\n- [x] Buy: dice", None),
        ("## Fate triggers\n## Prep\n- [x] If Sam comes: buy dice", None),
    ],
)
def test_what_is_nearly_a_trigger_gets_a_warning(vault, text, line):
    vault.add_thread("Flood", text + "\n")
    named = [problem.split()[0] for problem in problems(vault)]
    assert named == [f"{FLOOD}:{line}"] * bool(line)
    vault.run("advance", "2 days")
    assert vault.thread("Flood")["status"] == "Bad"


@pytest.mark.parametrize(
    "text",
    [
        "- [ ] If so: success\n  - my remark\n\n  and more",
        "> [!secret]\n> - [ ] If so: success\n> - my remark",
        "- [ ] If so: success %% a remark\n\nthat runs on %%",
    ],
)
def test_a_delay_waits_below_all_that_hangs_from_the_last_trigger(vault, text):
    add_boxes(vault, f"{text}\n\nProse.")
    vault.run("act", "Flood", "after 1 day, worse")
    assert f"{text}\n- [ ] On 1491-Tarsakh-22: worse\n\nProse." in vault.read(FLOOD)
    vault.run("advance", "1 day")
    assert vault.thread("Flood")["status"] == "Dire"


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ("roll [[#Sky]]", "Rain"),
        ("roll [the sky](#Sky)", "Rain"),
        ("say See ^abc", "See ^abc"),
        ("say Tull (fired on 3 Ches)", "(fired on 3 Ches)"),
        ("[[Twin]] worse", "[[Threads/Twin|Twin]]: Status"),
    ],
)
def test_a_delay_means_the_same_in_the_note_where_it_waits(vault, effect, said):
    vault.add_thread("Flood", "Words.\n\n## Sky\n- Rain\n- Rain\n")
    vault.add_thread("Twin")
    for name in ("Far", "Twin"):
        vault.write(f"Away/{name}.md", "---\nfate: thread\nstatus: Bad\n---\n")
    vault.run("act", "Flood", f"[[Far]] after 1 day, {effect}")
    vault.run("advance", "1 day")
    assert said in vault.log("Away/Far.md")[-1]


FAULTS = {
    "its effect": ("Threads/Watcher.md", "[[Riots]]", "[[Roits]]"),
    "its note": ("Threads/Watcher.md", "status: Bad", "status: Meh"),
    "its target": (RIOTS, "status: Bad", "status: Meh"),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("condition", ["When [[Flood]] twists", "On 22 Tarsakh", "If so"])
def test_a_trigger_that_a_fault_holds_up_fires_once_that_is_mended(vault, fault, condition):
    vault.add_thread("Flood", deadline="1491-Tarsakh-22")
    vault.add_thread("Riots")
    watcher = vault.add_thread("Watcher", triggers(f"{condition}: [[Riots]] better"))
    vault.run("advance", "0 days")
    path, right, wrong = FAULTS[fault]
    vault.edit(path, right, wrong)
    if condition == "If so":
        vault.tick(watcher, "If so")
    assert "Watcher" in vault.run("advance", "3 days", "--skip-broken", "--no-pause")
    assert f"- [x] {condition}" in vault.read(watcher) and "fired" not in vault.read(watcher)
    vault.edit(path, wrong, right)
    vault.run("advance", "0 days")
    assert vault.thread("Riots")["status"] == "Neutral"
    assert problems(vault) == []


def test_a_twist_made_by_hand_is_not_lost_on_a_trigger_that_cant_be_read(vault):
    vault.add_thread("Flood", triggers("When this twists badly: [[Riots]] better"), failures=3)
    vault.run("new", "quest", "Rats", "--tier", "1")
    vault.add_thread("Riots")
    vault.run("advance", "0 days")
    assert vault.thread("Riots")["status"] == "Neutral"


def test_the_dashboard_lists_a_piece_that_is_to_start_just_once(vault):
    vault.run("new", "thread", "Riots", "--starts", "25 Tarsakh")
    assert vault.read("Fate.md").count("| [[Riots]] |") == 1


def test_a_deed_typed_below_the_log_that_the_last_one_began_is_named(vault):
    vault.add_thread("Flood")
    deed = "- [x] If they help: [[Flood]] better\n"
    vault.write("Fate.md", f"{vault.read('Fate.md')}\n## Fate triggers\n{deed}")
    vault.run("advance", "1 day")
    assert problems(vault) == []
    vault.write("Fate.md", vault.read("Fate.md") + deed)
    assert 'Put them right under "## Fate triggers"' in vault.run("advance", "1 day")
