"""The installed command, in a pipe and on a real terminal."""

import json
import os
import subprocess
import sys

import pytest

import vaultfate
from tests.campaign import COMMAND
from tests.windows import only_on_windows

ON_A_CLASSIC_CONSOLE = """
import ctypes, ctypes.wintypes, msvcrt, os, subprocess, sys
screen, mode = os.open("CONOUT$", os.O_RDWR), ctypes.wintypes.DWORD()
handle = ctypes.wintypes.HANDLE(msvcrt.get_osfhandle(screen))
assert ctypes.windll.kernel32.SetConsoleMode(handle, 3)
subprocess.run(sys.argv[1:], stdout=screen, check=True)
assert ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode))
print(mode.value)
"""


def piped(vault, *arguments, cwd="", **environment):
    command, folder = [COMMAND, *arguments], vault.root / cwd
    return subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True)


def on_terminal(vault, *arguments, **environment):
    pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals")
    ours, theirs = pty.openpty()
    process = vault.start(
        *arguments, stdout=theirs, env=os.environ | {"TERM": "xterm"} | environment
    )
    assert process.wait() == 0
    return os.read(ours, 65536).decode()


def test_a_terminal_gets_colour_and_links_that_open_obsidian(vault):
    vault.add_thread("Flood & Fire", status="Dire", failures=2)
    output = on_terminal(vault, "status")
    assert "\x1b[31m●●○" in output
    assert "obsidian://open?vault=vault&file=Threads%2FFlood%20%26%20Fire.md" in output
    assert "\x1b" not in on_terminal(vault, "status", NO_COLOR="1")


@only_on_windows
def test_a_classic_console_has_its_escape_codes_turned_on(vault):
    command = [sys.executable, "-c", ON_A_CLASSIC_CONSOLE, COMMAND, "status"]
    options = {"env": os.environ | {"TERM": ""}, "creationflags": subprocess.CREATE_NO_WINDOW}
    assert int(subprocess.check_output(command, cwd=vault.root, **options)) == 7


def test_a_pipe_is_plain_and_a_gms_text_is_never_markup(vault):
    vault.add_thread("Flood", title='"[/] [[red]] \\e[2J*x*"', deadline="9 weeks", failures=1)
    output = piped(vault, "status", PYTHONIOENCODING="utf-8").stdout.decode()
    assert "\x1b" not in output
    assert "[/] [[red]] [2J*x*  Bad     ○○○        ●○○       1491-Flamerule-20  9 weeks" in output


def test_a_pipe_that_cannot_encode_our_symbols_still_gets_pips(vault):
    vault.add_thread("Flood 🌊", failures=1)
    done = piped(vault, "status", PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"*.." in done.stdout


def test_an_advance_shows_the_dice_and_the_command_for_what_waits(vault):
    vault.add_thread("The Flood", deadline="12 days")
    output = piped(vault, "advance", "2 weeks").stdout.decode()
    assert "(lower of " in output
    assert 'vaultfate twist "The Flood"' in output
    assert "paused on the way to 1491-Mirtul-11" in output


def test_the_vault_is_found_upward_or_from_the_environment(vault):
    vault.add_thread("Flood")
    below = piped(vault, "status", "--json", cwd="Threads")
    outside = piped(vault, "status", "--json", cwd="..", VAULTFATE_VAULT=str(vault.root))
    assert json.loads(below.stdout) == json.loads(outside.stdout) == vaultfate.status(vault.root)
    assert b"no vault in or above" in piped(vault, "status", cwd="..").stderr


def test_a_refusal_under_json_leaves_only_json_on_standard_output(vault):
    vault.add_thread("Flood", status="Dier")
    done = piped(vault, "advance", "--json")
    assert done.returncode == 1
    assert json.loads(done.stdout)["problems"][0]["line"] == 2


@pytest.mark.parametrize(
    "arguments",
    [
        ["advance", "--roll", "Flood=21"],
        ["advance", "--roll", "Flood"],
        ["advance", "1 week", "--to", "Midsummer"],
        ["twist", "Flood", "--fade", "--handled"],
        ["advance", "--corrected", "--roll", "Flood=4"],
        ["twist", "--fade"],
        ["new", "thread"],
    ],
)
def test_wrong_usage_exits_2(vault, arguments):
    assert "Error: " in vault.run(*arguments, code=2)


def test_a_folder_with_no_world_is_refused_and_gains_nothing(bare_vault):
    assert "vaultfate init" in bare_vault.refused("advance")
    assert [file.name for file in bare_vault.root.iterdir()] == [".obsidian"]
