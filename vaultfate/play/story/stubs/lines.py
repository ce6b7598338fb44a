"""The log lines of a twist that is settled."""

from vaultfate.core.log.lines import LineKind

REWRITTEN = LineKind(
    "settled",
    "**Rewritten**",
    '? as "{title:.+?}"',
    ".",
    r"? {was:\w+} → {status:\w+}.",
    '? Deadline "{typed:.+?}" ends {ends:date}.',
    "? {unlimited:No deadline}.",
    "? {described:New description}.",
    '? It used to read: "{old}"',
    "? Its description had changed since the twist, so the new one {stays:stays} in the stub.",
    verb="Settle",
)
FADED = LineKind("settled", "**Faded** from the story.", verb="Settle")
HANDLED = LineKind("settled", "**Closed**: the party dealt with it.", verb="Settle")
PUT_AWAY = LineKind("settled", "Put away.", verb="Settle", exact=True)
REOPENED = LineKind(
    "reopened",
    "**Reopened** the twist of {stub:link}.",
    "? Put back as before: {restored:[a-z, ]+}.",
    " What has happened since stays.",
    verb="Reopen",
)
LINES = (REOPENED, REWRITTEN, FADED, HANDLED, PUT_AWAY)
