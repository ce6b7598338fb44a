"""Data flows one way, so imports do too."""

import ast

import pytest

from tests.campaign import PROJECT

LEVELS = ["ground", "vault", "core", "play", "app"]
OUTSIDE_WORLD = {"os", "pathlib", "shutil", "glob", "subprocess", "time", "click", "filelock"}


def imported_by(package):
    for file in (PROJECT / "vaultfate" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{file} has a relative import"
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_package_is_one_of_the_levels():
    packages = {file.parent.name for file in (PROJECT / "vaultfate").glob("*/__init__.py")}
    assert packages == set(LEVELS)


@pytest.mark.parametrize("package", ["ground", "core", "play"])
def test_the_engine_never_touches_the_outside_world(package):
    assert not {name.split(".")[0] for name in imported_by(package)} & OUTSIDE_WORLD
