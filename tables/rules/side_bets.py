"""Each side bet: the cards it looks at, and its lines, best first, with their default odds."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from tables.rules import patterns as p
from tables.rules.patterns import Cards
from tables.rules.refusal import gettext_noop as _

#: What joins the box's first two cards, which always come first.
Partners = Literal["none", "up_card", "dealer_two", "side_cards"]


class Line(NamedTuple):
    id: str
    name: str
    odds: int
    holds: Callable[[Cards], bool]


class SideBet(NamedTuple):
    id: str
    name: str
    partners: Partners
    lines: tuple[Line, ...]

    def best_line(self, cards: Cards) -> Line | None:
        for line in self.lines:
            if line.holds(cards):
                return line
        return None


def _sixteen(cards: Cards) -> bool:
    return p.value_sum(cards) == 16


def _matched_at(cards: Cards, low: int, high: int) -> bool:
    return low <= p.value_sum(cards[:2]) == p.value_sum(cards[2:]) <= high


def _suited_royals(cards: Cards) -> int:
    return p.most_of_one_suit(p.royals(cards))


# A paytable reads best as a table.
# fmt: off
ANY_PAIR = SideBet("any_pair", "Any Pair", "none", (
    Line("pair", _("Pair"), 11, lambda c: p.most_of_one_rank(c) == 2),
))

CLASSIC_SIDE_BETS = (
    SideBet("sweetheart_16", "Sweetheart 16", "none", (
        Line("eights_of_hearts", _("Two eights of hearts"), 200, lambda c: c == ("8H", "8H")),
        Line("hearts", _("16 in hearts"), 50, lambda c: _sixteen(c) and p.all_in_suit(c, "H")),
        Line("suited", _("16 in one suit"), 16,
             lambda c: _sixteen(c) and p.most_of_one_suit(c) == 2),
        Line("one_colour", _("16 in one colour"), 9, lambda c: _sixteen(c) and p.one_colour(c)),
        Line("any", _("Any 16"), 5, _sixteen),
    )),
    SideBet("noble_diamonds", "Noble Diamonds", "up_card", (
        Line("diamond_run", _("J-Q-K of diamonds"), 800,
             lambda c: p.jack_queen_king(c) and p.all_in_suit(c, "D")),
        Line("suited_run", _("J-Q-K of one suit"), 150,
             lambda c: p.jack_queen_king(c) and _suited_royals(c) == 3),
        Line("three_suited", _("Three royals of one suit"), 50, lambda c: _suited_royals(c) == 3),
        Line("run", _("J-Q-K"), 25, p.jack_queen_king),
        Line("three", _("Three royals"), 15, lambda c: len(p.royals(c)) == 3),
        Line("two_suited", _("Two royals of one suit"), 9, lambda c: _suited_royals(c) == 2),
        Line("two", _("Two royals"), 3, lambda c: len(p.royals(c)) == 2),
    )),
    SideBet("crimson_aces", "Crimson Aces", "dealer_two", (
        Line("three_red", _("Three or more red aces"), 99, lambda c: len(p.reds(p.aces(c))) >= 3),
        Line("three", _("Three or more aces"), 35, lambda c: len(p.aces(c)) >= 3),
        Line("two_red", _("Two red aces"), 24, lambda c: len(p.reds(p.aces(c))) == 2),
        Line("two", _("Two aces"), 9, lambda c: len(p.aces(c)) == 2),
        Line("one", _("One ace"), 1, lambda c: len(p.aces(c)) == 1),
    )),
    SideBet("lucky_for_sum", "Lucky For Sum", "dealer_two", (
        Line("40_up", _("Sum of 40 or more"), 10, lambda c: p.value_sum(c) >= 40),
        Line("38_39", _("Sum of 38 or 39"), 8, lambda c: p.value_sum(c) in (38, 39)),
        Line("36_37", _("Sum of 36 or 37"), 2, lambda c: p.value_sum(c) in (36, 37)),
    )),
    SideBet("pair_2_3_4", "Pair 2 3 4", "dealer_two", (
        Line("four_suited", _("Four of one suit"), 19, lambda c: p.most_of_one_suit(c) == 4),
        Line("two_pairs", _("Two pairs"), 10, lambda c: p.pairs(c) == 2),
        Line("three_of_a_rank", _("Three of a rank"), 6, lambda c: p.most_of_one_rank(c) == 3),
        Line("three_suited", _("Three of one suit"), 1, lambda c: p.most_of_one_suit(c) == 3),
    )),
    SideBet("deal_a_match", "Deal A Match", "dealer_two", (
        Line("13_14", _("Equal sums of 13 or 14"), 36, lambda c: _matched_at(c, 13, 14)),
        Line("12_down", _("Equal sums of 12 or less"), 11, lambda c: _matched_at(c, 4, 12)),
        Line("15_up", _("Equal sums of 15 or more"), 3, lambda c: _matched_at(c, 15, 22)),
    )),
    SideBet("flush_em_out", "Flush 'em Out", "side_cards", (
        Line("straight_flush", _("Straight flush"), 99, p.straight_flush),
        Line("five_suited", _("Five of one suit"), 24, lambda c: p.most_of_one_suit(c) == 5),
        Line("four_suited", _("Four of one suit"), 9, lambda c: p.most_of_one_suit(c) == 4),
        Line("three_and_two", _("Three of one suit, two of another"), 2,
             lambda c: p.suit_groups(c) == [3, 2]),
    )),
    SideBet("lucky_straights", "Lucky Straights", "side_cards", (
        Line("straight_flush", _("Straight flush"), 99, p.straight_flush),
        Line("five_in_a_row", _("Five ranks in a row"), 34, lambda c: p.longest_run(c) == 5),
        Line("four_in_a_row", _("Four ranks in a row"), 7, lambda c: p.longest_run(c) == 4),
        Line("three_in_a_row", _("Three ranks in a row"), 2, lambda c: p.longest_run(c) == 3),
    )),
    SideBet("pair_n_match", "Pair 'n Match", "side_cards", (
        Line("four_of_a_rank", _("Four or five of a rank"), 21,
             lambda c: p.most_of_one_rank(c) >= 4),
        Line("full_house", _("Full house"), 14, lambda c: p.rank_groups(c) == [3, 2]),
        Line("three_of_a_rank", _("Three of a rank"), 9, lambda c: p.most_of_one_rank(c) == 3),
        Line("two_pairs", _("Two pairs"), 7, lambda c: p.pairs(c) == 2),
    )),
    SideBet("rulers_riches", "Ruler's Riches", "side_cards", (
        Line("five", _("Five royals"), 39, lambda c: len(p.royals(c)) == 5),
        Line("four", _("Four royals"), 8, lambda c: len(p.royals(c)) == 4),
        Line("three", _("Three royals"), 4, lambda c: len(p.royals(c)) == 3),
        Line("two", _("Two royals"), 1, lambda c: len(p.royals(c)) == 2),
    )),
)
# fmt: on

SIDE_BETS = {side_bet.id: side_bet for side_bet in (ANY_PAIR, *CLASSIC_SIDE_BETS)}
