"""Reading threads."""

from vaultfate.core.world import OnExpiry, World
from vaultfate.ground.calendars.deadlines import read_deadline
from vaultfate.ground.problems import did_you_mean, quoted
from vaultfate.play.pieces.threads.fate_check import DICE, Status
from vaultfate.play.pieces.threads.rules import TWIST_AT, Thread
from vaultfate.vault.fields import BadValue, Fields, keyword, one_of
from vaultfate.vault.world_notes import WorldNotes

KEYS = (
    "status",
    "deadline",
    "successes",
    "failures",
    "last_check",
    "on_expiry",
    "deadline_known",
    "deadline_hint",
)


def read_status(typed: str) -> Status:
    return one_of(typed, DICE, "a status")


def read_on_expiry(typed: str) -> OnExpiry:
    choices: tuple[OnExpiry, ...] = ("twist", "fade")
    return one_of(typed, choices, "a way to expire")


def read(notes: WorldNotes, world: World) -> None:
    for fields in notes.of_kind("thread"):
        thread = _thread(fields, world)
        if fields.ok:
            world.put(thread)


def _thread(fields: Fields, world: World) -> Thread:
    fields.require("status", "Neutral")
    fields.warn_of_typos(*KEYS)
    thread = Thread(
        fields.path,
        fields.title,
        fields.read("status", _status_property, edited=True) or "Neutral",
        fields.state("paused", "twisted", "closed", "faded"),
        fields.read("deadline", lambda t: read_deadline(t, world.calendar, world.now), edited=True),
        fields.number("successes", 0, 999, edited=True) or 0,
        fields.number("failures", 0, 999, edited=True) or 0,
        fields.date("last_check", world.calendar),
        fields.read("on_expiry", read_on_expiry) or world.settings.on_expiry,
        fields.flag("deadline_known"),
        fields.text("deadline_hint"),
    )
    if thread.state == "dormant" and thread.deadline and thread.deadline.relative:
        thread = thread._replace(deadline=None, waiting_deadline=fields.text("deadline"))
    if thread.can_twist and min(thread.successes, thread.failures) >= TWIST_AT:
        message = "successes and failures are both at 3, so which way does it twist? Lower one."
        fields.fail("failures", message)
    if thread.can_twist and thread.last_day < world.played:
        is_new = thread.last_check is None
        fields.fail(
            "deadline",
            f"deadline {quoted(fields.note.value('deadline'))} is already past: it is now "
            f'{world.calendar.format(world.played)}. Give a later date, a span, or "none"'
            + ("." if is_new else ", or else it expires at the next dawn."),
            blocking=is_new,
        )
    return thread


def _status_property(typed: str) -> Status:
    try:
        return read_status(typed)
    except BadValue as error:
        if did_you_mean(keyword(typed), DICE):
            raise
        hint = " If this status is your own, keep it, and add the thread's as fate_status."
        raise BadValue(f"{error}{hint}") from None
