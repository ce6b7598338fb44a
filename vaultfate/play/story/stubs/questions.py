"""What a stub asks, and whom it brings in: only those who are tied to its piece.

A good question is short, leaves the details open, and can be answered in a sentence. It quotes no
wiki, as a wrong fact is worse than none. {who} may be hero or villain, one or many, he or she.
"""

from collections.abc import Iterator, Mapping, Sequence
from string import Formatter
from typing import TYPE_CHECKING

from vaultfate.ground.language import Language, phrase

if TYPE_CHECKING:
    from vaultfate.play.story.wiki.wiki import Subject

# The first question names a kind of change.
CHANGES = {
    "worse": (
        phrase("What did {who} do, on purpose or not, that made things worse?"),
        phrase("Whom did {who} betray, or who betrayed them, and for what price?"),
        phrase("What did {who} find out too soon, or too late?"),
        phrase("What happened between {who} and {other} that can't be taken back?"),
        phrase("What went wrong at {place}, and who paid for it?"),
        phrase("What has been lost that can't be got back, and who is blamed?"),
        phrase("Who saw that nobody was dealing with this, and what did they dare to do?"),
    ),
    "better": (
        phrase("What did {who} find out, or let slip, that changes things?"),
        phrase("What went the way that the party would want, and what part did {who} play?"),
        phrase("What passed between {who} and {other} that gives the party an opening?"),
        phrase("What turned up at {place}, and who found it?"),
        phrase("Who stepped in to help, and what will they want for it?"),
        phrase("Who made the mistake that gives the party an opening?"),
    ),
    "expired": (
        phrase("What did {who} do when the time ran out, and how did it go?"),
        phrase("How did it come to a head at {place}, and who came out on top?"),
        phrase("Nobody stopped it in time. What happened, and to whom?"),
    ),
    "caused": (
        phrase("The party brought this about. How does {who} answer it?"),
        phrase("The party brought this about. What follows that they didn't foresee?"),
    ),
    "won": (
        phrase("What did {winner} take from {loser}, and how?"),
        phrase("What terms did {loser} have to accept from {winner}?"),
        phrase("Who went over from {loser} to {winner} at the last moment?"),
    ),
    "happened": (
        phrase("What exactly did {who} do, and who saw it?"),
        phrase("What is different at {place} because of it?"),
        phrase("What exactly happened, and who was the first to know?"),
    ),
}
# The second follows it up.
STAKES = (
    phrase("What will {who} do next, if nobody steps in?"),
    phrase("What will {who} now want from the party, and offer in return?"),
    phrase("What choice does this force on {who}?"),
    phrase("Who gains by it, and what is their next move?"),
    phrase("What could the party do about it now, and what would that cost them?"),
)
AFTER_A_DEATH = phrase("{dead} is dead. Who takes their place in this?")
AFTER_A_DEED = phrase("Remember “{deed}”. How did that lead to this?")
ABOUT_A_THING = phrase("Where does this leave {thing}?")
# The third leaves a sign for the party to see.
SIGNS = (
    phrase("What will the party notice the next time that they meet {who}?"),
    phrase("What will the party see at {place} that wasn't there before?"),
    phrase("What are people saying about {who}, and which part is wrong?"),
    phrase("Who brings the party the news, and what do they ask for?"),
    phrase("What will the party first see or hear of this turn in “{title}”?"),
)


def ask(
    occasion: str, cast: Sequence["Subject"], known: Mapping[str, str], turn: int, say: Language
) -> list[str]:
    """`known` may give a deed, or a winner and a loser. Each `turn` asks afresh."""
    living = sorted((each for each in cast if each.has_motives), key=lambda s: s.sort != "person")
    people = [each.link for each in living]
    fields = dict(zip(("who", "other"), people, strict=False)) | {**known}
    for each in reversed(cast):
        if each.sort == "place" or (each.dead and not any(s.sort == "person" for s in living)):
            fields["dead" if each.dead else "place"] = each.link
        elif each.sort == "other" and not each.dead and each.link in known.get("description", ""):
            fields["thing"] = each.link
    fields["deed"] = fields.get("deed", "") * (occasion != "caused")
    follows = [*_fitting((AFTER_A_DEED, AFTER_A_DEATH, ABOUT_A_THING), fields)][:1] or STAKES
    asked: list[str] = []
    for group in (CHANGES[occasion], follows, SIGNS):
        # One that names somebody is about this piece and no other, and best if they are new to it.
        so_far = "".join(asked)
        fresh = {name: link for name, link in fields.items() if link not in so_far}
        fresh["who"] = next((link for link in people if link not in so_far), "")
        named = [question for question in _fitting(group, fresh) if "{" in question]
        fit = named or [*_fitting(group, fields)]
        asked.append(say(fit[turn % len(fit)], **fresh if named else fields))
    return asked


def who_is(subject: "Subject", say: Language) -> str:
    """A link, and what a GM needs in order to play them."""
    facts = {
        say("Wants:"): subject.want,
        say("Fears:"): next(iter(subject.facts.get("fears", ())), "") * (not subject.dead),
        say("Secret:"): subject.secret,
        say("Known to the party:"): subject.known,
    }
    said = [say("Dead.")] if subject.dead else []
    said += [f"{about.rstrip('.')}." for about in subject.facts.get("about", ())[:1]]
    said += [f"*{label}* {fact.rstrip('.')}." for label, fact in facts.items() if fact]
    return f"{subject.link} · {' '.join(said)}" if said else subject.link


def _fitting(questions: Sequence[str], fields: Mapping[str, str]) -> Iterator[str]:
    for question in questions:
        if all(fields.get(name) for _, name, _, _ in Formatter().parse(question) if name):
            yield question
