"""No word typed in the dashboard is lost, wherever it is typed and however stale the rest is."""

from random import Random

import pytest

TYPED = ["zebra", "- zebra at dusk", "| zebra |", "> zebra", "- [ ] zebra", "- [[Sam]] zebra"]
EDITS = [{}, {"status": "Great"}, {"fate_state": "closed"}, {"deadline": "None"}]


@pytest.mark.parametrize("seed", [0, 5])
def test_a_typed_word_is_kept_once_below_it(sample, seed):
    random = Random(seed)
    sample.run("advance", "2 weeks", "--no-pause")
    played = sample.snapshot()
    for _ in range(15):
        lines = played["Fate.md"].decode().split("\n")
        first, last = (at for at, line in enumerate(lines) if line.startswith("<!--"))
        at = random.randrange(first + 1, last)
        if random.random() < 0.5:
            lines.insert(at, random.choice(TYPED))
        else:
            lines[at] += " zebra"
        sample.write("Fate.md", "\n".join(lines))
        thread, edit = random.choice(sample.notes_in("Threads")), random.choice(EDITS)
        sample.set(thread, **edit)
        sample.run("advance", "--to", "today")
        inside, _, below = sample.read("Fate.md").rpartition("letters -->")
        assert (inside.count("zebra"), below.count("zebra")) == (0, 1), lines[at]
        assert edit or len(below.strip().splitlines()) == 1
        for path, content in played.items():
            sample.write(path, content)
