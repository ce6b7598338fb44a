"""The example of play from the Threads of Fate rules, on the Harptos calendar."""


def test_seven_weeks_end_as_the_rules_example_does(vault):
    def new(name, status, deadline):
        vault.run("new", "thread", name, "--status", status, "--deadline", deadline)

    def week(date, **rolls):
        options = (part for name, total in rolls.items() for part in ("--roll", f"{name}={total}"))
        report = vault.json("advance", *options)
        assert report["to"] == date
        return report["events"]

    new("Battle of Owlton", "Dire", "4 weeks")
    new("Execution of Barba", "Bad", "9 weeks")
    new("Return to the Fey", "Neutral", "6 weeks (Summer Solstice)")
    assert vault.thread("Execution of Barba")["deadline"] == "1491-Flamerule-20"
    fey = vault.properties("Threads/Return to the Fey.md")
    assert fey["deadline"] == "1491-Kythorn-20 (Summer Solstice)"

    events = week("1491-Mirtul-01", Battle=6, Execution=9)
    events += week("1491-Mirtul-11", Battle=10, Return=11)
    events += week("1491-Mirtul-21", Battle=15, Execution=11)
    vault.run("close", "Battle")
    new("Reconstruction of Owlton", "Good", "1 Year")
    new("Tomb of Zun'zel", "Neutral", "None")
    events += week("1491-Kythorn-01", Execution=9, Return=12)
    events += week("1491-Kythorn-11", Execution=9, Reconstruction=7)
    title = "Trapped Execution of Barba"
    vault.run("twist", "Execution", "--title", title, "--status", "Dire", "--deadline", "4 weeks")
    events += week("1491-Kythorn-21", Trapped=11, Tomb=18)
    title = "Search for a Return to the Fey"
    vault.run("twist", "Return", "--title", title, "--status", "Bad", "--deadline", "18 Weeks")
    vault.set("Fate.md", party_level=5)
    events += week("1491-Flamerule-01", Trapped=2, Search=15, Reconstruction=17)

    assert sum(event["kind"] == "check" for event in events) == 15
    assert vault.notes_in("Twists") == [
        "Twists/Execution of Barba 1491-Kythorn-11.md",
        "Twists/Return to the Fey 1491-Kythorn-21.md",
    ]
    keys = ("title", "state", "status", "successes", "failures", "deadline")
    assert [[thread[key] for key in keys] for thread in vault.json("status")["threads"]] == [
        ["Battle of Owlton", "closed", "Dire", 1, 1, "1491-Mirtul-30"],
        ["Trapped Execution of Barba", "open", "Dire", 0, 1, "1491-Flamerule-20"],
        ["Reconstruction of Owlton", "open", "Good", 1, 1, "1492-Mirtul-20"],
        ["Search for a Return to the Fey", "open", "Bad", 1, 0, "1491-Nightal-20"],
        ["Tomb of Zun'zel", "open", "Neutral", 1, 0, None],
    ]
