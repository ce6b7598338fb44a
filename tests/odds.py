"""Exact odds, found by playing the real code once for every way that its dice can fall."""

from collections import Counter
from fractions import Fraction
from math import prod

from vaultfate.app.access import look
from vaultfate.core.dawns import play_until
from vaultfate.vault.disk.root import locate


def exact_odds(play):
    """The chance of each result of `play(dice)`, however many dice it chooses to roll."""
    odds, script = Counter(), []
    while True:
        sides = []

        def dice(n, sides=sides):
            sides.append(n)
            if len(sides) > len(script):
                script.append(1)
            return script[len(sides) - 1]

        result = play(dice)
        odds[result] += Fraction(1, prod(sides))
        while script and script[-1] == sides[len(script) - 1]:
            script.pop()
        if not script:
            return dict(odds)
        script[-1] += 1


def odds_of(die):
    """An icepool die, in the same form."""
    return {face: Fraction(n, die.denominator()) for face, n in die.items() if n}


def world_of(vault):
    return look(locate(vault.root, None), lambda tx: tx.world)


def events_on(world, dice, days=11):
    """What the next days bring on these dice. From 21 Tarsakh, a week is 11 with Greengrass."""
    world = world.fork()
    world.other_dice = dice
    return play_until(world, world.played + days, pause=False).events


def scripted(*faces):
    left = list(faces)
    return lambda sides: left.pop(0)
