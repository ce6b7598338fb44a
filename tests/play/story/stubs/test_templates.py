import pytest

from vaultfate.ground.markdown.layout import PLACEHOLDERS

STUB = "Twists/Flood 1491-Mirtul-01.md"


def use_template(vault, kind, text):
    vault.write(f"Templates/My {kind}.md", text)
    vault.set("Fate.md", **{f"{kind}_template": f'"[[My {kind}]]"'})


def twist_flood(vault, description="The river rises."):
    vault.add_thread("Flood", f"{description}\n", failures=2)
    return vault.run("advance", "--roll", "Flood=4")


def make_every_kind(vault):
    """The note made for each kind of template."""
    vault.write("War.md", "---\nfate: conflict\nside_3: Rooks\nside_18: Gulls\nbalance: 3\n---\n")
    vault.write("Omen.md", "---\nfate: rule\nevery: 1 week\nroll: d6\n---\nWhen|Do\nany|stub Owls")
    vault.write("Inn.md", "---\nfate: jobs\n---\n| Job | Die | Tier |\n| Hunt | d1 | 2 |\n")
    twist_flood(vault)
    return {
        "twist": vault.read(STUB),
        "win": vault.read("Twists/War 1491-Tarsakh-21.md"),
        "rule": vault.read("Twists/Omen 1491-Mirtul-01.md"),
        "job": vault.read("Quests/Hunt (Inn) 1491-Mirtul-01.md"),
    }


def test_each_kind_of_stub_takes_the_gms_own_text(vault):
    use_template(vault, "twist", "{{ Title }} goes {{status}} to {{suggested_status}}: {{cause}}.")
    use_template(vault, "win", "---\ntags: [template]\n---\r\n{{winner}} beat {{loser}}.\r\n")
    use_template(vault, "rule", "On {{date}}, {{link}}: {{cause}}")
    use_template(vault, "job", "{{job}} at tier {{tier}}, from {{link}}.")
    made = make_every_kind(vault)
    assert "\nFlood goes Bad to Dire: 3 failures.\n" in made["twist"]
    assert "\nRooks beat Gulls.\n" in made["win"]
    assert "\nOn 1491-Mirtul-01, [[Omen]]: Owls.\n" in made["rule"]
    assert "\nHunt at tier 2, from [[Inn]].\n" in made["job"]
    assert not any("Imagine" in text or "tags" in text for text in made.values())


@pytest.mark.parametrize("own", [True, False])
def test_every_placeholder_is_filled(vault, own):
    for kind, names in PLACEHOLDERS.items() if own else ():
        use_template(vault, kind, "\n\n".join(f"{{{{{name}}}}}" for name in names.split()))
    for kind, text in make_every_kind(vault).items():
        assert "{{" not in text
        assert text.count("?\n") >= 3 or (kind, own) == ("job", False)


@pytest.mark.parametrize(
    "template",
    [
        "",
        "Think hard.",
        "{{new_description}}\nKeep it short.\n{{questions}}",
        "## New description\nKeep it short.",
        "Settle: {{boxes}} and again {{boxes}}\n{{was}}\nWhy?",
        "> [!note]\n> {{was}}\n> {{boxes}}",
    ],
)
@pytest.mark.parametrize("written", ["", "The town floats."])
def test_any_template_settles_and_its_text_never_becomes_the_description(vault, template, written):
    use_template(vault, "twist", template)
    twist_flood(vault)
    assert vault.read(STUB).count("- [ ] ") == 3
    vault.edit(STUB, "## New description\n", f"## New description\n{written}\n")
    vault.tick(STUB, "Rewrite the thread")
    vault.run("advance", "1 day")
    assert vault.thread("Flood")["state"] == "open"
    assert f"---\n{written or 'The river rises.'}\n\n## Fate log" in vault.read("Threads/Flood.md")


def test_a_list_stays_inside_the_callout_that_holds_it(vault):
    use_template(vault, "twist", "> [!question]\n> {{questions}}")
    twist_flood(vault)
    assert vault.read(STUB).count("\n> - ") == 3


def test_a_misspelt_placeholder_is_pointed_out_and_copied_as_it_is(vault):
    use_template(vault, "twist", "Hm.\n{{titel}} on {{date:YYYY}}")
    output = twist_flood(vault)
    assert "Templates/My twist.md:2  {{titel}} is no placeholder" in output
    assert "Did you mean title?" in output
    assert "{{titel}} on {{date:YYYY}}" in vault.read(STUB)


def test_nothing_in_a_template_or_a_description_is_run(vault):
    use_template(vault, "twist", "<% tp.file.title %> {{description}}")
    twist_flood(vault, "It says {{date}}.")
    assert "&lt;% tp.file.title %> It says {{date}}." in vault.read(STUB)


def test_a_link_to_no_template_stops_the_advance(vault):
    vault.set("Fate.md", job_template='"[[Gone]]"')
    assert 'Fate.md:2  job_template "[[Gone]]" links to no note' in vault.refused("advance")


def test_a_templates_own_prompt_is_never_what_happened(vault):
    use_template(vault, "rule", "## What happened\nWrite it here.\n\n## Ideas\n{{questions}}")
    make_every_kind(vault)
    vault.run("twist", "Omen 1491-Mirtul-01")
    assert "Write it here" not in vault.read("Chronicle.md")
    vault.run("undo")
    vault.edit("Twists/Omen 1491-Mirtul-01.md", "What happened\n", "What happened\nThey hoot.\n")
    vault.run("twist", "Omen 1491-Mirtul-01")
    assert "**What happened:** They hoot.\n" in vault.read("Chronicle.md")
