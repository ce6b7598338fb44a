"""JSON in and JSON out. A request is answered by file operations, one at a time, then a reply."""

import json
from collections.abc import Callable

from vaultfate.app.plugin.host import HostFailed, Json, Talk
from vaultfate.app.plugin.session import Session


def connect(progress: Callable[[float], None]) -> Callable[[str], str]:
    """`progress` is told what share of some long work is done."""
    session = Session(progress)
    talk: Talk[Json]

    def exchange(text: str) -> str:
        nonlocal talk
        message = json.loads(text)
        try:
            if "request" in message:
                talk = session.answer(message)
                return json.dumps(next(talk))
            if "error" in message:
                return json.dumps(talk.throw(HostFailed(message["error"])))
            return json.dumps(talk.send(message["result"]))
        except StopIteration as end:
            return json.dumps({"reply": end.value})

    return exchange
