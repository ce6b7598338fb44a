"""TEMPORARY names, for the transaction and undo."""

from typing import NamedTuple

from vaultfate.ground.markdown import marked_block


class Drawn(NamedTuple):
    since: str = ""
    typed_in: bool = False
    take: int = 0
    ticked: dict[str, str] = {}  # noqa: RUF012


def parse_dashboard(block: str) -> Drawn:
    drawn = marked_block.parse_dashboard(block)
    return Drawn(drawn.since, drawn.typed_in)
