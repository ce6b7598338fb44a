"""Reminding the GM of rumours."""

from vaultfate.game.rumours import Rumour, due_rumours
from vaultfate.game.world import World
from vaultfate.kinds.rumours.write import HIDDEN
from vaultfate.kinds.views import Ref, Todo, identity
from vaultfate.notes.escaping import one_line
from vaultfate.notes.links import as_words
from vaultfate.paths import name_of


def summary(world: World) -> dict[str, object]:
    return {
        "rumours": [
            identity(r.path, "due" if r.due(world) <= world.today else "on its way")
            | {"text": r.text, "due": world.calendar.format(r.due(world))}
            for r in world.open(Rumour)
        ]
    }


def todos(world: World) -> list[Todo]:
    return [
        Todo(
            Ref(rumour.path, rumour.title),
            f'has a rumour due: "{one_line(as_words(HIDDEN.sub("", rumour.text)))}"',
            ("news", "--tell", name_of(rumour.path)),
        )
        for rumour in due_rumours(world)
    ]
