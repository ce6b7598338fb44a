"""A note stays the same file, and nothing is made outside the vault."""

import errno
import os
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.vault.disk.faulty_disk import Disk, crash
from tests.windows import needs_symlinks
from vaultfate.vault.disk import files
from vaultfate.vault.journal.merging import is_torn

TEXT = st.text("ab \n", max_size=30).map(str.encode)


@given(TEXT, TEXT, st.integers(1, 4), st.booleans())
def test_an_overwrite_cut_short_anywhere_is_known_as_torn(tmp_path_factory, old, new, at, short):
    file = tmp_path_factory.mktemp("torn") / "Note.md"
    file.write_bytes(old)
    with Disk(file.parent, at, crash, short).in_use():
        files.overwrite(file, old, new)
    assert is_torn(file.read_bytes(), old, new)
    assert not is_torn(file.read_bytes() + b"typed", old, new)
    files.overwrite(file, file.read_bytes(), new)
    assert file.read_bytes() == new


@pytest.mark.parametrize("supported", [True, False])
def test_macos_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch, supported):
    calls = []

    def control(descriptor, order):
        calls.append(order)
        if not supported:
            raise OSError(errno.ENOTSUP, "a network drive")

    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC="full"))
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("plain"))
    (tmp_path / "Note.md").write_bytes(b"old")
    files.overwrite(tmp_path / "Note.md", b"old", b"new")
    assert calls == (["full"] if supported else ["full", "plain"])


def test_a_note_keeps_its_inode_its_mode_and_its_hard_links(vault, tmp_path):
    file = vault.root / vault.add_thread("Flood")
    file.chmod(0o640)
    os.link(file, tmp_path / "link.md")
    inode, mode = file.stat().st_ino, file.stat().st_mode
    for command in ("advance", "advance", "undo"):
        vault.run(command)
        assert (file.stat().st_ino, file.stat().st_mode) == (inode, mode)
        assert b"Fate Check" in (tmp_path / "link.md").read_bytes()


@needs_symlinks
def test_a_symlink_stays_one(vault, tmp_path):
    link = vault.root / vault.add_thread("Flood")
    link.symlink_to(link.rename(tmp_path / "Real.md"))
    vault.run("advance")
    assert link.is_symlink()
    assert b"Fate Check" in (tmp_path / "Real.md").read_bytes()


@needs_symlinks
def test_a_note_that_is_linked_twice_is_played_once(vault):
    flood = vault.add_thread("Flood")
    (vault.root / "Threads/Again.md").symlink_to("Flood.md")
    assert "Threads/Again.md:1  this is the same file as Threads/Flood.md" in vault.run("advance")
    assert len(vault.log(flood)) == 2


def test_a_read_only_note_stops_the_run_before_anything_is_written(vault):
    vault.add_thread("Flood")
    (vault.root / vault.add_thread("Siege")).chmod(0o444)
    said = vault.refused("advance")
    assert "Threads/Siege.md:1  this can't be written or read: it is read-only" in said
    assert "No note was changed" in said


@pytest.mark.parametrize(("refusals", "code"), [(2, 0), (99, 1)])
def test_a_sharing_error_is_waited_out_if_it_passes(vault, monkeypatch, refusals, code):
    flood, real_open, refused = vault.add_thread("Flood"), os.open, []

    def held_by_a_sync_client(file, flags, *others):
        if str(file).endswith("Flood.md") and flags & os.O_RDWR and len(refused) < refusals:
            refused.append(file)
            raise PermissionError(13, "it is being used by another process", str(file))
        return real_open(file, flags, *others)

    monkeypatch.setattr(os, "open", held_by_a_sync_client)
    said = vault.run("advance", code=code)
    assert ("Threads/Flood.md:1  this can't be written" in said) == bool(code)
    assert len(vault.log(flood)) == (0 if code else 2)


@pytest.mark.parametrize("name", ["../../Out", "..\\..\\Out", "/tmp/Out", "C:\\Out", "..", "NUL"])
def test_no_name_leads_out_of_the_threads_folder(vault, tmp_path, name):
    before = set(tmp_path.rglob("*.md")) | {vault.root / "Chronicle.md"}
    vault.run("new", "thread", name, code=None)
    made = set(tmp_path.rglob("*.md")) - before
    assert {file.parent for file in made} <= {vault.root / "Threads"}
    assert not any(set(file.name) & set("\\:") or file.stem == "NUL" for file in made)


@pytest.mark.parametrize("folder", ["../Out", "Twists/../../Out", "..\\Out", "C:\\Out", ".hidden"])
def test_no_setting_leads_out_of_the_vault(vault, tmp_path, folder):
    vault.set("Fate.md", twists_folder=f"'{folder}'")
    vault.add_thread("Flood", failures=3)
    assert "Fate.md:2  twists_folder" in vault.refused("advance")
    assert [file.name for file in tmp_path.iterdir()] == ["vault"]


@needs_symlinks
@pytest.mark.parametrize("link", ["Twists", ".vaultfate/undo"])
def test_no_linked_folder_leads_out_of_the_vault(vault, tmp_path, link):
    (vault.root / "Twists").mkdir(exist_ok=True)
    (vault.root / link).symlink_to((vault.root / link).rename(tmp_path / "outside"))
    before = sorted((tmp_path / "outside").iterdir())
    vault.add_thread("Flood", failures=3)
    assert "outside the vault" in vault.refused("advance")
    assert sorted((tmp_path / "outside").iterdir()) == before


def test_a_new_note_never_replaces_one_of_the_gms_whatever_its_letter_case(vault):
    vault.write("Twists/flood 1491-tarsakh-21.md", "Mine.")
    vault.add_thread("Flood", failures=3)
    vault.run("advance", "0 days")
    assert vault.read("Twists/flood 1491-tarsakh-21.md") == "Mine."
    assert vault.properties("Twists/Flood 1491-Tarsakh-21 2.md")["twist"] == "negative"


def test_the_state_folder_can_be_deleted_at_the_cost_of_undo_alone(sample, tmp_path):
    sample.run("advance")
    cleaned = sample.copy(tmp_path / "cleaned")
    (cleaned.root / ".vaultfate").rename(tmp_path / "gone")
    assert "nothing to undo" in cleaned.refused("undo")
    assert cleaned.json("advance") == sample.json("advance")
    assert cleaned.snapshot() == sample.snapshot()
