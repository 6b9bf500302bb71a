from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import comb
from random import Random

import pytest

from tables.odds.line_chances import (
    PARTNER_CARDS,
    READ_RANKS_AND_SUIT_GROUPS,
    READS,
    line_chances,
)
from tables.rules.cards import DECK
from tables.rules.side_bets import SIDE_BETS


def likely_winners(side_bet):
    """Deals from a few neighbouring ranks, which reach the rare lines."""
    random, size = Random(side_bet), 2 + PARTNER_CARDS[SIDE_BETS[side_bet].partners]
    for _ in range(2000):
        start, suits = random.randrange(13), random.sample("SHDC", random.randint(1, 4))
        ranks = "A23456789TJQKA2345"[start : start + 5]
        yield tuple(random.choice(ranks) + random.choice(suits) for _ in range(size))


@pytest.mark.parametrize("side_bet", READS)
def test_cards_that_are_counted_together_pay_alike(side_bet):
    reads, best_line = READS[side_bet], SIDE_BETS[side_bet].best_line
    like = {reads(card): card for card in DECK}
    for cards in likely_winners(side_bet):
        assert best_line(cards) == best_line(tuple(like[reads(card)] for card in cards))


@pytest.mark.parametrize("side_bet", READ_RANKS_AND_SUIT_GROUPS)
def test_which_card_has_which_suit_makes_no_difference(side_bet):
    best_line = SIDE_BETS[side_bet].best_line
    for cards in likely_winners(side_bet):
        ranks, suits = sorted(card[0] for card in cards), (card[1] for card in cards)
        assert best_line(cards) == best_line(tuple(map(str.__add__, ranks, suits)))


def test_counting_by_kind_agrees_with_dealing_every_two_cards():
    deals = Counter(map(SIDE_BETS["sweetheart_16"].best_line, permutations(DECK * 2, 2)))
    dealt = {line.id: Fraction(ways, 104 * 103) for line, ways in deals.items() if line}
    assert line_chances("sweetheart_16", 2) == dealt


def test_one_deck_cannot_deal_two_eights_of_hearts():
    assert line_chances("sweetheart_16", 1)["eights_of_hearts"] == 0


def test_side_cards_come_from_a_deck_of_their_own():
    box, side = Fraction(comb(72, 2), comb(312, 2)), Fraction(comb(12, 3), comb(52, 3))
    assert line_chances("rulers_riches", 6)["five"] == box * side
