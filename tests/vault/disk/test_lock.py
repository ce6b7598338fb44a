import os

from vaultfate.vault.disk.lock import locked


def test_a_second_process_is_told_who_holds_the_lock_and_readers_go_ahead(vault):
    vault.add_thread("Flood")
    before = vault.snapshot()
    with locked(vault.root, "import"), vault.start("advance") as second:
        assert vault.thread("Flood")["state"] == "open"
        said = second.stdout.read()
    assert second.returncode == 1
    assert f"locked by `vaultfate import` (process {os.getpid()})" in said
    assert vault.snapshot() == before


def race(vault, *command):
    processes = [vault.start(*command) for _ in range(2)]
    said = [process.communicate()[0] for process in processes]
    assert [process.returncode for process in processes] == [0, 0], said
    return said


def test_two_that_race_to_one_date_play_it_once(sample, tmp_path):
    command = ("advance", "--to", "1491-Mirtul-21", "--no-pause")
    alone = sample.copy(tmp_path / "alone")
    alone.run(*command)
    assert sum("It is already 1491-Mirtul-21" in said for said in race(sample, *command)) == 1
    assert sample.snapshot() == alone.snapshot()


def test_two_that_race_to_advance_a_week_take_turns(sample, tmp_path):
    alone = sample.copy(tmp_path / "alone")
    alone.run("advance", "2 weeks", "--no-pause")
    race(sample, "advance", "1 week")
    assert sample.snapshot(dashboard=False) == alone.snapshot(dashboard=False)
