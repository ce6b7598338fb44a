import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.campaign import Vault


def test_a_roll_changes_its_own_lines_and_no_others(vault):
    typed = (
        "\ufeff---\r\n# mine\r\nStatus: 'dire '  # for now\r\nfailures: \"1\" # ouch\r\n"
        "publish: no\r\ndraft: yes\r\n"
        "tags: [a,  b]\r\nlast_check: 1491-Tarsakh-21\r\n---\r\nRain.  \r\n\r\n"
        "## Fate log\r\n- 1491-Tarsakh-21: Opened.\r\n\r\n---\r\nFooter"
    )
    vault.write("Threads/Flood.md", typed)
    vault.run("advance", "--roll", "Flood=4")
    line = "- 1491-Mirtul-01: Fate Check (Dire): 4, rolled by the GM. **Failure** 2/3."
    assert vault.read("Threads/Flood.md") == (
        typed.replace('"1"', '"2"')
        .replace("last_check: 1491-Tarsakh-21", "last_check: 1491-Mirtul-01")
        .replace("Opened.\r\n", f"Opened.\r\n{line}\r\n")
    )


def test_a_dry_run_writes_nothing_and_foretells_the_run(sample):
    before = sample.snapshot()
    foretold = sample.json("advance", "6 weeks", "--no-pause", "--dry-run")
    assert sample.snapshot() == before
    assert not (sample.root / ".vaultfate").exists()
    assert {event["kind"] for event in foretold["events"]} >= {"check", "twist", "job"}
    assert sample.json("advance", "6 weeks", "--no-pause") == foretold | {"dry_run": False}


@settings(max_examples=6)
@given(st.lists(st.integers(1, 25), min_size=2, max_size=6), st.sampled_from(["rotate", "random"]))
def test_any_split_of_a_span_gives_the_notes_of_one_jump(tmp_path_factory, steps, selection):
    folder = tmp_path_factory.mktemp("split")
    walker = Vault.started(folder / "walker")
    walker.set("Fate.md", selection=selection)
    walker.add_thread("Flood", status="Dire", failures='"2"')
    walker.add_thread("Siege", deadline="17 days", body="No final newline.")
    walker.add_thread("Feast", status="Great", deadline="3-5 weeks")
    walker.run("advance", "0 days")
    jumper = walker.copy(folder / "jumper")
    jumper.run("advance", f"{sum(steps)} days", "--no-pause")
    for days in steps:
        report = walker.json("advance", f"{days} days")
        while report["paused"]:
            report = walker.json("advance")
    assert walker.snapshot(dashboard=False) == jumper.snapshot(dashboard=False)


def test_going_to_the_present_does_nothing_and_the_past_is_refused(vault):
    before = vault.snapshot()
    assert vault.json("advance", "--to", "21 Tarsakh 1491")["events"] == []
    assert vault.snapshot() == before
    assert "is in the past" in vault.refused("advance", "--to", "1491-Ches-01")


def test_an_edited_today_is_caught_up_with_first(vault):
    vault.add_thread("Flood", deadline="4 weeks")
    vault.set("Fate.md", today="11 Mirtul 1491")
    assert vault.json("advance", "1 week", "--dry-run")["to"] == "1491-Mirtul-21"
    report = vault.json("advance")
    assert [event["date"] for event in report["events"]] == ["1491-Mirtul-01", "1491-Mirtul-11"]
    assert vault.thread("Flood")["deadline"] == "1491-Kythorn-20"


def test_days_already_played_pass_without_rolls(vault):
    flood = vault.add_thread("Flood")
    vault.run("advance")
    vault.set("Fate.md", today="1491-Tarsakh-21")
    assert "already played" in vault.run("advance", "2 weeks")
    assert [line.split(":")[0] for line in vault.log(flood)][1:] == [
        *("1491-Mirtul-01", "1491-Mirtul-11")
    ]


@pytest.mark.parametrize("today", ["1492-Tarsakh-21", "1372-Tarsakh-21"])
def test_a_gap_of_over_ten_weeks_is_asked_about_and_may_be_a_corrected_date(vault, today):
    vault.run("new", "thread", "Flood")
    vault.set("Fate.md", today=today)
    assert "Fate.md:5  this says that today is" in vault.refused("advance")
    assert vault.json("advance", "--corrected")["events"] == []
    assert [event["date"] for event in vault.json("advance")["events"]] == [
        today.replace("Tarsakh-21", "Mirtul-01")
    ]


def test_to_answers_the_question_about_a_long_gap(vault):
    vault.set("Fate.md", today="1492-Tarsakh-21")
    assert vault.json("advance", "--to", "1492-Tarsakh-21")["from"] == "1491-Tarsakh-21"
    assert vault.properties("Fate.md")["rolled_through"] == "1492-Tarsakh-21"


def test_every_broken_note_is_listed_before_anything_is_written(vault):
    vault.add_thread("Fine")
    vault.add_thread("Flood", deadline="31 Mirtul")
    vault.add_thread("Siege", status="Dier")
    assert vault.refused("advance").splitlines()[:2] == [
        'Threads/Flood.md:3  deadline "31 Mirtul": Mirtul has 30 days.',
        'Threads/Siege.md:2  status "Dier" is not a status. Did you mean Dire?',
    ]


def test_skip_broken_goes_on_and_the_chronicle_says_so(vault):
    vault.add_thread("Fine")
    broken = vault.read(vault.add_thread("Siege", status="Dier"))
    assert [event["note"] for event in vault.json("advance", "--skip-broken")["events"]] == ["Fine"]
    assert vault.read("Threads/Siege.md") == broken
    assert "[[Siege]] · Skipped on the way to 1491-Mirtul-01" in vault.read("Chronicle.md")


def test_the_chronicle_has_a_linked_line_for_each_event_but_a_roll(vault):
    vault.add_thread("Flood")
    vault.run("advance", "--roll", "Flood=11", "--for", "Sailing\nnorth %% to [[Ice]]")
    assert vault.log("Chronicle.md") == [
        "1491-Tarsakh-21: [[Flood]] · **Began.** Something is afoot.",
        "1491-Tarsakh-21: The party, until 1491-Mirtul-01: Sailing north %\\% to [[Ice]]",
    ]


def test_a_chronicle_of_the_gms_own_is_left_alone(vault):
    vault.write("chronicle.md", "My own history.\n")
    vault.run("new", "thread", "Flood")
    assert vault.read("chronicle.md") == "My own history.\n"
    assert vault.log("Chronicle 2.md") == ["1491-Tarsakh-21: [[Flood]] · **Began.**"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["3"], "3 what?"),
        (["--pick", "Nobody"], "fits no thread"),
        (["--pick", "Flo"], "Threads/Flood, Threads/Flotsam"),
        (["2 days", "--roll", "Flood=9"], "reaches no new check day"),
    ],
)
def test_an_advance_that_makes_no_sense_is_refused(vault, arguments, said):
    vault.add_thread("Flood")
    vault.add_thread("Flotsam")
    assert said in vault.refused("advance", *arguments)


def test_a_thread_that_is_moved_out_of_threads_is_pointed_out_unless_it_has_ended(vault):
    paths = [vault.add_thread("Flood"), vault.add_thread("Siege")]
    vault.run("close", "Siege")
    for path in paths:
        (vault.root / path).rename(vault.root / path.removeprefix("Threads/"))
    [problem] = vault.json("advance")["problems"]
    assert (problem["path"], "fate: thread" in problem["message"]) == ("Flood.md", True)


def test_a_world_note_moved_away_from_all_its_notes_passes_no_time(vault):
    vault.run("new", "thread", "Flood")
    (vault.root / "GM").mkdir()
    (vault.root / "Fate.md").rename(vault.root / "GM/Fate.md")
    assert "Move this note back" in vault.refused("advance")


@pytest.mark.parametrize(
    ("slip", "says"),
    [
        ({"last_check": "1491-Kythorn-21"}, "so it doesn't roll until after that day"),
        ({"deadline": "1490-Kythorn-20"}, "expires at the next dawn"),
    ],
)
def test_a_slip_in_an_open_threads_dates_is_pointed_out_before_it_is_played(vault, slip, says):
    vault.run("new", "thread", "Flood")
    vault.set("Threads/Flood.md", **slip)
    assert says in vault.run("check")
    assert says in vault.run("status")


def test_a_short_step_says_that_it_replaces_a_paused_jump(vault):
    vault.add_thread("Flood", deadline="1 day")
    assert "replaces" not in vault.run("advance", "--to", "1491-Kythorn-01")
    assert "replaces" not in vault.run("advance", "--dry-run")
    assert "replaces the paused jump to 1491-Kythorn-01." in vault.run("advance", "1 day")
    assert "is paused on the way" not in vault.run("status")


def test_a_long_list_of_what_waits_is_cut_short_but_for_the_pause(vault):
    for number in range(9):
        vault.add_thread(f"Plot {number}", deadline="1 day")
    said = vault.run("advance", "2 weeks")
    assert said.count("What happened?") == 6
    assert "is paused on the way" in said and "And 3 more" in said
    assert vault.run("status").count("What happened?") == 9


@pytest.mark.parametrize("opening", ["%%", "```"])
def test_a_log_is_not_begun_inside_what_was_never_closed(vault, opening):
    flood = vault.add_thread("Flood", f"The weir groans.\n\n{opening}\nMy notes\n\nand more")
    vault.run("advance", "--roll", "Flood=11")
    assert vault.read(flood).endswith(f"No change.\n\n{opening}\nMy notes\n\nand more")


def test_a_pick_that_fits_no_thread_is_not_cleared_in_silence(vault):
    vault.set("Fate.md", next_picks='"[[Nope]] = 14"')
    assert '"[[Nope]] = 14"' in vault.run("advance")


def test_two_totals_under_two_names_are_refused(vault):
    vault.add_thread("Flood")
    assert "two totals" in vault.refused("advance", "--roll", "Flood=5", "--roll", "flo=15")


@pytest.mark.parametrize("blank", [("--to", ""), ("",), (" ",)])
def test_a_scripts_empty_variable_is_not_a_bare_advance(vault, blank):
    assert "is blank" in vault.run("advance", *blank, code=2)


@pytest.mark.parametrize(
    "properties",
    [b"fate: Twisted\nstatus: Alive", b"fate: tu\xe9", b"name: Ren\xe9\nstats:\n  fate: 3"],
)
def test_a_note_with_a_fate_of_its_own_stops_nothing(vault, properties):
    vault.write("People/Bob.md", b"---\n" + properties + b"\n---\n")
    assert vault.json("advance")["to"] == "1491-Mirtul-01"


def test_status_promises_no_checks_where_only_picks_roll_and_there_are_none(vault):
    vault.add_thread("Flood")
    vault.set("Fate.md", selection="picked")
    assert "no Fate Checks unless you pick" in vault.run("status")
    vault.set("Fate.md", next_picks="Flood")
    assert "with 1 Fate Check." in vault.run("status")


def test_another_command_can_write_while_ask_waits_for_an_answer(vault):
    vault.add_thread("Flood")
    asking = vault.start("advance", "--ask", stdin=subprocess.PIPE)
    assert "Check day" in asking.stdout.readline()
    vault.run("act", "Flood", "better")
    asking.communicate("1\n20\n")
    assert (vault.thread("Flood")["status"], vault.thread("Flood")["successes"]) == ("Neutral", 1)


def voyages(vault):
    return [line for line in vault.log("Chronicle.md") if "The party, until" in line]


def test_for_given_twice_keeps_both(vault):
    vault.add_thread("Flood", deadline="1 day")
    vault.run("advance", "--to", "1 Kythorn", "--for", "Sailing", "--for", "Fishing")
    vault.run("advance", "--for", "Bailing")
    assert voyages(vault) == [
        "1491-Tarsakh-21: The party, until 1491-Kythorn-01: Sailing; Fishing",
        "1491-Tarsakh-22: The party, until 1491-Kythorn-01: Bailing",
    ]


@pytest.mark.parametrize("instead", [["--next"], ["1 day"], ["9 weeks", "--for", "Walking"]])
def test_a_voyage_that_is_given_up_gets_its_true_end(vault, instead):
    vault.add_thread("Flood", deadline="1 day")
    vault.run("advance", "--to", "1 Kythorn", "--for", "Sailing")
    planned = vault.read("Chronicle.md")
    vault.run("advance", *instead)
    assert voyages(vault)[0] == "1491-Tarsakh-21: The party, until 1491-Tarsakh-22: Sailing"
    assert "lacks" not in vault.run("status")
    vault.run("undo")
    assert vault.read("Chronicle.md") == planned


def test_next_goes_only_to_the_next_check_day_while_a_jump_is_paused(vault):
    vault.add_thread("Flood", deadline="1 day")
    vault.run("advance", "9 weeks")
    assert vault.json("advance", "--next")["to"] == "1491-Mirtul-01"


@pytest.mark.parametrize(
    ("today", "is_doubted"),
    [("Day 171", False), ("Day 172", True), ("Day 31", False), ("Day 30", True)],
)
def test_a_date_is_doubted_only_past_ten_weeks(bare_vault, today, is_doubted):
    bare_vault.run("init", "--calendar", "days", "--today", "Day 101")
    bare_vault.set("Fate.md", today=today)
    assert ("over ten weeks" in bare_vault.run("status")) == is_doubted
