import os
import re
import subprocess
import sys

from tests.campaign import PROJECT, Vault


def test_the_demo_plays_from_a_built_wheel_outside_the_checkout(tmp_path):
    def run(*arguments, cwd=tmp_path):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "PYTHONUTF8": "1"}
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=cwd,
            env=environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path), cwd=PROJECT)
    (wheel,) = tmp_path.glob("*.whl")
    run("-m", "pip", "install", "--no-index", "--no-deps", "--target", "site", wheel.name)
    assert str(tmp_path) in run("-c", "import vaultfate; print(vaultfate.__file__)")
    said, played = run("-m", "vaultfate", "demo"), tmp_path / "vaultfate-demo"
    assert "A turn for the worse" in said and "Fate Check" not in said
    to_open = re.findall(r"(?m)^  \d\. (.*)", said)
    assert [name.partition("/")[0] for name in to_open] == ["Briefs", "Twists", "Fate"]
    assert all((played / f"{name}.md").exists() for name in to_open)
    assert "Fate Check" in run("-m", "vaultfate", "advance", cwd=played)
    assert "Made Rules/Front.md" in run(
        "-m", "vaultfate", "new", "rule", "--from", "front", cwd=played
    )


def test_the_demo_overwrites_nothing(sample):
    assert "not an empty folder" in sample.refused("demo", str(sample.root))


def test_the_sample_vault_is_sound_and_has_every_status_and_no_dead_link():
    sample = Vault(PROJECT / "sample-vault")
    status = sample.json("status")
    assert status["problems"] == []
    assert len({thread["status"] for thread in status["threads"]}) == 6
    assert all(status[kind] for kind in ("quests", "boards", "conflicts", "clocks", "rumours"))
    notes = {file.stem: file.read_text(encoding="utf-8") for file in sample.root.rglob("*.md")}
    assert set(re.findall(r"\[\[([^\]|\\]+)", "".join(notes.values()))) <= set(notes)
