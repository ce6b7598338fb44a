import html
import json
import re
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from tests.boxes import line_with

MOVED = "What you typed inside the dashboard is now just below it."


@pytest.fixture
def vault(vault):
    vault.add_thread("Flood", deadline="1491-Kythorn-10", successes=1, failures=2)
    vault.add_thread("Siege", status="Good")
    vault.run("advance", "--to", "today")
    return vault


def redraw(vault):
    return vault.run("advance", "--to", "today")


def dashboard(vault):
    return re.search(r"(?s)begins.*?-->(.*)<!-- vaultfate", vault.read("Fate.md"))[1]


def below(vault):
    return vault.read("Fate.md").rpartition("-->")[2].strip()


def boxes(vault):
    return re.findall(r"(?m)^- \[.\] (?!Pick)(.*)", dashboard(vault))


@pytest.mark.parametrize(
    "command",
    [
        ("advance",),
        ("new", "thread", "Plague"),
        ("new", "quest", "Wolves"),
        ("twist", "Siege", "--fade"),
        ("close", "Flood"),
        ("take", "Rats"),
        ("news", "--tell", "Flood"),
        ("import", "Ideas"),
        ("undo",),
    ],
    ids=" ".join,
)
def test_every_writing_command_refreshes_it(vault, command):
    vault.write("Ideas.md", "## Thread: Plague\nStatus: Bad\n")
    vault.set("Threads/Siege.md", failures=3)
    vault.run("new", "quest", "Rats")
    vault.set("Threads/Flood.md", rumour="The river is high.")
    vault.set("Fate.md", checks=5)
    vault.run(*command)
    assert "with 5 Fate Checks" in dashboard(vault)
    assert "> [!note] Done: " in dashboard(vault)


@pytest.mark.parametrize(
    "command", [("status",), ("check",), ("forecast", "1 week"), ("advance", "--dry-run")]
)
def test_a_command_that_only_looks_leaves_it_out_of_date(vault, command):
    vault.set("Fate.md", checks=5)
    before = vault.snapshot()
    vault.run(*command)
    assert vault.snapshot() == before


def test_it_is_not_written_when_it_would_be_the_same(sample):
    sample.run("advance", "1 month")
    before = (sample.root / "Fate.md").stat().st_mtime_ns
    redraw(sample)
    assert (sample.root / "Fate.md").stat().st_mtime_ns == before


def test_no_byte_around_it_changes(vault):
    vault.edit("Fate.md", "<!-- vaultfate", "Above  \n<!-- vaultfate")
    vault.write("Fate.md", (vault.read("Fate.md") + "\tBelow").replace("\n", "\r\n"))
    vault.set("Threads/Siege.md", status="Dire")
    before = vault.snapshot(dashboard=False)
    redraw(vault)
    assert "| [[Siege]] | Dire |" in dashboard(vault)
    assert vault.snapshot(dashboard=False)["Fate.md"] == before["Fate.md"]


def test_what_waits_comes_first_then_the_date_and_then_each_mechanic(sample):
    sample.run("advance")
    assert re.findall(r"(?m)^## (.*)", dashboard(sample)) == [
        "Waiting for you",
        "Today is 1491-Mirtul-01",
        *("Threads", "Quests", "Job boards", "Conflicts", "Clocks", "Scheduled and dormant"),
        "What the last advance brought",
        "Picks",
    ]


def test_problems_and_twists_wait_with_links_to_their_notes(vault):
    vault.set("Threads/Flood.md", failures=3)
    vault.set("Threads/Siege.md", status="Dier")
    vault.run("advance", "1 day", "--skip-broken")
    assert (
        "## Waiting for you\n"
        '- **Problem** in [[Siege]], line 2: status "Dier" is not a status. Did you mean Dire?\n'
        "- [[Flood 1491-Tarsakh-21]] "
    ) in dashboard(vault)


def test_a_long_list_of_problems_is_cut_short_and_says_so(vault):
    for number in range(33):
        vault.write(f"Threads/Jotting {number}.md", "No status.")
    redraw(vault)
    assert dashboard(vault).count("- Look at [[Jotting") == 30
    assert "- And 3 more, which the panel and *status* list." in dashboard(vault)


def test_a_thread_shows_its_status_pips_and_time_left_and_has_a_bar(vault):
    assert "| [[Flood]] | Bad | ●○○ | ●●○ | 1491-Kythorn-10 | 5 weeks |" in dashboard(vault)
    assert "Flood · 51 days :crit, t1, 0, 51\n```" in dashboard(vault)


def test_only_the_last_advance_is_recounted(vault):
    vault.run("advance", "--roll", "Siege=20")
    vault.run("advance", "--roll", "Siege=20")
    assert "- 1491-Mirtul-11: [[Siege]]: " in dashboard(vault)
    assert "- 1491-Mirtul-01:" not in dashboard(vault)


def test_boxes_name_their_dates_and_what_they_undo(vault):
    vault.run("advance", "1 month", "--roll", "Flood=2")
    assert boxes(vault) == [
        "Resume the jump: 1491-Mirtul-01 → 1491-Mirtul-21",
        "Advance to the next check day: 1491-Mirtul-01 → 1491-Mirtul-11",
        "Advance a day: 1491-Mirtul-01 → 1491-Mirtul-02",
        "Advance a month: 1491-Mirtul-01 → 1491-Kythorn-01",
        "Write the brief for 1491-Mirtul-01",
        "Undo: Advance from 1491-Tarsakh-21 to 1491-Mirtul-01",
    ]
    assert dashboard(vault).endswith("## Picks\n- [ ] Pick [[Siege]] for 1491-Mirtul-11\n\n")


def test_an_old_copy_of_the_world_note_is_pointed_out(vault):
    old_copy = vault.read("Fate.md")
    vault.run("advance", "--roll", "Flood=11")
    vault.write("Fate.md", old_copy)
    vault.run("close", "Siege")
    assert "[[Flood]] has a last\\_check of 1491-Mirtul-01" in dashboard(vault)


def test_a_command_follows_a_ticked_pick_but_leaves_time_to_the_watcher(vault):
    vault.tick("Fate.md", "Pick [[Siege]]")
    vault.tick("Fate.md", "Advance a day")
    vault.run("new", "thread", "Plague")
    assert vault.properties("Fate.md")["next_picks"] == ["[[Siege]]"]
    assert "- [x] Advance a day: 1491-Tarsakh-21 → 1491-Tarsakh-22" in dashboard(vault)


def test_a_tick_that_a_command_makes_stale_is_cleared_and_explained(vault):
    vault.tick("Fate.md", "Advance a day")
    assert 'Nothing was done for the box "Advance a day' in vault.run("advance", "2 days")
    assert "[x]" not in vault.read("Fate.md")


@pytest.mark.parametrize("before", ["## Waiting for you", "| [[Siege]]", "  dateFormat"])
@pytest.mark.parametrize(
    "typed",
    [
        "Ask Sam about the dam.",
        "[[Ilse Marrow]]",
        "- [x] Pick up snacks for Friday",
        "- [ ] Undo: the duke's curse",
        "> [!note] My own callout",
        "One thought.\n\n    Another, set in.",
        "```dataview\nLIST\n```",
        "## Threads",
    ],
)
def test_what_is_typed_inside_it_moves_below_it_and_nothing_else_does(vault, typed, before):
    vault.edit("Fate.md", before, f"{typed}\n{before}")
    vault.set("Fate.md", checks=5)  # so that one of our own lines is out of date too
    assert MOVED in redraw(vault)
    assert below(vault) == typed
    assert MOVED in dashboard(vault)
    vault.run("advance")
    assert below(vault) == typed


@pytest.mark.parametrize("added", [" ask Sam", " [[Sam]]"])
@pytest.mark.parametrize(
    "line", ["> [!note]", "The next check", "| [[Siege]]", "- [ ] Undo", "- [ ] Advance a day"]
)
@pytest.mark.parametrize("tick", ["[ ]", "[x]"])
def test_words_added_to_one_of_our_lines_are_kept_with_that_line(vault, line, added, tick):
    ours = line_with(vault, line)
    typed = ours.replace("[ ]", tick) + added
    vault.edit("Fate.md", ours, typed)
    redraw(vault)
    assert below(vault) == typed
    assert added not in re.sub(r"Nothing was done.*", "", dashboard(vault))


@pytest.mark.parametrize("after", ["begins", "below it", "since 1491-Tarsakh-21", "ends"])
def test_words_typed_inside_a_marker_move_below_it(vault, after):
    vault.run("advance", "1 day")
    marker = next(m for m in re.findall("<!--.*", vault.read("Fate.md")) if after in m)
    vault.edit("Fate.md", marker, marker.replace(after, f"{after} ask Sam"))
    assert MOVED in redraw(vault)
    assert below(vault) == "ask Sam"


def test_a_word_typed_against_the_date_in_a_marker_is_kept_and_so_is_the_date(vault):
    vault.run("advance", "1 day")
    vault.edit("Fate.md", "since 1491-Tarsakh-21", "since 1491-Tarsakh-21Sam?")
    assert MOVED in redraw(vault)
    assert below(vault) == "Sam?"
    assert "since 1491-Tarsakh-21 -->" in vault.read("Fate.md")


def test_a_word_typed_over_one_of_the_same_length_is_kept(vault):
    vault.edit("Fate.md", "| Good |", "| Dire |")
    assert MOVED in vault.run("act", "Flood", "success")
    assert below(vault).startswith("| [[Siege]] | Dire |")


def test_a_chart_of_a_few_days_marks_only_whole_ones(vault):
    assert "tickInterval" not in dashboard(vault)
    vault.set("Threads/Flood.md", deadline="3 days")
    redraw(vault)
    assert "tickInterval 1second" in dashboard(vault)


def test_what_is_typed_inside_it_outlives_an_undo(vault):
    vault.edit("Fate.md", "## Picks", "Before.\n## Picks")
    vault.run("advance")
    vault.edit("Fate.md", "## Picks", "After.\n## Picks")
    vault.run("undo")
    assert below(vault).split() == ["After.", "Before."]


def test_obsidians_own_changes_are_not_taken_for_typing(vault):
    vault.edit("Fate.md", "| --- | --- |", "| ---------- | ------ |")
    vault.edit("Fate.md", "| Good |", "|   Good     |")
    (vault.root / "Threads/Siege.md").rename(vault.root / "Threads/The Long Siege.md")
    vault.write("Fate.md", vault.read("Fate.md").replace("[[Siege]]", "[[The Long Siege]]"))
    assert MOVED not in redraw(vault)
    assert below(vault) == ""


def test_lines_deleted_from_it_come_back(vault):
    before = vault.read("Fate.md")
    vault.edit("Fate.md", "## Threads\n", "")
    redraw(vault)
    assert vault.read("Fate.md") == before


def test_with_a_marker_missing_nothing_is_written(vault):
    vault.edit("Fate.md", "<!-- vaultfate dashboard ends", "<!-- ")
    assert "needs one marker where it begins and one where it ends" in vault.refused("advance")


NAMES = [
    'The "Red" Hand\'s Oath',
    "Guild [east] and [[west]]",
    "This | That",
    "100%% sure",
    "Act 2: a; b #3",
    "<b>`tick`</b> $5 \\",
    "x --> y <!-- z",
]


def rendered(vault):
    return MarkdownIt("commonmark").enable("table").render(dashboard(vault))


@pytest.fixture(params=NAMES)
def name(vault, request):
    """The title of the thread in Odd.md, which has just had a Fate Check."""
    vault.add_thread("Odd", title=json.dumps(request.param), deadline="1491-Mirtul-05")
    vault.run("advance", "--roll", "Odd=11", "--roll", "Flood=11")
    return request.param


def test_an_odd_name_breaks_no_table_and_keeps_its_link(vault, name):
    first_row = re.search(r"(?s)<tbody>\s*<tr>(.*?)</tr>", rendered(vault))[1]
    cells = [html.unescape(cell) for cell in re.findall(r"<td>(.*)</td>", first_row)]
    assert cells[0] in (f"[[Odd|{name}]]", f"{name} ([[Odd]])")
    assert cells[1:] == ["Bad", "○○○", "○○○", "1491-Mirtul-05", "5 days"]
    assert not re.search(r"\[\[Odd\|[^\]]*[\[|#%`]", cells[0])
    assert "%%" not in dashboard(vault)
    assert "<h2>Picks</h2>" in rendered(vault)


def test_an_odd_name_is_all_label_in_the_chart(vault, name):
    bar = next(line for line in dashboard(vault).split("\n") if line.endswith("t1, 0, 5"))
    label = bar.rpartition(" :")[0].strip()
    assert not re.search(r'[:;#%"`<>]', re.sub(r"#\d+;", "", label))
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) == f"\u200b{name} · 5 days"


def test_an_odd_name_can_be_picked_and_is_not_taken_for_typing(vault, name):
    vault.tick("Fate.md", "[[Odd")
    vault.edit("Fate.md", "## Threads", "Mine.\n## Threads")
    redraw(vault)
    assert vault.properties("Fate.md")["next_picks"] == ["[[Odd]]"]
    assert below(vault) == "Mine."


@pytest.mark.parametrize("file", ["Guild [east]", "100%% sure", "Act #3"])
def test_a_file_name_that_a_wikilink_cannot_hold_gets_a_markdown_link(vault, file):
    path = vault.add_thread(file)
    redraw(vault)
    links = re.findall(r'<a href="(.*?)">(.*?)</a>', rendered(vault))
    assert [(unquote(target), text) for target, text in links] == [(path, file)] * 2
    assert "%%" not in dashboard(vault)


@pytest.mark.parametrize(
    ("typed", "cause"), [("5", "5 what?"), ("soon", "not a span"), ("999999 years", "the limit")]
)
def test_a_slip_in_advance_by_is_named_and_costs_only_its_box(vault, typed, cause):
    vault.set("Fate.md", advance_by=typed)
    [problem] = vault.json("advance", "1 day")["problems"]
    assert (problem["line"], problem["blocking"]) == (2, False)
    assert cause in problem["message"]


def test_the_sample_ships_with_its_dashboard_as_it_would_be_drawn_now(sample):
    before = sample.snapshot()
    sample.run("advance", "--to", "today")
    assert sample.snapshot() == before
