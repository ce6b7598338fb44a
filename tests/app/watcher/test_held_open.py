def test_a_note_that_was_held_open_plays_once_it_is_let_go(vault, watch):
    watcher = watch(vault)
    watcher.suffers("Rats.md is held open")
    vault.write("Rats.md", "---\nfate: quest\ntier: 1\n---\n")
    watcher.runs_for(8)
    assert "can't be opened" in vault.read("Fate.md")
    watcher.recovers_from("Rats.md is held open")
    watcher.runs_for(12)
    assert "can't be opened" not in vault.read("Fate.md")
    assert vault.properties("Rats.md")["last_check"] == "1491-Tarsakh-21"
