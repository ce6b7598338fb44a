"""The work that it doesn't do."""


def test_it_opens_nothing_while_the_vault_is_still(vault, watch):
    watcher = watch(vault)
    assert watcher.runs_for(30) == []


def test_its_own_writes_do_not_wake_it(vault, watch):
    watcher = watch(vault)
    vault.set("Threads/Flood.md", failures=3)
    watcher.runs_for(3)
    written = vault.snapshot()
    assert "Twists/Flood 1491-Tarsakh-21.md" in written
    assert [path for path in watcher.runs_for(10) if path.endswith(".md")] == []
    assert watcher.runs_for(10) == []
    assert vault.snapshot() == written


def test_reading_notes_and_obsidians_own_files_do_not_wake_it(vault, watch):
    (vault.root / ".trash").mkdir()
    watcher = watch(vault)
    vault.snapshot()
    vault.write(".obsidian/workspace.json", "{}")
    vault.write(".trash/Old/Flood.md", "---\nfate: thread\n---\n")
    assert watcher.runs_for(10) == []


def test_a_standing_mistake_does_not_keep_it_busy(vault, watch):
    vault.set("Fate.md", today="soon")
    watcher = watch(vault)
    watcher.runs_for(10)
    assert "**Problem**" in vault.read("Fate.md")
    assert watcher.runs_for(30) == []


def test_one_save_reads_no_other_note(vault, watch):
    for name in ("Ilse", "Pell", "Wenna"):
        vault.write(f"People/{name}.md", "A local.")
    watcher = watch(vault)
    vault.write("People/Ilse.md", "A smuggler.")
    assert set(watcher.runs_for(10)) == {"People/Ilse.md"}
    vault.set("Threads/Flood.md", status="Dire")
    opened = {path for path in watcher.runs_for(10) if not path.startswith(".")}
    assert opened == {"Threads/Flood.md", "Fate.md"}
    assert "| [[Flood]] | Dire |" in vault.read("Fate.md")
