"""Suggested commands, pasted into real shells: cmd on Windows, sh elsewhere, and PowerShell."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from vaultfate.app.terminal.quoting import command_line

WORDS = [
    *("Flood", "The Flood", "Pell's Debt", "Run!", "Ca$h", "a `b`", "R&D | <x> ^ (y)", "50% off"),
    *("%PATH%", "%OS% & %OS%", 'The "Eel & Co" Inn', "“Tide” isn’t", "C:\\My Vault\\", 'a\\"b'),
]
POWERSHELL = shutil.which("pwsh")


@pytest.fixture
def echo(tmp_path):
    file = tmp_path / "echo.py"
    file.write_bytes(b"import json, sys; print(json.dumps(sys.argv[1:]))")
    return f'"{sys.executable}" "{file}"'


def test_the_systems_shell_passes_every_word_as_it_is(echo):
    line = command_line(WORDS).removeprefix("cmd: ").partition("    PowerShell: ")[0]
    printed = subprocess.check_output(line.replace("vaultfate", echo, 1), shell=True)
    assert json.loads(printed) == WORDS


@pytest.mark.skipif(not POWERSHELL, reason="PowerShell 7 is not installed")
def test_powershell_passes_every_word_as_it_is(echo, tmp_path):
    line = command_line(WORDS, windows=True).partition("    PowerShell: ")[2]
    script = tmp_path / "pasted.ps1"
    script.write_bytes(line.replace("vaultfate", f"& {echo}", 1).encode())
    printed = subprocess.check_output([POWERSHELL, "-NoProfile", "-File", script])
    # The second backslash is for PowerShell 5, which needs it. A path means the same with it.
    assert json.loads(printed) == [word + "\\" * word.endswith("\\") for word in WORDS]


def test_windows_gets_two_forms_only_where_no_one_form_suits_both_shells():
    assert command_line(["--vault", "C:\\My Vault", "twist", "Run!"], windows=True) == (
        'vaultfate --vault "C:\\My Vault" twist "Run!"'
    )
    assert command_line(["twist", "Ca$h"], windows=True) == (
        """cmd: vaultfate twist "Ca$h"    PowerShell: vaultfate twist 'Ca$h'"""
    )


def test_the_suggested_command_works_when_pasted(vault, tmp_path):
    vault.add_thread("Pell's Debt & Ruin!", failures=3)
    (line,) = re.findall(r"vaultfate --vault .* twist .*", vault.run("advance", "0 days"))
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = os.environ | {"PATH": path}
    subprocess.run(f"{line} --fade", shell=True, cwd=tmp_path, env=environment, check=True)
    assert vault.thread("Pell's Debt & Ruin!")["state"] == "faded"
