"""Windows' own refusals: files that are held open, long paths, and the names of devices."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.campaign import Vault
from tests.vault.disk.faulty_disk import break_at, steps_of
from tests.windows import held_open, only_on_windows
from vaultfate.ground.paths import file_name
from vaultfate.vault.disk import files
from vaultfate.vault.disk.root import usual, verbatim

LISTING_PATHS = """
import json, os, sys
from vaultfate.app.terminal import main
paths = []
def listen(event, values):
    if event == "open" or event.startswith("os."):
        paths.extend(str(v) for v in values if isinstance(v, (str, os.PathLike)))
sys.addaudithook(listen)
main(standalone_mode=False)
json.dump(paths, sys.stderr)
"""


@pytest.fixture
def no_waiting(monkeypatch):
    monkeypatch.setattr(files, "_RETRY_DELAYS", (0,))


@only_on_windows
@pytest.mark.parametrize("share", [0, 1])
@pytest.mark.parametrize("path", ["Threads/Flood.md", "Fate.md"])
def test_a_note_held_open_stops_the_run_before_any_write(vault, no_waiting, path, share):
    flood = vault.add_thread("Flood")
    before = vault.snapshot()
    with held_open(vault.root / path, share):
        said = vault.run("advance", code=1)
    assert f"{path}:1" in said
    assert "another program has it open" in said
    assert vault.snapshot() == before
    vault.run("advance")
    assert len(vault.log(flood)) == 2


@only_on_windows
@pytest.mark.parametrize("share", [0, 1])
def test_a_note_held_for_a_moment_is_waited_for(vault, monkeypatch, share):
    flood = vault.add_thread("Flood")
    with ExitStack() as sync_client:
        sync_client.enter_context(held_open(vault.root / flood, share))
        monkeypatch.setattr(time, "sleep", lambda _: sync_client.close())
        vault.run("advance")
    assert len(vault.log(flood)) == 2


@only_on_windows
@pytest.mark.parametrize("path", ["Threads/Siege.md", "Fate.md", ".vaultfate/journal.json"])
def test_a_file_seized_in_mid_run_is_finished_later(vault, tmp_path, no_waiting, path):
    vault.add_thread("Flood")
    vault.add_thread("Siege")
    undisturbed = vault.copy(tmp_path / "copy" / "vault")
    at = steps_of(undisturbed, "advance").index(("write", "Threads/Flood.md"))
    with ExitStack() as scanner:
        said = break_at(
            vault, ("advance",), at, lambda: scanner.enter_context(held_open(vault.root / path))
        )
    assert "another program has it open" in said
    assert "Finished an interrupted run" in vault.run("advance")
    assert vault.snapshot() == undisturbed.snapshot()


def test_a_path_past_260_characters_is_written_read_and_undone(tmp_path):
    vault = Vault.started(tmp_path / ("v" * max(200 - len(str(tmp_path)), 1)))
    name = "The flood " + "and then more rain " * 5 + "at last"
    as_obsidian_sees_it = Vault(verbatim(vault.root))
    as_obsidian_sees_it.add_thread(name, failures=3)
    before = as_obsidian_sees_it.snapshot(dashboard=False)
    vault.run("advance", "0 days")
    (stub,) = as_obsidian_sees_it.notes_in("Twists")
    assert len(str(vault.root / stub)) > 260
    vault.run("twist", name, "--fade")
    assert vault.thread(name)["state"] == "faded"
    vault.run("undo")
    vault.run("undo")
    assert as_obsidian_sees_it.snapshot(dashboard=False) == before


@only_on_windows
def test_every_file_in_the_vault_is_reached_by_a_path_with_no_limit(sample):
    """Wine doesn't enforce the limit, so the test above can't tell."""
    done = subprocess.run(
        [sys.executable, "-c", LISTING_PATHS, "--vault", sample.root, "advance", "1 month"],
        capture_output=True,
        check=True,
    )
    paths = [path for path in json.loads(done.stderr) if f"{sample.root}\\" in path]
    assert any("Twists" in path for path in paths)
    assert [path for path in paths if not path.startswith("\\\\?\\") or "/" in path] == []


@only_on_windows
@pytest.mark.parametrize(
    ("plain", "literal"),
    [(r"C:\My Vault", r"\\?\C:\My Vault"), (r"\\nas\rpg\Vault", r"\\?\UNC\nas\rpg\Vault")],
)
def test_a_drive_and_a_share_each_have_their_verbatim_form(plain, literal):
    assert str(verbatim(Path(plain))) == str(verbatim(Path(literal))) == literal
    assert usual(Path(literal)) == plain


def test_a_message_names_the_vault_as_the_gm_knows_it(bare_vault):
    assert bare_vault.refused("advance").startswith(f"{bare_vault.root} has no world")


@pytest.mark.parametrize("name", ["CON .x", "nul .5", "CONIN$", "conout$.a", "COM¹", "AUX", "lpt1"])
def test_no_file_is_called_after_a_device(name):
    """Never tried on a disk: Wine leads some of these to the machine's real ports."""
    assert file_name(name).replace("_", "", 1) == name != file_name(name)


def test_a_thread_and_a_world_may_be_called_after_a_device(bare_vault):
    bare_vault.run("--world", "CON .x", "init")
    bare_vault.run("new", "thread", "nul .5")
    assert bare_vault.notes_in("CON_ .x/Threads") == ["CON_ .x/Threads/nul_ .5.md"]
    assert bare_vault.json("status")["threads"][0]["title"] == "nul .5"


@pytest.mark.parametrize("name", ["CON .x", "nul"])
def test_a_note_that_came_with_a_devices_name_is_played(vault, name):
    synced = Vault(verbatim(vault.root))
    thread = synced.add_thread(name)
    vault.run("advance")
    assert "Fate Check" in synced.read(thread)


@only_on_windows
def test_a_junction_back_into_the_vault_is_not_followed(vault):
    import _winapi

    vault.add_thread("Flood")
    try:
        _winapi.CreateJunction(str(vault.root), str(vault.root / "Threads/Again"))
    except OSError:
        pytest.skip("Wine makes no junctions")
    assert vault.json("status")["problems"] == []
