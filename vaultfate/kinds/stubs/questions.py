"""The questions in a stub. Each asks for something that the GM could put on the table."""

from collections.abc import Sequence

from vaultfate.dice.keyed import Dice

# For each occasion: what happened, what it changes, and how the party comes to meet it.
_QUESTIONS: dict[str, tuple[tuple[str, ...], ...]] = {
    "3 failures": (
        (
            "Who tried to put this right, and what did the attempt cost them?",
            "Somebody did the sensible thing, and it made matters worse. What was it?",
            "Who was holding this together, and why have they stopped?",
            "Which promise was broken, and who had staked everything on it?",
            "What did everyone get wrong about the cause?",
            "Who changed sides, and what were they offered?",
        ),
        (
            "Who is doing well out of this, and what will they do to keep it so?",
            "What is now lost for good? What can still be saved?",
            "Which place or person that was safe from this no longer is?",
            "What desperate plan has started to sound reasonable, and to whom?",
            "Who gets the blame, and who deserves it?",
        ),
        (
            "What small wrong thing will the party notice before anyone explains it?",
            "Who comes looking for the party, and what do they leave out of their story?",
            "What has become scarce, dear or forbidden because of this?",
            "Who asks the party where they were?",
            "If they set out tomorrow, what stands in their way that didn't before?",
        ),
    ),
    "3 successes": (
        (
            "Who stepped up, and why would nobody have picked them?",
            "What stroke of luck turned this, and was it really luck?",
            "Which two people set aside a quarrel to get this done?",
            "What was found, and who had hidden it?",
            "Who on the wrong side had a change of heart?",
            "Which small kindness of the party's has just paid off?",
        ),
        (
            "What was promised in return, and when does it fall due?",
            "Who liked things better when they were going badly?",
            "What is possible now that was out of reach before?",
            "Who takes the credit, and who did the work?",
            "What are people getting careless about, now that the worst seems over?",
        ),
        (
            "What does the good news look like from the street?",
            "What one thing is still needed that only the party could supply?",
            "Who wants to thank the party, or to show that they weren't needed?",
            "What invitation arrives, and what does the sender want?",
            "How does the tale have it by the time it reaches the party?",
        ),
    ),
    "expired": (
        (
            "The day came and nobody stopped it. What did a bystander see?",
            "Who waited for help until the last hour, and what did they do then?",
            "It happened, but not as planned. What went differently?",
            "Who went in the party's place, and how far did they get?",
            "What was done at the last moment that can't be taken back?",
        ),
        (
            "What is left: a survivor, a debt, a ruin, a grudge?",
            "Those who got their way have a next step. What is it?",
            "Is there a harder, stranger way to set it right? If not, let it fade.",
            "Who has moved into the gap that this left?",
            "What have people already begun to accept as normal?",
        ),
        (
            "What will the party find if they turn up now, too late?",
            "Who remembers that the party knew?",
            "What keepsake of this ends up in the party's hands?",
            "Who tells them, and how gently?",
            "Where will they meet someone who had to leave because of it?",
        ),
    ),
    "win": (
        (
            "What settled it: a battle, a bargain, a betrayal, or plain exhaustion?",
            "Whose name will be tied to the day it ended?",
            "What did the winners do that they would rather nobody knew?",
        ),
        (
            "What is the first thing that the winners change?",
            "Where do the losers go, and what do they take with them?",
            "With no enemy to unite them, what do the winners fall out over?",
        ),
        (
            "Which friend of the party backed the wrong side?",
            "What looks different the next time the party comes through?",
            "What does each side want from the party now?",
        ),
    ),
    "rule": (
        (
            "What does this look like to somebody who is there when it happens?",
            "Who made it happen, and who nearly stopped it?",
            "Who saw it coming, and wasn't believed?",
        ),
        (
            "Whose plans does it wreck, and whose does it help?",
            "What can't go back to the way it was?",
            "What will those behind it reach for next?",
        ),
        (
            "What is the first sign of it that the party could notice?",
            "What choice does it put in front of the party?",
        ),
    ),
    "job": (
        (
            "Who posted it, and why can't they see to it themselves?",
            "What happened last week that made this urgent?",
            "Who already tried, and what came back?",
        ),
        (
            "What does the notice leave out?",
            "Who would pay to see it left undone?",
            "What will they find there that has nothing to do with the job?",
        ),
        (
            "What is the pay, and what is offered when the coin runs short?",
            "Who else has been reading the board?",
        ),
    ),
}
_ABOUT_A_LINK = (
    "What does this change for {}?",
    "What part did {} play in it?",
    "Where does this leave {} a week from now?",
)
REASONS_A_QUEST_WENT = (
    "another party got there first",
    "the trouble passed by itself",
    "the patron ran out of money",
    "the locals banded together",
    "it was a hoax",
    "something worse drove it off",
    "the patron made a deal instead",
    "the patron has vanished",
    "the law took it over",
)


def questions(occasion: str, dice: Dice, links: Sequence[str] = ()) -> list[str]:
    asked = [_one(group, dice) for group in _QUESTIONS[occasion]]
    if links:
        asked.insert(2, _one(_ABOUT_A_LINK, dice).format(_one(links, dice)))
    return asked


def some_of(choices: Sequence[str], how_many: int, dice: Dice) -> list[str]:
    left = list(choices)
    return [left.pop(dice(len(left)) - 1) for _ in range(how_many)]


def _one(choices: Sequence[str], dice: Dice) -> str:
    return choices[dice(len(choices)) - 1]
