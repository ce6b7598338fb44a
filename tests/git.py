"""Real git, for a test that uses the `plain_git` fixture."""

import subprocess


def git(vault, *arguments):
    command = ["git", "-c", "core.quotepath=off", *arguments]
    done = subprocess.run(command, cwd=vault.root, capture_output=True, check=True)
    return done.stdout.decode().splitlines()
