import json

import msgspec
import pytest

from tables.blackjack.rules.roundfile import RoundLine, line_of, settle
from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET
from tables.core.refusal import Refusal
from tests.blackjack.rules.felt import bet, house, script_of

ROUND = {
    "id": "r1",
    "game": "free_bet",
    "boxes": [{"box": 2, "bet": "20.00", "side_bets": {"any_pair": "2.00"}}],
    "cards": "4D 7C 6S TH TC",
    "decisions": "double",
}
HAND = {"cards": "4D 6S TH", "outcome": "win", "markers": 1, "net": "40.00"}
BOX = {"box": 2, "hands": [HAND], "side_bets": {"any_pair": "-2.00"}, "net": "38.00"}
RESULT = {"dealer": "7C TC", "boxes": [BOX]}


def as_json(struct):
    return json.loads(msgspec.json.encode(struct))


def settled(**changes):
    return as_json(settle(msgspec.convert(ROUND | changes, RoundLine)))


def refused(**changes):
    with pytest.raises(Refusal) as refusal:
        settled(**changes)
    return str(refusal.value)


def test_a_round_settles_to_its_hands_and_money():
    assert settled() == RESULT


def test_a_finished_round_is_written_with_its_result():
    script = script_of(ROUND["cards"], "double", bets=[bet(2, 20, any_pair=2)])
    assert as_json(line_of("r1", FREE_BET, script)) == ROUND | {"result": RESULT}


def test_a_void_round_is_written_unfinished_with_its_reason_and_no_result():
    rules = house(CLASSIC, decks=8, smallest_chip=50)
    assert as_json(line_of("r2", rules, script_of("TS 9D 9H ??"), void="Card jam")) == {
        "id": "r2",
        "game": "classic",
        "rules": {"decks": 8, "smallest_chip": "0.50"},
        "boxes": [{"box": 1, "bet": "10.00"}],
        "cards": "TS 9D 9H ??",
        "void": "Card jam",
    }


@pytest.mark.parametrize(
    "typed",
    [
        {"cards": "4d, 7c, 6s, 10h, 10c", "decisions": " Double ", "game": "FREE_BET "},
        {"boxes": [{"box": 2, "bet": 20, "side_bets": {"Any_Pair": 2.0}, "insurance": "0.00"}]},
        {"table": "T1", "dealer": {"name": "Ana"}},
        {"result": {"dealer": "7c 10c", "boxes": [BOX | {"net": "38", "player": "Bo"}]}},
    ],
)
def test_a_round_as_people_type_it_gives_the_same_result(typed):
    assert settled(**typed) == RESULT


def test_an_empty_side_bet_is_no_side_bet():
    result = settled(boxes=[{"box": 2, "bet": "20.00", "side_bets": {"any_pair": "0.00"}}])
    assert "side_bets" not in result["boxes"][0]


def test_house_options_change_the_result():
    blackjack = {"boxes": [{"box": 1, "bet": "7.00"}], "cards": "AS 9D KH", "decisions": ""}
    rules = {"blackjack_pays": "6:5", "smallest_chip": "0.50"}
    assert settled(**blackjack, rules=rules)["boxes"][0]["net"] == "8.50"


@pytest.mark.parametrize(
    ("box", "reason"),
    [
        (BOX | {"net": "39.00"}, "box 2 net: it has 39.00, not 38.00"),
        (BOX | {"net": "sNaN"}, "box 2 net: it has sNaN, not 38.00"),
        (BOX | {"box": 3}, "boxes: it has [3], not [2]"),
        (BOX | {"side_bets": {}}, "box 2 side bet any_pair: it has none, not -2.00"),
        (BOX | {"insurance": "0.00"}, "box 2 insurance: it has 0.00, not none"),
        (BOX | {"for_dealer": "1.00"}, "box 2 for_dealer: it has 1.00, not none"),
        (BOX | {"hands": [HAND, HAND]}, "box 2 hand 2 cards"),
        (BOX | {"hands": [HAND | {"markers": 0}]}, "box 2 hand 1 markers: it has 0, not 1"),
        (BOX | {"hands": [HAND | {"outcome": "push"}]}, "hand 1 outcome: it has push, not win"),
        (BOX | {"hands": [HAND | {"net": "20.00"}]}, "hand 1 net: it has 20.00, not 40.00"),
        (BOX | {"hands": [HAND | {"cards": "6S 4D TH"}]}, "box 2 hand 1 cards"),
    ],
)
def test_a_recorded_result_that_differs_is_refused_with_the_difference(box, reason):
    assert reason in refused(result=RESULT | {"boxes": [box]})


def test_a_recorded_result_must_have_the_dealers_cards_and_each_box_once():
    assert "dealer: it has 7C, not 7C TC" in refused(result=RESULT | {"dealer": "7C"})
    assert "boxes: it has [2, 2], not [2]" in refused(result=RESULT | {"boxes": [BOX, BOX]})


@pytest.mark.parametrize("amount", ["NaN", "sNaN", "-Infinity", "1e999999", "-5.00", "0.001"])
@pytest.mark.parametrize("stake", ["bet", "insurance", "for_dealer", "side_bets"])
def test_an_impossible_amount_is_refused_with_its_box(stake, amount):
    box = {
        "box": 2,
        "bet": "20.00",
        stake: {"any_pair": amount} if stake == "side_bets" else amount,
    }
    assert refused(boxes=[box]).startswith("Box 2 stakes ")


def test_a_side_bet_spelt_twice_is_refused():
    box = {"box": 2, "bet": "20.00", "side_bets": {"any_pair": "1", "ANY_PAIR": "2"}}
    assert refused(boxes=[box]) == "Box 2 lists a side bet twice."


def test_a_word_that_is_no_card_or_decision_is_quoted():
    assert "“1C” is not a card" in refused(cards="4D 1C")
    assert "“twist” is not a decision" in refused(decisions="twist")
