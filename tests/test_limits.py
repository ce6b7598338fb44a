"""Past a limit, a command refuses, names the limit and writes nothing. At it, all is well."""

import pytest

RULE = "---\nfate: rule\nevery: 1 week\nroll: {}\n---\n| When | Do |\n|-|-|\n| 1+ | say Hi |\n"
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 18))


@pytest.mark.parametrize(
    ("head", "body", "limit"),
    [
        ("", "word " * 3_400_000, "16 MB"),
        (f"notes: {'x' * 270_000}\n", "", "256 KB"),
        (f"deep: {'[' * 21}{']' * 21}\n", "", "20 levels"),
        (f"deep: {'[' * 50_000}\n", "", "20 levels"),
        (LAUGHS, "", "10,000 values"),
        ("list:\n" + "- x\n" * 10_001, "", "10,000 values"),
    ],
    ids=["note", "properties", "depth", "endless depth", "aliases", "list"],
)
def test_a_note_of_ours_past_a_limit_is_refused_and_anyone_elses_is_ignored(
    vault, head, body, limit
):
    vault.write("Rulebook.md", f"---\n{head}---\n{body}")
    assert vault.json("advance")["problems"] == []
    vault.write("Threads/Flood.md", f"---\nstatus: Bad\n{head}---\n{body}")
    said = vault.refused("advance")
    assert said.startswith("Threads/Flood.md:")
    assert f"limit of {limit}" in said


def test_a_note_just_inside_the_limits_plays(vault):
    head = f"deep: {'[' * 19}{']' * 19}\nnotes: {'x' * 250_000}\n"
    vault.write("Threads/Flood.md", f"---\n{head}status: Bad\n---\n{'word ' * 3_000_000}")
    assert [event["kind"] for event in vault.json("advance")["events"]] == ["check"]


@pytest.mark.parametrize("command", ["advance", "forecast"])
@pytest.mark.parametrize("span", ["101 years", "999999999999 days", "100 years 1 day"])
def test_more_than_a_century_at_once_is_refused(vault, command, span):
    assert "limit" in vault.refused(command, span)


def test_a_century_is_allowed(vault):
    assert vault.json("advance", "100 years")["to"] == "1591-Tarsakh-21"


@pytest.mark.parametrize("roll", ["101d6", "d1001", "60d6 + 60d6"])
def test_too_many_dice_or_sides_are_refused(vault, roll):
    vault.write("Rule.md", RULE.format(roll))
    assert "limit of 100 dice of 1,000 sides" in vault.refused("advance")
