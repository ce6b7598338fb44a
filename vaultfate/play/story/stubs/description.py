"""Giving a rewritten thread its new description."""

from vaultfate.core.log.recorder import Recorder
from vaultfate.ground.markdown.escaping import inert, inline
from vaultfate.ground.markdown.layout import NEW_DESCRIPTION, WHAT_IT_WAS
from vaultfate.ground.markdown.outline import section
from vaultfate.ground.markdown.prose import new_description, quotation
from vaultfate.play.pieces.threads.twists import Settled


def describe(event: Settled, recorder: Recorder) -> dict[str, str]:
    """A description is replaced only when its words are kept somewhere for good.

    Gives the fields that say so in the log line.
    """
    from vaultfate.ground.markdown.descriptions import find_description

    new, path = event.rewrite, event.path
    old, replaceable, _ = find_description(recorder.note(path))
    kept = quotation(recorder.note(event.stub.path), WHAT_IT_WAS) if event.stub else ""
    if new.description.split() == old.split():
        return {}
    if event.stub and event.overwrite:
        _keep_in_stub(event.stub.path, new.description, recorder)
    if not replaceable or inert(old).split() == kept.split():
        recorder.plan[path].description = new.description
        return {"described": "New description"}
    if event.overwrite:
        recorder.plan[path].description = new.description
        return {"described": "New description", "old": inline(old)}
    recorder.warn(
        path,
        "its description is no longer the one quoted in the stub, so is left as you have it. "
        f'The new one is still in the stub, under "{NEW_DESCRIPTION}".',
    )
    return {"stays": "stays"}


def _keep_in_stub(path: str, text: str, recorder: Recorder) -> None:
    """A description given as a flag goes where the GM would have typed it, if that is free."""
    stub = recorder.note(path)
    heading = section(stub, NEW_DESCRIPTION)[:1]
    if heading and not new_description(stub):
        number = stub.line_at(heading[0].start)
        recorder.plan[path].rewritten[number] = f"{stub.line(number)}\n{text}\n"
