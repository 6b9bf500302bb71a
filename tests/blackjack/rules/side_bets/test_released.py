import pytest

from tables.blackjack.rules.released import SIDE_BETS
from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET, rules_for
from tests.blackjack.rules.felt import bet, play, so_far

LOSES = -1
#: The box's two cards, then those that join them, and what a stake of 1 wins.
DEALS = {
    "any_pair": [("8S 8H", 11), ("KS KS", 11), ("KS QS", LOSES), ("TS KS", LOSES)],
    "sweetheart_16": [
        ("8H 8H", 200),
        ("AH 5H", 50),
        ("8D 8D", 16),
        ("8H 8D", 9),
        ("KS 6C", 9),
        ("9S 7H", 5),
        ("9H 8H", LOSES),
    ],
    "noble_diamonds": [
        ("KD JD QD", 800),
        ("JS QS KS", 150),
        ("JD JD KD", 50),
        ("JD QD KS", 25),
        ("JD JD KS", 15),
        ("JH 4S KH", 9),
        ("4S JH KS", 3),
        ("TD AD KD", LOSES),
    ],
    "crimson_aces": [
        ("AH AD AH 5C", 99),
        ("AH AD AH AS", 99),
        ("AH AD AS AC", 35),
        ("AH 5C AD 9C", 24),
        ("AH 5C AS 9C", 9),
        ("4H 5C 9C AH", 1),
        ("4H 5C 9C KH", LOSES),
    ],
    "lucky_for_sum": [
        ("AS AH AD AC", 10),
        ("TS JH QD KC", 10),
        ("TS JH QD 9C", 8),
        ("AS AH 8D 8C", 8),
        ("TS JH QD 7C", 2),
        ("9S 9H 9D 9C", 2),
        ("TS JH QD 5C", LOSES),
    ],
    "pair_2_3_4": [
        ("2S 2S 9S 9S", 19),
        ("2S 9S 2S 9H", 10),
        ("7S 7H 7D 7C", 10),
        ("7S 7S 7S 2C", 6),
        ("2S 5S 9S 9H", 1),
        ("TS JH QD KC", LOSES),
    ],
    "deal_a_match": [
        ("AS 2H 6D 7C", 36),
        ("TS 4H 7D 7C", 36),
        ("TS 2H 6D 6C", 11),
        ("2S 2H 2D 2C", 11),
        ("TS 5H 7D 8C", 3),
        ("AS AH AD AC", 3),
        ("AS AH TD 2C", LOSES),
    ],
    "flush_em_out": [
        ("AS 2S 3S 4S 5S", 99),
        ("TS JS QS KS AS", 99),
        ("QS KS AS 2S 3S", 24),
        ("2S 3S 4S 5S 6H", 9),
        ("2S 9H 4S 5S KH", 2),
        ("2S 9H 4S 5S KD", LOSES),
    ],
    "lucky_straights": [
        ("9H 5H 7H 6H 8H", 99),
        ("AS 2H 3S 4S 5S", 34),
        ("AS KH QS JS TS", 34),
        ("JS QH KS AS 2S", 7),
        ("5S 5H 6S 7S 8S", 7),
        ("QS KH AS 2S 3S", 2),
        ("KS AH 2S 7S 9S", LOSES),
    ],
    "pair_n_match": [
        ("7S 7S 7S 7H 7D", 21),
        ("7S 2S 7C 7H 7D", 21),
        ("7S 2S 7C 7H 2D", 14),
        ("7S 2S 7C 7H 3D", 9),
        ("7S 2S 7C 2H 3D", 7),
        ("TS JS QC KH KD", LOSES),
    ],
    "rulers_riches": [
        ("JS JS QC KH KD", 39),
        ("TS JS QC KH KD", 8),
        ("TS AS QC KH KD", 4),
        ("QS 2S 3C 4H KD", 1),
        ("TS AS TC TH KD", LOSES),
    ],
}


def staked(side_bet, cards, rules=None):
    """The side bet's wager once its cards are dealt and the hole card is turned."""
    first, second, *partners = cards.split()
    uses_side_deck = SIDE_BETS[side_bet].looks_at == "box_and_side_cards"
    up, hole, *_ = ([] if uses_side_deck else partners) + ["9C", "9D"]
    round_ = so_far(
        rules or (FREE_BET if side_bet == "any_pair" else CLASSIC),
        f"{first} {up} {second} {hole}",
        "stand",
        bets=[bet(**{side_bet: 1})],
        side_cards=" ".join(partners) if uses_side_deck else "",
        insurance_closed=True,
        hole_turned=True,
    )
    return round_.wager(side_bet)


@pytest.mark.parametrize(
    ("side_bet", "cards", "wins"), [(it, *deal) for it, deals in DEALS.items() for deal in deals]
)
def test_a_side_bet_pays_its_best_line_only(side_bet, cards, wins):
    assert staked(side_bet, cards).net == wins * 100


@pytest.mark.parametrize("side_bet", SIDE_BETS)
def test_every_line_of_every_paytable_is_dealt_above(side_bet):
    dealt = {staked(side_bet, cards).line for cards, _wins in DEALS[side_bet]}
    assert dealt == {line.id for line in SIDE_BETS[side_bet].lines} | {None}


def test_the_house_may_change_a_line():
    rules = rules_for("classic", {"paytables": {"sweetheart_16": {"any": 4}}})
    assert staked("sweetheart_16", "9S 7H", rules).net == 400
    assert staked("sweetheart_16", "8H 8H", rules).net == 20000


def test_a_split_does_not_change_the_cards_that_a_side_bet_sees():
    round_ = play(FREE_BET, "8S 7D 8H TS TH TC", "split stand stand", bets=[bet(any_pair=1)])
    assert round_.net_of("any_pair") == 11


def test_the_dealers_third_card_is_no_part_of_a_side_bet():
    round_ = play(CLASSIC, "TS TD 9H 6C AH", "stand", bets=[bet(crimson_aces=1)])
    assert round_.net_of("crimson_aces") == -1


def test_all_boxes_share_the_side_cards_which_play_no_part_in_the_main_game():
    bets = [bet(1, rulers_riches=1), bet(2, pair_n_match=1)]
    cards = "JS 9S 9D QH 9H 9C"
    round_ = play(CLASSIC, cards, "stand stand", bets=bets, side_cards="KS KH KD")
    assert [wager.net for wager in round_.wagers] == [1000, 3900, 0, 1400]
