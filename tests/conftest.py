import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from tests.campaign import Vault

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("VAULTFATE_VAULT", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def bare_vault(tmp_path):
    """An Obsidian vault with no world in it."""
    return Vault.bare(tmp_path / "vault")


@pytest.fixture
def vault(tmp_path):
    """A Harptos world at 1491-Tarsakh-21, with a level 4 party and nothing in play."""
    return Vault.started(tmp_path / "vault")


@pytest.fixture
def sample(tmp_path):
    """A copy of the sample vault, which has every mechanic in play."""
    return Vault.sample(tmp_path / "sample")


@pytest.fixture
def plain_git(monkeypatch):
    """Git with none of this computer's settings."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for who in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{who}_NAME", "GM")
        monkeypatch.setenv(f"GIT_{who}_EMAIL", "gm@example.invalid")
