"""The two games and their side bets, as release 0.1.0 dealt them. Never change this file.

Round files, the log and older rule sets say only how they differ from these, so a change here
would change what was paid. New side bets go in the library, and new defaults in `ready`.
"""

from typing import Any

from tables.blackjack.rules.side_bets.bet import Line, SideBet
from tables.core.refusal import gettext_noop as _

# A paytable reads best as a table.
# fmt: off
SIDE_BETS = {
    "any_pair": SideBet("Any Pair", "box", (
        Line("pair", _("Pair"), 11, "ranks = 1"),
    )),
    "sweetheart_16": SideBet("Sweetheart 16", "box", (
        Line("eights_of_hearts", _("Two eights of hearts"), 200, "cards(8H) = 2"),
        Line("hearts", _("16 in hearts"), 50, "sum = 16 and cards(hearts) = 2"),
        Line("suited", _("16 in one suit"), 16, "sum = 16 and suits = 1"),
        Line("one_colour", _("16 in one colour"), 9, "sum = 16 and colours = 1"),
        Line("any", _("Any 16"), 5, "sum = 16"),
    )),
    "noble_diamonds": SideBet("Noble Diamonds", "box_and_up_card", (
        Line("diamond_run", _("J-Q-K of diamonds"), 800, "ranks(royals diamonds) = 3"),
        Line("suited_run", _("J-Q-K of one suit"), 150,
             "ranks(royals) = 3 and same_suit(royals) = 3"),
        Line("three_suited", _("Three royals of one suit"), 50, "same_suit(royals) = 3"),
        Line("run", _("J-Q-K"), 25, "ranks(royals) = 3"),
        Line("three", _("Three royals"), 15, "cards(royals) = 3"),
        Line("two_suited", _("Two royals of one suit"), 9, "same_suit(royals) = 2"),
        Line("two", _("Two royals"), 3, "cards(royals) = 2"),
    )),
    "crimson_aces": SideBet("Crimson Aces", "box_and_dealer", (
        Line("three_red", _("Three or more red aces"), 99, "cards(red aces) >= 3"),
        Line("three", _("Three or more aces"), 35, "cards(aces) >= 3"),
        Line("two_red", _("Two red aces"), 24, "cards(red aces) = 2"),
        Line("two", _("Two aces"), 9, "cards(aces) = 2"),
        Line("one", _("One ace"), 1, "cards(aces) = 1"),
    )),
    "lucky_for_sum": SideBet("Lucky For Sum", "box_and_dealer", (
        Line("40_up", _("Sum of 40 or more"), 10, "sum >= 40"),
        Line("38_39", _("Sum of 38 or 39"), 8, "sum = 38 to 39"),
        Line("36_37", _("Sum of 36 or 37"), 2, "sum = 36 to 37"),
    )),
    "pair_2_3_4": SideBet("Pair 2 3 4", "box_and_dealer", (
        Line("four_suited", _("Four of one suit"), 19, "same_suit = 4"),
        Line("two_pairs", _("Two pairs"), 10, "pairs = 2"),
        Line("three_of_a_rank", _("Three of a rank"), 6, "same_rank = 3"),
        Line("three_suited", _("Three of one suit"), 1, "same_suit = 3"),
    )),
    "deal_a_match": SideBet("Deal A Match", "box_and_dealer", (
        Line("13_14", _("Equal sums of 13 or 14"), 36,
             "sum(box) = sum(dealer) and sum(box) = 13 to 14"),
        Line("12_down", _("Equal sums of 12 or less"), 11,
             "sum(box) = sum(dealer) and sum(box) <= 12"),
        Line("15_up", _("Equal sums of 15 or more"), 3,
             "sum(box) = sum(dealer) and sum(box) >= 15"),
    )),
    "flush_em_out": SideBet("Flush 'em Out", "box_and_side_cards", (
        Line("straight_flush", _("Straight flush"), 99, "run = 5 and suits = 1"),
        Line("five_suited", _("Five of one suit"), 24, "same_suit = 5"),
        Line("four_suited", _("Four of one suit"), 9, "same_suit = 4"),
        Line("three_and_two", _("Three of one suit, two of another"), 2,
             "same_suit = 3 and suits = 2"),
    )),
    "lucky_straights": SideBet("Lucky Straights", "box_and_side_cards", (
        Line("straight_flush", _("Straight flush"), 99, "run = 5 and suits = 1"),
        Line("five_in_a_row", _("Five ranks in a row"), 34, "run = 5"),
        Line("four_in_a_row", _("Four ranks in a row"), 7, "run = 4"),
        Line("three_in_a_row", _("Three ranks in a row"), 2, "run = 3"),
    )),
    "pair_n_match": SideBet("Pair 'n Match", "box_and_side_cards", (
        Line("four_of_a_rank", _("Four or five of a rank"), 21, "same_rank >= 4"),
        Line("full_house", _("Full house"), 14, "same_rank = 3 and pairs = 2"),
        Line("three_of_a_rank", _("Three of a rank"), 9, "same_rank = 3"),
        Line("two_pairs", _("Two pairs"), 7, "pairs = 2"),
    )),
    "rulers_riches": SideBet("Ruler's Riches", "box_and_side_cards", (
        Line("five", _("Five royals"), 39, "cards(royals) = 5"),
        Line("four", _("Four royals"), 8, "cards(royals) = 4"),
        Line("three", _("Three royals"), 4, "cards(royals) = 3"),
        Line("two", _("Two royals"), 1, "cards(royals) = 2"),
    )),
}
# fmt: on

_BOTH = {
    "decks": 6,
    "continuous_shuffler": False,
    "shuffle_at_percent": 75,
    "burn_after_shuffle": True,
    "burn_on_dealer_change": True,
    "offer_exposed_card": False,
    "dealer_hits_soft_17": False,
    "original_bets_only": False,
    "blackjack_pays": "3:2",
    "double_after_split": True,
    "resplit_aces": False,
    "deal_both_split_hands": False,
    "round_down": False,
    "smallest_chip": 1,
    "names": {},
}

#: The fields of `Rules` that the release had.
GAMES: dict[str, dict[str, Any]] = {
    "free_bet": {
        **_BOTH,
        "shuffle_every_round": False,
        "hole_card": False,
        "dealer_22_pushes": True,
        "insurance_against_ten": False,
        "partial_insurance": True,
        "surrender": False,
        "free_double_totals": (9, 10, 11),
        "paid_doubles": False,
        "max_hands": 3,
        "free_splits": True,
        "split_aces_draw": False,
        "paytables": {"any_pair": SIDE_BETS["any_pair"].usual_odds},
        "side_bets_per_player": 1,
    },
    "classic": {
        **_BOTH,
        "shuffle_every_round": True,
        "hole_card": True,
        "dealer_22_pushes": False,
        "insurance_against_ten": True,
        "partial_insurance": False,
        "surrender": True,
        "free_double_totals": (),
        "paid_doubles": True,
        "max_hands": 2,
        "free_splits": False,
        "split_aces_draw": True,
        "paytables": {id_: bet.usual_odds for id_, bet in SIDE_BETS.items() if id_ != "any_pair"},
        "side_bets_per_player": 2,
    },
}
