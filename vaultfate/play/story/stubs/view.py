"""Showing which stubs wait."""

from vaultfate.core.stubs import Stub, waiting_stubs
from vaultfate.core.views import Ref, Todo, identity
from vaultfate.core.world import World
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Remedy
from vaultfate.play.pieces.threads.rules import Thread


def summary(world: World) -> dict[str, object]:
    def fields(stub: Stub) -> dict[str, object]:
        source = name_of(stub.source) if stub.source else None
        about = {"thread": source, "twist": stub.twist} if stub.twist else {"source": source}
        date = world.calendar.format(stub.day)
        return identity(stub.path, stub.state) | about | {"cause": stub.cause, "date": date}

    return {
        "twists": [fields(stub) for stub in world.every(Stub) if stub.twist],
        "stubs": [fields(stub) for stub in world.every(Stub) if not stub.twist],
    }


def _settle(path: str) -> Remedy:
    return Remedy("Settle it", "twist", {"name": name_of(path)})


def todos(world: World) -> list[Todo]:
    stubs = waiting_stubs(world)
    with_stubs = {stub.source for stub in stubs}
    return [
        Todo(
            Ref(stub.path, name_of(stub.path)),
            f"is a {stub.twist} twist ({stub.cause}). What happened?"
            if stub.twist
            else f"waits for you: {stub.cause.rstrip('.')}.",
            _settle(stub.source if stub.twist and stub.source else stub.path),
        )
        for stub in stubs
    ] + [
        Todo(Ref(t.path, t.title), "has twisted, and has no stub.", _settle(t.path))
        for t in world.live(Thread)
        if t.state == "twisted" and t.path not in with_stubs
    ]
