"""The GM's own total, wherever it can be typed."""

import pytest

SIGNED = ["+3", " +12", "-3"]


@pytest.mark.parametrize("typed", SIGNED)
def test_a_modifier_is_never_taken_for_a_total(vault, typed):
    vault.add_thread("Flood")
    before = vault.snapshot()
    said = vault.run("advance", "--roll", f"Flood={typed}", code=2)
    assert f"{typed.strip()} looks like a modifier" in said
    assert vault.snapshot() == before


@pytest.mark.parametrize("typed", SIGNED)
def test_after_a_modifier_the_total_is_asked_for_again(vault, tmp_path, typed):
    vault.add_thread("Flood")
    told = vault.copy(tmp_path / "told" / "vault")
    told.run("advance", "--roll", "Flood=14")
    assert "looks like a modifier" in vault.run("advance", "--ask", input=f"1\n{typed}\n14\n")
    assert vault.read("Threads/Flood.md") == told.read("Threads/Flood.md")


@pytest.mark.parametrize("pick", ["Flood = +3", "[[Flood]] = + 3", "[[Flood]]=−3"])
def test_a_modifier_in_next_picks_is_reported(vault, pick):
    vault.add_thread("Flood")
    vault.set("Fate.md", next_picks=f'["{pick}"]')
    assert "looks like a modifier" in vault.run("check", code=None)
