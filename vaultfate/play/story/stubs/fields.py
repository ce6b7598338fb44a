"""What a question may speak of: the {fields} of the bank, filled from the wiki."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from vaultfate.ground.dice.keyed import Dice, choose
from vaultfate.ground.markdown.escaping import literal
from vaultfate.play.story.stubs.bank.motives import STRANGERS
from vaultfate.play.story.wiki.excerpts import excerpt, plain, sentences, shortened
from vaultfate.play.story.wiki.mentions import short_name
from vaultfate.play.story.wiki.subjects import Subject

Occasion: TypeAlias = Literal["worse", "better", "expired", "won", "finished", "happening"]

_QUOTED = ("about", "wants", "fears", "secret", "lately", "owes")
_NAMED = ("serves", "leader", "allies", "rivals", "where")
_MAX_QUOTED = 140
_LONG = 90
# A mission statement goes on to say how and why, and a question needs only the what.
_ASIDE = re.compile(r" through | by any | while |—|, [a-z]+ing (?:a|an|the|that|in|to) ")
_TELLING_WORD = re.compile(r"\w{4,}")
_MAX_NAME_WORDS = 6
_SINGULAR = {"s": "s", "is": "is", "has": "has", "does": "does"}
_PLURAL = {"s": "", "is": "are", "has": "have", "does": "do"}


class Situation(NamedTuple):
    occasion: Occasion
    cast: Sequence[Subject] = ()
    story: str = ""  # its title and description
    recent: str = ""  # the questions of the last few stubs
    deed: str = ""  # the last thing that the party did about it, in the GM's words
    doing: str = ""  # how the party was spending its time
    sides: tuple[str, ...] = ()  # the keys of a conflict's winner and loser
    elsewhere: Mapping[str, str] = {}  # by somebody's key, a link to another piece of theirs


def shared_fields(situation: Situation, dice: Dice) -> dict[str, str]:
    """Those that are about nobody in the cast."""
    fields = {"stranger": choose(STRANGERS, dice)}
    if places := [subject.link for subject in situation.cast if subject.sort == "place"]:
        fields["place"] = choose(places[:2], dice)
    for name, typed in (("deed", situation.deed), ("doing", situation.doing)):
        if words := excerpt(typed, lambda link: literal(link.words), _MAX_QUOTED):
            fields[name] = _quoted(words)
    return fields


def fields_of(subject: Subject, situation: Situation, dice: Dice) -> dict[str, str]:
    """All that a question may say of one person or faction."""
    others = [other for other in situation.cast if other.has_motives and other != subject]
    # Somebody who is only near the story is never said to be in it already.
    roles = ("newcomer",) if subject.through else ("who", subject.sort)
    fields = dict.fromkeys(roles, subject.link) | _grammar(subject, others)
    for topic, facts in subject.facts.items():
        names = [fact for fact in facts if len(plain(fact).split()) <= _MAX_NAME_WORDS]
        if topic in _QUOTED:
            fields[topic] = _quoted(facts[0] if topic == "about" else _aptest(facts, situation))
        elif topic in _NAMED and names:
            fields[topic] = choose(names[:2], dice)
    for verb in fields.keys() & {"wants", "fears"}:
        if fields[verb][1].isupper():  # a sentence, which can't follow it
            fields[verb] = f"this: {fields[verb]}"
    if "wants" not in fields and not subject.unreadable and not subject.through:
        fields["unexplained"] = f"what {subject.link} want{fields['s']}"
    if insiders := [other.link for other in others if not other.through]:
        fields["other"] = choose(insiders[:2], dice)
    if subject.key in situation.elsewhere:
        fields["elsewhere"] = situation.elsewhere[subject.key]
    sides = zip(("winner", "loser"), situation.sides, strict=False)
    return fields | {side: subject.link for side, key in sides if key == subject.key}


def _aptest(facts: Sequence[str], situation: Situation) -> str:
    """Of those least used of late, the one with most words in common with the story."""
    story = set(_TELLING_WORD.findall(situation.story.casefold()))

    def rank(fact: str) -> tuple[int, int]:
        shared = story.intersection(_TELLING_WORD.findall(plain(fact).casefold()))
        return situation.recent.count(_quoted(fact)), -len(shared)

    return min(facts, key=rank)


def _grammar(subject: Subject, others: Sequence[Subject]) -> dict[str, str]:
    """The Eel Wives want, but the Order of the Blades wants."""
    name = re.sub("^The ", "the ", subject.name)
    if subject.sort == "person":
        short = short_name(name)
        name = name if any(short in other.name for other in others) else short
    head = re.split(r" of | \(", name)[0]
    plural = subject.sort == "faction" and re.search("[^su]s$", head)
    whose = f"{name}'" if plural and head == name else f"{name}'s"
    return {"name": literal(name), "whose": literal(whose), **(_PLURAL if plural else _SINGULAR)}


def _quoted(markdown: str) -> str:
    words = sentences(plain(markdown), _MAX_QUOTED)
    if len(words) > _LONG and (aside := _ASIDE.search(words, _LONG // 2)):
        words = words[: aside.start()] + "…"
    words = shortened(words, _MAX_QUOTED).strip('"“”').rstrip(".")
    return f"“{literal(re.sub('^To ', 'to ', words))}”"
