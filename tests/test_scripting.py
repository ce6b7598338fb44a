import pytest

import vaultfate


def test_the_public_names_are_just_these():
    assert vaultfate.__all__ == ["Refusal", "advance", "check", "forecast", "status"]


def test_a_script_gets_what_the_commands_print_as_json(vault):
    vault.add_thread("Flood")
    foretold = vault.json("advance", "2 weeks", "--roll", "Flood=15", "--dry-run")
    assert vaultfate.advance(vault.root, "2 weeks", rolls={"Flood": 15}, dry_run=True) == foretold
    assert (
        vaultfate.advance(str(vault.root), to="1 Mirtul", picks=["Flood"])["to"] == "1491-Mirtul-01"
    )
    assert vaultfate.status(vault.root) == vault.json("status")
    assert vaultfate.check(vault.root) == {"problems": []}
    assert vaultfate.forecast(vault.root, "1 day") == vault.json("forecast", "1 day")


def test_a_refusal_carries_its_problems(vault):
    vault.add_thread("Flood", status="Dier")
    with pytest.raises(vaultfate.Refusal) as refused:
        vaultfate.advance(vault.root)
    assert [(p.path, p.line) for p in refused.value.problems] == [("Threads/Flood.md", 2)]
