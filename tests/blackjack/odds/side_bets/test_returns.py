from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import comb, sqrt
from random import Random

import pytest

from tables.blackjack.odds.side_bets.dealer_hand import chances_on_dealer_hand
from tables.blackjack.odds.side_bets.first_cards import chances_on_first_cards, reader_for
from tables.blackjack.odds.side_bets.returns import side_bet_odds
from tables.blackjack.rules.dealing import dealer_stands
from tables.blackjack.rules.ruleset import FREE_BET, rules_for
from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.blackjack.rules.side_bets.bet import Line, SideBet
from tables.blackjack.rules.side_bets.measures import OF_CARDS, Measure, Sight
from tables.core.cards import DECK, count
from tests.blackjack.rules.felt import house


def odds_on(side_bet, **options):
    return side_bet_odds(rules_for("free_bet", {"side_bets": [side_bet], **options}), side_bet)


def invented(looks_at, *whens):
    lines = tuple(Line(str(place), when[:40], 1, when) for place, when in enumerate(whens))
    return SideBet("Invented", looks_at, lines)


@pytest.mark.parametrize(
    ("side_bet", "published"),
    {
        "twenty_one_plus_3": "96.7614%",
        "perfect_pairs": "93.8907%",
        "lucky_ladies": "75.2911%",
        "lucky_lucky": "97.3444%",
        "match_the_dealer": "95.9382%",
        "royal_match": "93.3342%",
        "buster": "91.7538%",
        "push_22": "93.1571%",
    }.items(),
)
def test_a_bet_returns_its_published_figure(side_bet, published):
    assert f"{odds_on(side_bet).returns:.4%}" == published


@pytest.mark.parametrize("name", OF_CARDS)
def test_cards_that_are_counted_together_measure_alike(name):
    random, seen = Random(name), {}
    for faces in (None, frozenset(random.sample(DECK, 20))):
        measure = Measure(name, faces)
        reading = reader_for(measure)
        for _ in range(1000):
            box, others = (tuple(random.choices(DECK[::3], k=2)) for _ in range(2))
            kind, value = (
                (faces, *map(reading, (box, others))),
                measure.of(Sight(box, others)),
            )
            assert seen.setdefault(kind, value) == value
    assert len(seen) < 2000


def test_counting_by_kind_agrees_with_dealing_every_three_cards():
    bet = invented(
        "box_and_up_card",
        "same_suit(royals 7) = 2 and total(box) > total(dealer)",
        "matches = 1 and colours(box) = 1",
        "run(red) >= 2",
    )
    deals = Counter(bet.best_line(Sight(it[:2], it[2:])) for it in permutations(DECK, 3))
    dealt = [Fraction(deals[line], deals.total()) for line in bet.lines]
    assert chances_on_first_cards(bet, 1) == dealt


def test_a_bet_on_the_dealers_hand_agrees_with_hands_dealt():
    bet = invented(
        "dealer_hand", "dealer_blackjack", "cards(aces) = 2", "suits = 3", "colours = 1", "run = 2"
    )
    random, rules = Random(1), house(FREE_BET, decks=1, dealer_hits_soft_17=True)
    dealt, hands = Counter(), 20_000
    for _ in range(hands):
        shoe, cards = random.sample(DECK, 11), ()
        while not dealer_stands(rules, *count(cards)):
            cards += (shoe.pop(),)
        dealt[bet.best_line(Sight((), cards, len(cards) == 2 and count(cards)[0] == 21))] += 1
    for line, chance in zip(bet.lines, chances_on_dealer_hand(bet, rules), strict=True):
        assert dealt[line] == pytest.approx(hands * chance, abs=4 * sqrt(hands * chance))
    assert chances_on_dealer_hand(invented("dealer_hand", "total >= 17"), rules) == [1]


def test_one_deck_cannot_deal_two_eights_of_hearts():
    assert odds_on("sweetheart_16", decks=1).never_paid == ["eights_of_hearts"]


def test_side_cards_come_from_a_deck_of_their_own():
    box, side = Fraction(comb(72, 2), comb(312, 2)), Fraction(comb(12, 3), comb(52, 3))
    assert chances_on_first_cards(LIBRARY["rulers_riches"], 6)[0] == box * side


@pytest.mark.parametrize("hole_card", [False, True])
def test_one_marker_is_a_free_double_that_the_peek_lets_play(hole_card):
    odds = odds_on("pot_of_gold", free_splits=False, free_double_totals=[4], hole_card=hole_card)
    twos = 24 / 312 * 23 / 311
    peek_finds_blackjack = hole_card * 2 * 24 / 310 * 96 / 309
    # Splitting them for money may lead to a marker too, so only this way of playing is plain.
    one = odds.taking_every_offer.lines[-1]
    assert one.chance == pytest.approx(twos * (1 - peek_finds_blackjack))


def test_splitting_fives_raises_the_return_of_pot_of_gold():
    odds = odds_on("pot_of_gold")
    assert 0.02 < odds.taking_every_offer.returns - odds.returns < 0.04
