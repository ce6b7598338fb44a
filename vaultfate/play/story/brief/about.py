"""Narrowing a brief to all that touches one person, faction or place."""

from functools import cache

from vaultfate.play.story.brief.contents import Brief


def narrowed(brief: Brief, subject: str) -> Brief:
    """Its history comes line by line, as the chronicle has it. `subject` is a path."""
    account, wiki, world = brief.account, brief.wiki, brief.account.world

    @cache
    def is_in(path: str) -> bool:
        piece = account.piece_of(path)
        return piece == subject or (piece in world.players() and subject in wiki.keys(piece))

    def names(words: str) -> bool:
        return any(named.path == subject for named in wiki.named(words, world.path))

    history = [
        line
        for entry in brief.since.unseen(account.entries_from(brief.since.day))
        for line in account.lines([entry])
        if is_in(line.path) or names(entry.text)
    ]
    history += [h for h in account.happened((), brief.since.rolled) if is_in(h.path)]
    ifs = {p: [i for i in lines if is_in(p) or names(i)] for p, lines in brief.ifs.items()}
    return brief._replace(
        happened=sorted(history, key=lambda line: line.day),
        coming=[each for each in brief.coming if is_in(each.path) or names(each.text)],
        ifs={path: lines for path, lines in ifs.items() if lines},
        rumours=[r for r in brief.rumours if is_in(r.path) or names(". ".join((r.text, *r.where)))],
        work=[quest for quest in brief.work if is_in(quest.path)],
        todos=[todo for todo in brief.todos if is_in(todo.ref.path)],
        problems=[problem for problem in brief.problems if is_in(problem.path)],
    )
