"""However a span is cut up, the notes end the same."""

from itertools import pairwise
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

DAYS = 100


def liven_up(vault):
    """Beside the sample's own: what ends, waits or begins in the middle of a jump."""
    vault.run("new", "rule", "--from", "travel", "--every", "3 days")
    vault.run("new", "rule", "--from", "front")
    vault.run("new", "clock", "The Sea", "--rule", "Front", "--set", "haste=3")
    vault.write("Feud.md", "---\nfate: conflict\nside_3: Rooks\nside_18: Gulls\nbalance: 16\n---\n")
    vault.write("Truce.md", "---\nfate: conflict\nside_3: Ebb\nside_18: Flow\nevery: 9 days\n---\n")
    vault.write("Inn.md", "---\nfate: jobs\n---\n| Job | Die |\n| Hunt | d2 |\n")
    vault.write("Rats.md", "---\nfate: quest\ntier: 4\nrumour: Rats!\nrumour_delay: 2 weeks\n---\n")
    for name in ("Feud", "Truce", "Inn", "Rats"):
        vault.set(f"{name}.md", publish="false", draft="true")


def notes(vault):
    """A rumour's box bears the day on which it was offered."""
    return vault.snapshot(dashboard=False) | {"Rumours to tell.md": b""}


def advance(vault, days):
    played = vault.json("advance", f"{days} days", "--no-pause")
    return played["events"] + played["other_events"]


def test_any_split_of_a_span_gives_the_same_notes_as_one_jump(sample, tmp_path):
    liven_up(sample)
    jumped = sample.copy(tmp_path / "jumped")
    kinds = {event["kind"] for event in advance(jumped, DAYS)}
    assert kinds >= {"check", "twist", "quest", "job", "conflict", "win", "rule", "rumour"}

    @settings(max_examples=4, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.sets(st.integers(1, DAYS - 1), min_size=1, max_size=6))
    def split_at(cuts):
        with TemporaryDirectory() as folder:
            stepped = sample.copy(f"{folder}/stepped")
            for start, end in pairwise([0, *sorted(cuts), DAYS]):
                advance(stepped, end - start)
            assert notes(stepped) == notes(jumped)

    split_at()


def test_a_jump_resumed_after_each_pause_ends_as_one_that_ran_through(sample, tmp_path):
    liven_up(sample)
    jumped = sample.copy(tmp_path / "jumped")
    advance(jumped, DAYS)
    assert sample.json("advance", f"{DAYS} days")["paused"]
    while sample.json("advance")["paused"]:
        pass
    assert notes(sample) == notes(jumped)
