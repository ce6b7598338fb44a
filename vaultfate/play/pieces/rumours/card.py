"""Reminding the GM of rumours."""

from vaultfate.core.views import Ref, Todo, identity
from vaultfate.core.world import World
from vaultfate.ground.markdown.escaping import one_line
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Remedy
from vaultfate.play.pieces.rumours.news import plain_words
from vaultfate.play.pieces.rumours.rules import Rumour, due_rumours


def words(rumour: Rumour) -> str:
    """Of an open rumour, for the GM: unlike the news, this leaves in the names of secrets."""
    return plain_words(rumour.text)


def place(rumour: Rumour) -> str:
    """As plain text. Empty if it may be heard anywhere."""
    return one_line(as_words(", ".join(rumour.where)))


def summary(world: World) -> dict[str, object]:
    return {
        "rumours": [
            identity(r.path, "due" if r.due(world) <= world.today else "on its way")
            | {"text": r.text, "due": world.calendar.format(r.due(world))}
            | {"where": place(r), "more": len(r.later)}
            for r in world.open(Rumour)
        ]
    }


def todos(world: World) -> list[Todo]:
    return [
        Todo(
            Ref(rumour.path, world.title(rumour.path)),
            f'has a rumour due: "{words(rumour)}"' + f" ({place(rumour)})" * bool(rumour.where),
            Remedy("Tell it", "news", {"tell": name_of(rumour.path)}),
        )
        for rumour in due_rumours(world)
    ]
