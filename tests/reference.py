"""Makes docs/commands.md from --help."""

import click

from tests.campaign import PROJECT
from vaultfate.app.terminal import main

PAGE = PROJECT / "docs" / "commands.md"


def sections(command, name, parent=None):
    context = command.context_class(
        command, info_name=name, parent=parent, terminal_width=96, **command.context_settings
    )
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from sections(command.get_command(context, child), child, context)


def reference():
    opening = "# Commands\n\nThis page is made from `--help`, by `python3 dev.py reference`.\n"
    return "\n".join([opening, *sections(main, "vaultfate")])


if __name__ == "__main__":
    PAGE.write_bytes(reference().encode())
