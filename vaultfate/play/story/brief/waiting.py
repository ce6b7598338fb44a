"""What the GM has to see to before the game."""

import re

from vaultfate.core.log.quoting import quote, what_happened
from vaultfate.core.stubs import Stub
from vaultfate.core.views import Todo
from vaultfate.ground.markdown.escaping import literal
from vaultfate.ground.markdown.outline import section
from vaultfate.ground.markdown.prose import new_description
from vaultfate.ground.problems import Problem
from vaultfate.play.story.brief.contents import Brief

MAX_WAITING = 30
_LABEL = re.compile(r"^[-*+] (?:\*\*[^*]+\*\* )?")


def waiting(brief: Brief) -> list[str]:
    """Markdown. Whatever stops the clock comes first."""
    lines = [_problem(problem, brief) for problem in brief.problems if problem.blocking]
    # Rumours are for the table.
    lines += [_todo(todo, brief) for todo in brief.todos if todo.command != "news"]
    lines += [_problem(problem, brief) for problem in brief.problems if not problem.blocking]
    more = len(lines) - MAX_WAITING
    return lines[:MAX_WAITING] + [f"And {more} more: see *vaultfate status*."] * (more > 0)


def _todo(todo: Todo, brief: Brief) -> str:
    account, path = brief.account, todo.ref.path
    if todo.command == "twist" and (stub := account.world.find(Stub, path)):
        return f"{account.link(path)} · {_left_to_do(stub, brief)}"
    subject = todo.ref.title if path == account.world.path else account.names.link(*todo.ref)
    return f"{subject} {literal(todo.text)}"


def _left_to_do(stub: Stub, brief: Brief) -> str:
    note, names = brief.account.draft.note(stub.path), brief.account.names
    written = new_description(note) if stub.twist else what_happened(note)
    if words := quote(written, stub.path, names):
        return f"Written, but not yet settled: “{words}”"
    questions = (block.text for block in section(note, "Imagine") if block.kind == "item")
    return quote(_LABEL.sub("", next(questions, "")), stub.path, names) or "What happened?"


def _problem(problem: Problem, brief: Brief) -> str:
    where = f"{brief.account.names.mention(problem.path)}, line {problem.line}"
    return (
        f"{'**Problem** in' if problem.blocking else 'Look at'} {where}: {literal(problem.message)}"
    )
