import pytest

FLOOD = "Threads/Flood.md"
STUB = "Twists/Flood 1491-Mirtul-01.md"


def twist_flood(vault):
    vault.add_thread("Flood", failures=2)
    vault.run("advance", "--roll", "Flood=4")


def news_of(vault, rumour, **properties):
    vault.add_thread("Flood", rumour=rumour, **properties)
    vault.run("news", "--tell", "Flood")
    [line] = vault.log("News.md")
    return line.removeprefix("1491-Tarsakh-21: ")


def test_a_twists_rumour_falls_due_after_its_delay_and_waits_for_the_gm(vault):
    twist_flood(vault)
    vault.set(STUB, rumour="The low road is under water.", rumour_delay="2 weeks")
    vault.run("advance", "19 days")
    assert vault.run("news") == "No rumour is due.\n"
    reminder = 'has a rumour due: "The low road is under water."'
    assert reminder in vault.run("advance", "1 day")
    assert reminder in vault.run("news")
    vault.run("advance", "2 days")
    assert "News.md" not in vault.snapshot()

    vault.run("news", "--tell", "Flood")
    assert vault.log("News.md") == ["1491-Mirtul-23: The low road is under water."]
    assert vault.properties(STUB)["rumour_told"] == "1491-Mirtul-23"
    assert vault.run("news") == "No rumour is due.\n"
    assert "no rumour left to tell" in vault.refused("news", "--tell", "Flood")


def test_a_delay_on_something_still_in_play_is_counted_once_and_written_as_a_date(vault):
    vault.write("Rats.md", "---\nfate: quest\ntier: 1\nrumour: Rats!\nrumour_delay: 3 days\n---\n")
    vault.run("advance", "2 days")
    assert vault.properties("Rats.md")["rumour_delay"] == "1491-Tarsakh-24"
    assert "has a rumour due" in vault.run("advance", "1 day")


@pytest.mark.parametrize(
    ("properties", "due"),
    [
        ("fate: quest\ntier: 1\nfate_state: gone", "1491-Tarsakh-11"),
        (
            "fate: conflict\nside_3: A\nside_18: B\nbalance: 3\nfate_state: closed",
            "1491-Tarsakh-11",
        ),
        ("fate: conflict\nside_3: A\nside_18: B\nbalance: 9\nfate_state: closed", "1491-Mirtul-01"),
    ],
)
def test_a_delay_counts_from_the_roll_that_ended_it_or_else_from_now(vault, properties, due):
    rumour = "last_check: 1491-Tarsakh-01\nrumour: It is over.\nrumour_delay: 1 week"
    vault.write("Over.md", f"---\n{properties}\n{rumour}\n---\n")
    assert vault.json("status")["rumours"][0]["due"] == due


def test_a_box_tells_a_rumour_and_an_undo_takes_it_back(vault):
    vault.add_thread("Flood", rumour="The river is up.")
    vault.run("advance", "1 day")
    vault.tick("Rumours to tell.md", "Tell the players")
    vault.run("advance", "1 day")
    assert vault.log("News.md") == ["1491-Tarsakh-22: The river is up."]
    vault.run("undo")
    assert "News.md" not in vault.snapshot()
    assert "The river is up." in vault.run("news")


@pytest.mark.parametrize(
    ("properties", "shown"),
    [
        ({}, ""),
        ({"deadline_known": "false"}, ""),
        ({"deadline_known": "true"}, " (deadline: 1491-Kythorn-20)"),
        ({"deadline_hint": "before the harvest"}, " (before the harvest)"),
        ({"deadline_known": "true", "deadline_hint": "soon"}, " (soon)"),
        ({"deadline_hint": '"%% think of one %%"'}, ""),
    ],
)
def test_news_shows_a_deadline_exactly_vaguely_or_not_at_all(vault, properties, shown):
    deadline = "20 Kythorn (the dyke is mined)"
    assert news_of(vault, "Rain.", deadline=deadline, **properties) == f"Rain.{shown}"


@pytest.mark.parametrize(
    ("rumour", "told"),
    [
        ("[[People/Pell]] swam to [[Mere#North|the mere]].", "Pell swam to the mere."),
        ("Beware [[Flood|the water]].", "Beware the water."),
        ("Beware [[flood]].", "Beware …."),
        ("Beware [[The Deluge]].", "Beware …."),
        ("See ![map](Map.png) now", "See … now"),
        ("Run. %% it is a trap %%", "Run."),
    ],
)
def test_news_has_the_words_of_a_link_unless_they_name_a_secret(vault, rumour, told):
    assert news_of(vault, f'"{rumour}"', title="The Deluge") == told


def test_no_marker_planted_in_a_secret_place_reaches_the_news(vault):
    rumour = (
        '"Heard %% XYZZY %%<!-- XYZZY --> of [[XYZZY thread]], [[XYZZY title]], [[XYZZY alias]],'
        " [[XYZZY thread#XYZZY part]], [[XYZZY/XYZZY quest|a job]], [it](XYZZY%20war.md),"
        ' [XYZZY board](XYZZY/XYZZY%20board.md), ![[XYZZY map.png]] and ![XYZZY](XYZZY.png)."'
    )
    notes = {
        "thread": "fate: thread\nstatus: Dire\nfailures: 2\ntitle: XYZZY title\n"
        "aliases: [XYZZY alias]\ndeadline: 1492-Ches-01 (XYZZY)\ndeadline_known: true",
        "hinted": 'fate: thread\nstatus: Good\ndeadline: 1493-Ches-01\ndeadline_hint: "soon '
        '%%XYZZY%% [[XYZZY war]]"',
        "quest": "fate: quest\ntier: 5\nreason: XYZZY",
        "board": "fate: jobs",
        "war": "fate: conflict\nside_3: XYZZY reds\nside_18: XYZZY blues\nbalance: 17",
        "rule": "fate: rule\nevery: 1 month\nroll: d6",
        "clock": "fate: clock\nrule: XYZZY rule\nxyzzy: 3",
    }
    bodies = {
        "board": "| Job | Die |\n| XYZZY | d1 |",
        "rule": "| When | Do |\n| any | xyzzy +1; say XYZZY; stub XYZZY |",
    }
    for name, properties in notes.items():
        head = f"{properties}\ndescription: XYZZY\nrumour: {rumour}"
        vault.write(
            f"XYZZY/XYZZY {name}.md", f"---\n{head}\n---\nXYZZY\n\n{bodies.get(name, '')}\n"
        )
    vault.run("advance", "1 month", "--no-pause", "--roll", "XYZZY thread=2", "--for", "XYZZY")
    made = vault.notes_in("Twists") + vault.notes_in("Quests")[:1]
    assert len(made) == 4  # a twist, a win, a rule's stub and a job
    for path in made:
        vault.set(path, rumour=rumour, new_title="XYZZY anew")
    for waiting in vault.json("status")["rumours"]:
        vault.run("news", "--tell", waiting["path"])

    news = vault.read("News.md")
    assert news.count("Heard of …, …, …, …, a job, it, …, … and ….") == len(notes) + len(made)
    for secret in ("xyzzy", "[", "dire", "good", "failure", "tier", "balance", "1493"):
        assert secret not in news.casefold()


def test_a_rumor_may_be_spelt_the_american_way(vault):
    vault.add_thread("Flood", rumor="Rain.", rumor_delay="1 day")
    assert 'has a rumour due: "Rain."' in vault.run("advance", "1 day")
    assert vault.properties(FLOOD)["rumor_delay"] == "1491-Tarsakh-22"


def test_the_gm_is_told_what_was_left_out(vault):
    vault.add_thread("Flood", rumour='"Beware [[Flood]]"')
    assert f"{FLOOD}:3  [[Flood]] is secret" in vault.run("news", "--tell", "Flood")


def test_a_rumour_that_is_all_secret_is_not_told(vault):
    vault.add_thread("Flood", rumour='"[[Flood]] %% soon %%"')
    assert f"{FLOOD}:3  nothing in this rumour is fit" in vault.refused("news", "--tell", "Flood")


def test_a_news_note_of_the_gms_own_is_left_alone(vault):
    vault.write("News.md", "Mine.\n")
    vault.add_thread("Flood", rumour="Rain.")
    vault.run("news", "--tell", "Flood")
    assert (vault.read("News.md"), vault.log("News 2.md")) == (
        "Mine.\n",
        ["1491-Tarsakh-21: Rain."],
    )


@pytest.mark.parametrize(
    ("properties", "problem"),
    [
        ({"rumour": "Rain.", "rumour_delay": 3}, '4  rumour_delay "3": 3 what?'),
        ({"rumour": "Rain.", "rumour_delay": "soon"}, '4  rumour_delay "soon"'),
        ({"rumour": "{public: Rain, truth: sabotage}"}, "3  rumour holds several values"),
    ],
)
def test_a_rumour_that_cannot_be_read_is_named(vault, properties, problem):
    vault.add_thread("Flood", **properties)
    assert f"{FLOOD}:{problem}" in vault.run("check", code=None)


@pytest.mark.parametrize(
    "rumour",
    [
        "Wolves howl.^[really the [[Mayor]] and friends]",
        "|\n  Wolves howl.\n  > [!secret] GM only\n  > really the mayor",
    ],
)
def test_a_footnote_or_callout_in_a_rumour_is_for_the_gm(vault, rumour):
    assert news_of(vault, rumour) == "Wolves howl."


def test_a_rumour_that_yaml_cuts_short_is_pointed_out(vault):
    vault.add_thread("Flood", rumour="He is the #1 suspect")
    vault.add_thread("Siege", rumour="He is a suspect # ask Sam")
    [problem] = vault.json("check")["problems"]
    assert (problem["path"], "in quotes" in problem["message"]) == (FLOOD, True)


@pytest.mark.parametrize(
    ("path", "properties", "link"),
    [
        ("Threads/Vampire.md", "status: Bad\nx: [", "[[Vampire]]"),
        ("Threads/Duke.md", "status: Bad\ntitle: Vampire\nx: [", "[[Duke|Vampire]]"),
        ("Threads/Duke.md", "status: Bad\ntitle: Vampire\nx: [", "[[Vampire]]"),
        ("Two/Threads/Vampire.md", "status: Bad", "[[Vampire]]"),
        ("Threads/Duke.md", "status: Bad\ntitle: Vampire", "[[Duke|**Vampire**]]"),
    ],
)
def test_a_title_stays_secret_when_broken_in_another_world_or_in_bold(
    vault, path, properties, link
):
    vault.run("--world", "Two", "init")
    vault.write(path, f"---\n{properties}\n---\n")
    assert news_of(vault, f'"Ask about {link}"') == "Ask about …"


def test_a_rumour_that_begins_like_an_earlier_one_is_still_told(vault):
    vault.set("Fate.md", today="1491-Tarsakh-25")
    for name, rumour in (
        ("Flood", "The bridge is down and the ferry too"),
        ("Siege", "The bridge is down"),
    ):
        vault.add_thread(name, rumour=rumour)
        vault.run("news", "--tell", name)
    assert len(vault.log("News.md")) == 2


@pytest.mark.parametrize(
    "markup",
    [
        "[[Duke Is A Vampire]",
        "[[Duke Is A Vampire|the [pale] duke]]",
        "[the [pale] duke](Threads/Duke%20Is%20A%20Vampire.md)",
        "obsidian://open?file=Duke%20Is%20A%20Vampire",
        "^[see [1] Vampire]",
        "[^1]: Vampire",
        "[![map](Map.png)](Threads/Vampire.md)",
        "%% Vampire",
    ],
)
@pytest.mark.parametrize(("key", "line"), [("rumour", 3), ("deadline_hint", 4)])
def test_markup_that_could_hide_a_secret_holds_a_rumour_back(vault, markup, key, line):
    plain = {"rumour": "Rain.", "deadline_hint": "soon", "deadline": "9 weeks"}
    vault.add_thread("Flood", **plain | {key: f'"Ask {markup}"'})
    report = vault.json("advance", "1 day")
    assert [(p["path"], p["line"]) for p in report["problems"]] == [(FLOOD, line)]
    assert "Tell the players" not in vault.read("Fate.md")
    assert "could hide a secret" in vault.refused("news", "--tell", "Flood")


def test_the_rumour_of_an_undone_twist_waits_until_that_twist_happens(vault):
    twist_flood(vault)
    vault.set(STUB, rumour="The weir has burst.")
    for total in (None, 18):
        vault.run("undo")
        if total:
            vault.run("advance", "--roll", f"Flood={total}")
        assert vault.json("status")["rumours"] == []
        assert "has not happened" in vault.refused("news", "--tell", STUB)
        if not total:
            vault.run("advance", "--roll", "Flood=4")
            assert "The weir has burst." in vault.run("news")


def test_the_rumour_of_an_undone_job_waits_until_it_is_posted_again(vault):
    vault.write("Mere.md", "---\nfate: jobs\n---\n| Job | Die |\n|-|-|\n| Rats | d1 |\n")
    vault.run("advance")
    [job] = vault.notes_in("Quests")
    vault.set(job, rumour="Rats!")
    vault.run("undo")
    assert "has not happened" in vault.refused("news", "--tell", job)
    assert "Rats!" in vault.run("advance")


def test_a_known_deadline_is_still_told_on_its_last_day(vault):
    vault.add_thread("Flood", rumour="Hurry.", deadline="1491-Tarsakh-21", deadline_known="true")
    vault.run("news", "--tell", "Flood")
    assert vault.log("News.md") == ["1491-Tarsakh-21: Hurry. (deadline: 1491-Tarsakh-21)"]
