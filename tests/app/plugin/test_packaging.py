import json
import re
import tomllib

from tools.plugin import CLONE


def read(name):
    return json.loads((CLONE / name).read_bytes())


def test_the_plugin_has_the_engines_version():
    version = tomllib.loads((CLONE / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert re.fullmatch(r"\d+\.\d+\.\d+", version), "Obsidian takes no other form"
    assert read("manifest.json")["version"] == version
    assert [*read("versions.json").values()][-1] == read("manifest.json")["minAppVersion"]


def test_the_lock_file_names_no_registry():
    packages = read("package-lock.json")["packages"]
    assert "node_modules/pyodide" in packages
    assert [name for name, package in packages.items() if "resolved" in package] == []
