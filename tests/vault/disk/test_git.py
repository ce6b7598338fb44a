import subprocess

import pytest

from tests.campaign import Vault
from tests.git import git
from tests.vault.disk.faulty_disk import break_at, steps_of
from tests.windows import needs_symlinks

pytestmark = pytest.mark.usefixtures("plain_git")


def committed(vault):
    return git(vault, "show", "--name-only", "--format=")


@pytest.fixture
def repo(tmp_path):
    """The vault is a subfolder of the repository."""
    vault = Vault.started(tmp_path / "repo" / "campaign")
    vault.add_thread("Flood", failures=2)
    vault.write("Lore.md", "Old.\n")
    git(vault, "init", "..")
    git(vault, "add", ".")
    git(vault, "commit", "-m", "Begin")
    return vault


def test_one_commit_holds_our_files_alone_and_tells_what_happened(repo):
    repo.write("Lore.md", "Staged.\n")
    git(repo, "add", "Lore.md")
    repo.write("Lore.md", "Staged, then changed.\n")
    repo.write("Idea.md", "Untracked.\n")
    assert "Committed to git" in repo.run("advance", "--roll", "Flood=4", "--commit")
    assert git(repo, "log", "--format=%s") == [
        *("Advance from 1491-Tarsakh-21 to 1491-Mirtul-01", "Begin")
    ]
    assert "1491-Mirtul-01: Flood: Fate Check (Bad): 4, rolled by the GM. Failure 3/3." in git(
        repo, "log", "-1", "--format=%b"
    )
    names = ("Chronicle", "Fate", "Threads/Flood", "Twists/Flood 1491-Mirtul-01")
    assert committed(repo) == [f"campaign/{name}.md" for name in names]
    assert git(repo, "status", "--short") == ["MM Lore.md", "?? Idea.md"]


def test_the_setting_commits_every_change_and_an_undo_too(repo):
    repo.set("Fate.md", git_commit="true")
    repo.run("advance", "--roll", "Flood=4")
    repo.run("twist", "Flood", "--fade")
    repo.run("undo")
    repo.run("undo")
    assert git(repo, "log", "-3", "--format=%s") == [
        'Undo "Advance from 1491-Tarsakh-21 to 1491-Mirtul-01"',
        'Undo "Settle Flood on 1491-Mirtul-01"',
        "Settle Flood on 1491-Mirtul-01",
    ]
    assert git(repo, "status", "--short") == []
    assert git(repo, "diff", "--name-only", "HEAD~4") == ["campaign/Fate.md"]


def test_the_first_commit_of_a_repository_can_be_ours(bare_vault):
    git(bare_vault, "init")
    bare_vault.run("init", "--commit")
    assert committed(bare_vault) == ["Fate.md"]


@pytest.mark.parametrize("name", ["--amend", "$(touch pwned)", "Café 🌊", "[Ff]lood", "!Flood"])
def test_a_name_is_only_a_name_to_git(repo, name):
    repo.run("advance", "0 days", "--commit")
    repo.edit("Threads/Flood.md", "afoot", "afoot, uncommitted")
    repo.add_thread(name)
    repo.run("advance", "0 days", "--commit")
    assert f"campaign/Threads/{name}.md" in committed(repo)
    assert git(repo, "status", "--short") == [" M Threads/Flood.md"]


def test_when_a_hook_refuses_the_advance_stands_and_nothing_is_left_staged(repo):
    repo.write("../.git/hooks/pre-commit", "#!/bin/sh\necho Not on a Tuesday\nexit 1\n")
    (repo.root / "../.git/hooks/pre-commit").chmod(0o755)
    said = repo.run("advance", "--roll", "Flood=4", "--commit")
    assert "The change stands, but was not committed: git commit refused: Not on a Tuesday" in said
    assert repo.thread("Flood")["state"] == "twisted"
    assert {line[:2] for line in git(repo, "status", "--short")} == {" M", "??"}


def test_without_git_or_a_repository_the_advance_stands(vault, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    assert "not a git repository" in vault.run("advance", "--commit")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "git is not installed" in vault.run("advance", "--commit")
    assert vault.json("status")["today"] == "1491-Mirtul-11"


def test_a_run_that_crashed_is_committed_when_it_is_finished(repo, tmp_path):
    steps = steps_of(repo.copy(tmp_path / "copy"), "advance")
    break_at(repo, ("advance", "--commit"), steps.index(("write", "Fate.md")))
    repo.run("advance")
    assert git(repo, "log", "-1", "--format=%s")[0].startswith("Advance from 1491-Tarsakh-21")
    assert git(repo, "status", "--short") == []


def test_the_markers_of_a_real_merge_conflict_are_reported_and_never_played(repo):
    git(repo, "checkout", "-b", "laptop")
    repo.run("advance", "--roll", "Flood=11", "--commit")
    git(repo, "checkout", "-")
    repo.run("advance", "--roll", "Flood=19", "--commit")
    with pytest.raises(subprocess.CalledProcessError):
        git(repo, "merge", "laptop")
    problems = repo.json("check", code=1)["problems"]
    assert {p["path"] for p in problems if "conflict markers" in p["message"]} >= {
        *("Threads/Flood.md", "Fate.md")
    }
    assert "git left conflict markers" in repo.refused("advance")


@pytest.fixture
def threads(repo):
    """Threads/ as a repository of its own, which the outer one doesn't track."""
    git(repo, "rm", "-r", "--cached", "Threads")
    git(repo, "commit", "-m", "Let the threads go")
    inner = Vault(repo.root / "Threads")
    git(inner, "init")
    git(inner, "add", ".")
    git(inner, "commit", "-m", "Begin")
    return inner


@pytest.fixture
def submodule(repo, threads):
    git(repo, "submodule", "add", str(threads.root), "Threads")
    git(repo, "submodule", "absorbgitdirs")
    git(repo, "commit", "-m", "Add the submodule")
    return threads


def head(vault):
    return git(vault, "rev-parse", "--short", "HEAD")[0]


def test_a_submodule_gets_a_commit_which_the_vaults_commit_records(repo, submodule):
    repo.add_thread("Siege")
    submodule.write("Map.txt", "Not ours.")
    said = repo.run("advance", "--commit")
    assert f"Committed to git as {head(repo)} and {head(submodule)} in Threads/." in said
    assert committed(submodule) == ["Flood.md", "Siege.md"]
    assert git(repo, "rev-parse", "HEAD:./Threads") == git(submodule, "rev-parse", "HEAD")
    assert git(submodule, "status", "--short") == ["?? Map.txt"]


def test_a_submodule_on_no_branch_is_pointed_out(repo, submodule):
    git(submodule, "checkout", "--detach")
    assert "in Threads/ (on no branch)." in repo.run("advance", "--commit")


def test_a_submodule_that_is_back_as_committed_holds_up_nothing(repo, submodule):
    repo.write("Fate.md", repo.read("Fate.md") + "Mine.\n")
    repo.run("advance")
    said = repo.run("undo", "--commit")
    assert f"Committed to git as {head(repo)}." in said


def test_a_repository_within_the_vault_is_never_made_a_submodule(repo, threads):
    repo.run("advance", "--commit")
    assert committed(threads) == ["Flood.md"]
    assert git(threads, "status", "--short") == []
    assert git(repo, "status", "--short") == ["?? Threads/"]


def test_when_only_the_submodule_could_be_committed_it_says_so(repo, submodule):
    repo.write("../.git/hooks/pre-commit", "#!/bin/sh\nexit 1\n")
    (repo.root / "../.git/hooks/pre-commit").chmod(0o755)
    said = repo.run("advance", "--commit")
    assert f"a hook failed; only {head(submodule)} in Threads/ was made." in said


def test_a_note_that_git_ignores_is_named(repo):
    repo.write(".gitignore", "Twists/\n")
    said = repo.run("advance", "--roll", "Flood=4", "--commit")
    assert "without Twists/Flood 1491-Mirtul-01.md, which git ignores." in said


@needs_symlinks
def test_a_note_in_a_linked_folder_is_named(repo, tmp_path):
    git(repo, "rm", "-r", "--cached", "Threads")
    (repo.root / "Threads").symlink_to((repo.root / "Threads").rename(tmp_path / "elsewhere"))
    assert "without Threads/Flood.md, which git ignores." in repo.run("advance", "--commit")
