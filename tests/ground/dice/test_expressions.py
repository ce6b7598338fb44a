import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import Die, d

from tests.odds import exact_odds, odds_of, scripted
from vaultfate.ground.dice.expressions import DiceError, parse_expression
from vaultfate.ground.dice.keyed import keyed_dice

CLOCK = {"strength": 3, "war_chest": -2, "size": 4}


@pytest.mark.parametrize(
    ("typed", "die"),
    [
        ("d6", d(6)),
        ("3D6", 3 @ d(6)),
        ("d%", d(100)),
        ("d00", d(100)),
        ("`2d6 + 1`", 2 @ d(6) + 1),
        ("d8 − d4 – 1", d(8) - d(4) - 1),
        ("-d4", -d(4)),
        ("7", Die([7])),
        ("4d6kh3", d(6).highest(4, 3)),
        ("2d20kl1", d(20).lowest(2, 1)),
        ("2d20 kh", d(20).highest(2, 1)),
        ("{strength}d6kh1", d(6).highest(3, 1)),
        ("2d{size} + {War chest}", 2 @ d(4) - 2),
        ("d6 - {war-chest}", d(6) + 2),
        ("2d4kh{strength}", 2 @ d(4)),
        ("4dF", 4 @ Die([-1, 0, 1])),
        ("2 - 2df", 2 - 2 @ Die([-1, 0, 1])),
    ],
)
def test_an_expression_has_the_odds_that_icepool_gives(typed, die):
    expression = parse_expression(typed)
    odds = exact_odds(lambda dice: expression.roll(dice, CLOCK).total)
    assert odds == odds_of(die)
    assert list(expression.totals(CLOCK)) == sorted(odds)


@pytest.mark.parametrize(
    ("typed", "die"),
    [
        ("d6!", d(6).explode(depth=20)),
        ("2d4!2", 2 @ d(4).explode(depth=2)),
        ("2d3!!1kh1", d(3).explode(depth=1).highest(2, 1)),
        ("d1!", Die([21])),
        ("2d6 × 10 - d4x2", (2 @ d(6)) * 10 - d(4) * 2),
    ],
)
def test_exploding_and_multiplied_dice_have_the_odds_that_icepool_gives(typed, die):
    expression = parse_expression(typed)
    odds = exact_odds(lambda dice: expression.roll(dice, {}).total)
    assert odds == odds_of(die)
    assert expression.totals({})[-1] == max(odds)
    assert expression.possible() == sorted(odds)


def test_a_d66_is_two_digits_only_where_its_rows_run_from_11_to_66():
    d66 = parse_expression("d66")
    digits = d66.as_digits(11, 66)
    assert digits.roll(scripted(3, 5), {}) == (35, (3, 5))
    assert digits.possible() == sorted(odds_of(d(6) * 10 + d(6)))
    assert d66.as_digits(1, 66).possible() == list(range(1, 67))


def test_a_roll_shows_every_face_even_those_it_drops():
    assert parse_expression("3d6kl2 + d4").roll(scripted(5, 2, 6, 3), {}) == (10, (5, 2, 6, 3))


def test_the_clocks_numbers_are_spelled_out_with_one_sign_each():
    expression = parse_expression("{Strength}d6 + {war chest} - {war chest}")
    assert expression.spelled(CLOCK) == "3d6 - 2 + 2"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "not dice") for typed in ("", "d", "2d", "d6 +", "d6 2", "d6*", "1.5d6")),
        *((typed, "not dice") for typed in ("4d6dl1", "6!", "{}d6", "{ }d6", "{a.b}", "strength")),
        ("d6!21", "limit of 20 explosions"),
        ("4dF!", "can't explode"),
        ("d6*0", "always 0"),
        ("0d6", "no dice to roll"),
        ("2d6kh0", "no dice to roll"),
        ("2d6kh3", "keeps 3 dice, but rolls only 2"),
        ("d0", "at least one side"),
        ("101d6", "limit of 100 dice of 1,000 sides"),
        ("60d6 + 41d4", "limit of 100 dice"),
        ("d1001", "limit of 100 dice of 1,000 sides"),
        pytest.param("1" + "+1" * 300, "limit of 500 characters", id="long"),
    ],
)
def test_what_cannot_be_rolled_is_refused_with_its_cause(typed, cause):
    with pytest.raises(DiceError, match=cause):
        parse_expression(typed)


def test_the_limits_themselves_are_allowed():
    assert parse_expression("100d1000").totals({}) == range(100, 100_001)


def test_a_number_from_the_clock_is_held_to_the_limits_too():
    with pytest.raises(DiceError, match="limit of 100 dice"):
        parse_expression("{strength}d6").totals({"strength": 101})


@st.composite
def terms(draw):
    """As typed, with the least and the most that it can add."""
    count, sides = draw(st.integers(1, 20)), draw(st.integers(1, 1000))
    kept, keep = draw(st.integers(1, count)), draw(st.sampled_from(["kh", "KL", " k"]))
    typed, low, high = draw(
        st.sampled_from(
            [
                (f"{sides}", sides, sides),
                (f"D{sides}", 1, sides),
                (f"{count}d{sides}", count, count * sides),
                (f"{count}d{sides}{keep}{kept}", kept, kept * sides),
                (f"{{strength}}d{sides}", 3, 3 * sides),
            ]
        )
    )
    sign = draw(st.sampled_from(["+", " + ", "-", " − "]))
    return (sign + typed, low, high) if "+" in sign else (sign + typed, -high, -low)


@given(st.lists(terms(), min_size=1, max_size=5))
def test_any_sum_of_terms_spans_what_its_terms_do(parts):
    typed, lows, highs = zip(*parts, strict=True)
    expression = parse_expression("".join(typed))
    totals = expression.totals(CLOCK)
    assert (totals[0], totals[-1]) == (sum(lows), sum(highs))
    assert expression.roll(keyed_dice(*typed), CLOCK).total in totals
    assert parse_expression(expression.spelled(CLOCK)).totals({}) == totals


@given(st.text("dDkhlF!%{}+- 0126x²٣", max_size=8) | st.text(max_size=8))
def test_any_text_is_either_refused_or_rolls_within_its_totals(typed):
    try:
        expression = parse_expression(typed)
    except DiceError:
        return
    numbers = dict.fromkeys(expression.names, 1)
    assert expression.roll(keyed_dice(typed), numbers).total in expression.totals(numbers)
