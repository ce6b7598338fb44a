"""Commands that change the world: advance, act, twist, close, take, news, undo and watch."""

from contextlib import suppress
from typing import Any

import click

from vaultfate.app.terminal.group import (
    commit_option,
    completing,
    dry_run_option,
    examples,
    json_option,
    location,
    overview,
    run,
    skip_broken_option,
)


@click.command(
    epilog=examples(
        "advance",
        'advance 3 weeks --for "Sailing north"',
        'advance --to "20 Kythorn" --dry-run',
        "advance --pick Siege --roll Flood=14",
    )
)
@click.argument("span", nargs=-1, metavar="[SPAN]")
@click.option("--to", metavar="DATE", help='Go to this date, or to "calendarium".')
@click.option(
    "--pick",
    "picks",
    metavar="NAME",
    multiple=True,
    shell_complete=completing("thread"),
    help="Check this thread on the first check day. Repeatable.",
)
@click.option(
    "--roll",
    "rolls",
    metavar="NAME=TOTAL",
    multiple=True,
    shell_complete=completing("thread"),
    help="Pick it, and use your own total of 2 to 20. Repeatable.",
)
@click.option("--ask", is_flag=True, help="Ask for picks and totals on each check day.")
@click.option("--no-pause", is_flag=True, help="Run on past twists and interrupts.")
@click.option(
    "--for", "spent_on", metavar="TEXT", default="", help="What the party did, for the chronicle."
)
@click.option(
    "--with",
    "along",
    metavar="RULE",
    multiple=True,
    shell_complete=completing("rule", "clock"),
    help="Play this dormant or paused rule for this span only. Repeatable.",
)
@click.option(
    "--corrected", is_flag=True, help="Take an edited today as a corrected date, and roll nothing."
)
@skip_broken_option
@dry_run_option
@commit_option
@json_option
def advance(span: tuple[str, ...], rolls: tuple[str, ...], **options: Any) -> None:
    """Move time, and roll for everything that happens.

    With no SPAN, it resumes a paused jump, catches up to an edited today, or else goes to the
    next check day.
    """
    from vaultfate.app.commands import advance as command
    from vaultfate.app.terminal import prompts

    if any(typed is not None and not typed.strip() for typed in (*span, options["to"])):
        raise click.UsageError("The SPAN or date is blank.")
    if sum(map(bool, (span, options["to"], options["corrected"]))) > 1:
        raise click.UsageError("Give just one of a SPAN, --to and --corrected.")
    if options["corrected"] and (
        rolls or options["picks"] or options["ask"] or options["spent_on"] or options["along"]
    ):
        raise click.UsageError(
            "--corrected passes no time, so takes no picks, rolls, --for or --with."
        )
    asked = command.Advance(
        " ".join(span),
        options["to"] or "",
        options["picks"],
        prompts.read_rolls(rolls),
        not options["no_pause"],
        options["spent_on"],
        options["skip_broken"],
        options["along"],
    )
    moving = command.advance(asked, prompts.check_day_asker() if options["ask"] else None)
    run(
        command.correction() if options["corrected"] else moving,
        commit=options["commit"],
        dry_run=options["dry_run"],
        as_json=options["as_json"],
    )


@click.command(
    epilog=examples(
        'act Hanging "success; deadline +2 weeks" --why "Bribed the gaoler"',
        'act Pans "toward The Eel Wives 2"',
        'act Choir "progress -2; after 2 weeks, [[The Drowned Bell]] worse"',
    )
)
@click.argument("name", shell_complete=completing("thread", "quest", "conflict", "clock", "jobs"))
@click.argument("effects")
@click.option("--why", metavar="TEXT", default="", help="What the party did, for the logs.")
@dry_run_option
@commit_option
@json_option
def act(name: str, effects: str, why: str, **options: bool) -> None:
    """Say what the party did to a thread, quest, conflict or clock.

    EFFECTS are the words of a rule's Do column, with ; between them. No time passes.
    """
    from vaultfate.app.commands import act as command

    run(command.act(name, effects, why), **options)


@click.command(
    epilog=examples(
        "twist",
        'twist Flood --status Dire --deadline "4 weeks" --title "The Drowned Ward"',
        "twist Flood --fade",
    )
)
@click.argument("name", required=False, shell_complete=completing("thread", "stub"))
@click.option("--status", default="", help="The thread's new status.")
@click.option("--deadline", default="", help="A date, a window, a span, or none.")
@click.option("--title", default="", help="Its new title. The file keeps its name.")
@click.option("--description", default="", help="What happened. An old description is kept.")
@click.option("--fade", is_flag=True, help="Let the thread fade away.")
@click.option("--handled", is_flag=True, help="The party dealt with it.")
@click.option("--reopen", is_flag=True, help="Take back how its last twist was settled.")
@commit_option
def twist(
    name: str | None, fade: bool, handled: bool, reopen: bool, commit: bool, **rewrite: str
) -> None:
    """Settle a twist, from its stub and these flags.

    With no NAME, it lists the stubs that wait.
    """
    from vaultfate.app.commands import reopen as reopening
    from vaultfate.app.commands import twist as command
    from vaultfate.app.terminal import reports

    if fade + handled + reopen + any(rewrite.values()) > 1:
        raise click.UsageError("Choose one: rewrite it, --fade, --handled or --reopen.")
    if name is not None and reopen:
        run(reopening.reopen(name), commit=commit)
    elif name is not None:
        asked = command.Twist(name, "fade" if fade else "handled" if handled else None, **rewrite)
        run(command.twist(asked), commit=commit)
    elif fade or handled or reopen or any(rewrite.values()):
        raise click.UsageError("Name the thread. `vaultfate twist` lists those that wait.")
    else:
        reports.waiting(overview(), "twist", "No twist is waiting.")


@click.command(epilog=examples('close Flood --reason "The party mended the dam."'))
@click.argument("name", shell_complete=completing("thread", "quest", "conflict", "clock", "jobs"))
@click.option("--reason", metavar="TEXT", default="", help="Why, for its log.")
@commit_option
def close(name: str, reason: str, commit: bool) -> None:
    """End a thread, quest, conflict, clock or job board.

    For a quest that is already gone, it records the reason.
    """
    from vaultfate.app.commands import close as command

    run(command.close(name, reason), commit=commit)


@click.command(epilog=examples("take Rats"))
@click.argument("name", shell_complete=completing("quest"))
@commit_option
def take(name: str, commit: bool) -> None:
    """Mark a quest as taken by the party, so that it stops rolling."""
    from vaultfate.app.commands import take as command

    run(command.take(name), commit=commit)


@click.command(epilog=examples("news", "news --tell Flood"))
@click.option(
    "--tell",
    metavar="NAME",
    shell_complete=completing("thread", "twist", "stub", "quest", "conflict"),
    help="Release this note's rumour to News.md.",
)
@commit_option
def news(tell: str | None, commit: bool) -> None:
    """List the rumours that are due, or tell one to the players."""
    from vaultfate.app.commands import news as command
    from vaultfate.app.terminal import reports

    if tell is None:
        reports.waiting(overview(), "news", "No rumour is due.")
    else:
        run(command.tell(tell), commit=commit)


@click.command(epilog=examples("undo --dry-run", "undo"))
@dry_run_option
@commit_option
def undo(dry_run: bool, commit: bool) -> None:
    """Take back the last change; again, the one before.

    Whatever you have typed since stays, and is listed.
    """
    from vaultfate.app.commands import undo as command

    run(command.undo(), commit=commit, dry_run=dry_run)


@click.command(epilog=examples("watch", "--vault ~/Campaign watch --auto"))
@click.option("--auto", is_flag=True, help="Also follow an edited today, up to ten weeks.")
@click.option("--poll", is_flag=True, help="Look for changes every second, for network drives.")
def watch(auto: bool, poll: bool) -> None:
    """Run the game from the boxes in Fate.md, until Ctrl-C."""
    from vaultfate.app.terminal import reports, terminal
    from vaultfate.app.watcher import watcher

    reporter = watcher.Reporter(terminal.say, reports.outcome, reports.refusal)
    with suppress(KeyboardInterrupt):
        watcher.watch(location(), reporter, auto=auto, poll=poll)
    terminal.say("Stopped watching.")
