"""What a new job asks of the GM, and why a quest may have gone. These need no wiki."""

from vaultfate.ground.dice.keyed import Dice, choose

_OF_A_JOB = (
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


def job_questions(dice: Dice) -> list[str]:
    return [choose(group, dice) for group in _OF_A_JOB]
