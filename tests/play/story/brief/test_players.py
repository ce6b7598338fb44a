"""Nothing but a released rumour reaches the players' handout."""

import pytest

MARK = "XYZZY"
RULE = f"""\
---
fate: rule
every: 1 day
roll: d2
---
{MARK} rule

| When | Do |
|-|-|
| 1+ | say {MARK} said; stub {MARK} cause; stop |
"""


@pytest.fixture
def riddled(vault):
    """A marker in every place that is the GM's alone, and one rumour told."""
    vault.write(f"People/{MARK} Duke.md", f"{MARK} about\n\n- **Secret:** {MARK} secret\n")
    vault.write(f"Rules/{MARK} Rule.md", RULE)
    vault.write(f"{MARK} Inn.md", f"---\nfate: jobs\n---\n| Job | Die |\n|-|-|\n| {MARK} | d2 |\n")
    sides = f"side_3: {MARK} A\nside_18: {MARK} B\nbalance: 3"
    vault.write(f"{MARK} Feud.md", f"---\nfate: conflict\n{sides}\n---\n{MARK} feud\n")
    vault.write(
        f"{MARK} Rats.md", f"---\nfate: quest\ntier: 5\nreason: {MARK}\nrumour: {MARK}\n---\n"
    )
    triggers = f"- [ ] If {MARK}: say {MARK}\n- [ ] On 1491-Kythorn-01: say {MARK}\n"
    thread = vault.add_thread(
        f"{MARK} Flood",
        f"[[{MARK} Duke]] did it.\n\n## Fate triggers\n{triggers}",
        title=f"{MARK} title",
        aliases=f"[{MARK} alias]",
        deadline=f"9 weeks ({MARK} remark)",
        failures=2,
        rumour=f'["The weir leaks %% {MARK} %% near [[{MARK} Flood]].", "{MARK} next"]',
        rumour_where=f"{MARK} Quay",
    )
    vault.add_thread("Later", rumour=f"{MARK} early", rumour_delay="9 weeks")
    vault.add_thread("Asleep", f"{MARK} dormant\n", fate_state="dormant")
    vault.run("advance", "2 weeks", "--no-pause", "--roll", "Flood=2", "--for", f"{MARK} party")
    vault.run("twist", f"{MARK} Flood", "--description", f"{MARK} new")
    vault.run("act", thread, "worse", "--why", f"{MARK} deed")
    vault.run("news", "--tell", thread)
    vault.run("brief")
    for path in (*vault.notes_in("Briefs"), "Chronicle.md", "Fate.md"):
        vault.write(path, vault.read(path) + f"\n- 1491-Mirtul-11: {MARK} typed\n")
    vault.tick("Rumours to tell.md", f"rumour of [[{MARK} Rats]]")
    vault.edit("News.md", "near ….", f"near …. %% {MARK} %% <!-- {MARK} --> [[{MARK} Feud]]")
    vault.write("News.md", vault.read("News.md") + f"\n%%\n- 1491-Mirtul-11: {MARK}\n%%\n")
    vault.add_thread(f"{MARK} Broken", status=MARK)
    return vault


@pytest.mark.parametrize("flags", [(), ("--since", "1490-Ches-01")])
def test_no_secret_reaches_the_handout(riddled, flags):
    assert str(riddled.json("brief")).count(MARK) > 20
    before = riddled.snapshot()
    said = riddled.run("brief", "--players", *flags)
    assert said == "Word on the street\n- The weir leaks near …. …\n"
    assert riddled.snapshot() == before


@pytest.mark.parametrize("flags", [("--json",), ("--about", "Saltmere")])
def test_it_takes_no_flag_that_would_show_secrets(sample, flags):
    assert "hold secrets" in sample.run("brief", "--players", *flags, code=2)


def test_it_has_only_what_was_told_since_the_last_brief(vault):
    vault.add_thread("Flood", rumour='["First.", "Second."]')
    vault.run("news", "--tell", "Flood")
    vault.run("brief")
    vault.run("news", "--tell", "Flood")
    vault.run("advance", "1 day")
    assert vault.run("brief", "--players") == "Word on the street\n- Second.\n"


def test_a_line_of_the_news_with_markup_that_could_hide_a_secret_is_refused(sample):
    sample.edit("News.md", "a badge.", f"a badge. <span hidden>{MARK}</span>")
    said = sample.refused("brief", "--players")
    assert said.startswith("News.md:5") and "toll-keepers" not in said
