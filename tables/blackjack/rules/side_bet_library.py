"""The side bets that come with Cutcard. To add one, write it here.

A rule set takes its own copy of each, so a change here never reaches a stored table or round.
"""

from tables.blackjack.rules import released
from tables.blackjack.rules.side_bets.bet import Line, SideBet
from tables.core.refusal import gettext_noop as _

# A paytable reads best as a table.
# fmt: off
LIBRARY = released.SIDE_BETS | {
    "twenty_one_plus_3": SideBet("21+3", "box_and_up_card", (
        Line("suited_trips", _("Suited three of a kind"), 9, "ranks = 1 and suits = 1"),
        Line("straight_flush", _("Straight flush"), 9, "run = 3 and suits = 1"),
        Line("trips", _("Three of a kind"), 9, "ranks = 1"),
        Line("straight", _("Straight"), 9, "run = 3"),
        Line("flush", _("Flush"), 9, "suits = 1"),
    )),
    "perfect_pairs": SideBet("Perfect Pairs", "box", (
        Line("perfect", _("Pair of one suit"), 25, "ranks = 1 and suits = 1"),
        Line("coloured", _("Pair of one colour"), 12, "ranks = 1 and colours = 1"),
        Line("mixed", _("Mixed pair"), 6, "ranks = 1"),
    )),
    "lucky_ladies": SideBet("Lucky Ladies", "box", (
        Line("queens_and_blackjack", _("Two Q♥ and a dealer blackjack"), 1000,
             "cards(QH) = 2 and dealer_blackjack"),
        Line("queens_of_hearts", _("Two queens of hearts"), 125, "cards(QH) = 2"),
        Line("matched", _("20 of one rank and suit"), 19, "total = 20 and ranks = 1 and suits = 1"),
        Line("suited", _("20 in one suit"), 9, "total = 20 and suits = 1"),
        Line("any", _("Any 20"), 4, "total = 20"),
    )),
    "lucky_lucky": SideBet("Lucky Lucky", "box_and_up_card", (
        Line("suited_777", _("7-7-7 of one suit"), 200, "cards(7) = 3 and suits = 1"),
        Line("suited_678", _("6-7-8 of one suit"), 100, "run(6 7 8) = 3 and suits = 1"),
        Line("777", _("7-7-7"), 50, "cards(7) = 3"),
        Line("678", _("6-7-8"), 30, "run(6 7 8) = 3"),
        Line("suited_21", _("21 in one suit"), 15, "total = 21 and suits = 1"),
        Line("21", _("Any 21"), 3, "total = 21"),
        Line("20", _("Any 20"), 2, "total = 20"),
        Line("19", _("Any 19"), 2, "total = 19"),
    )),
    "match_the_dealer": SideBet("Match the Dealer", "box_and_up_card", (
        Line("two_suited", _("Two suited matches"), 22, "suited_matches = 2"),
        Line("one_of_each", _("Two matches, one suited"), 15, "matches = 2 and suited_matches = 1"),
        Line("one_suited", _("One suited match"), 11, "suited_matches = 1"),
        Line("two_plain", _("Two matches"), 8, "matches = 2"),
        Line("one_plain", _("One match"), 4, "matches = 1"),
    )),
    "royal_match": SideBet("Royal Match", "box", (
        Line("royal", _("K-Q of one suit"), 25, "ranks(K Q) = 2 and suits = 1"),
        Line("suited", _("Two of one suit"), "5:2", "suits = 1"),
    )),
    "buster": SideBet("Buster", "dealer_hand", (
        Line("eight", _("Bust with eight or more cards"), 250, "total > 21 and cards >= 8"),
        Line("seven", _("Bust with seven cards"), 50, "total > 21 and cards = 7"),
        Line("six", _("Bust with six cards"), 12, "total > 21 and cards = 6"),
        Line("five", _("Bust with five cards"), 4, "total > 21 and cards = 5"),
        Line("four", _("Bust with four cards"), 2, "total > 21 and cards = 4"),
        Line("three", _("Bust with three cards"), 2, "total > 21 and cards = 3"),
    )),
    "push_22": SideBet("Push 22", "dealer_hand", (
        Line("suited", _("22 in one suit"), 50, "total = 22 and suits = 1"),
        Line("coloured", _("22 in one colour"), 20, "total = 22 and colours = 1"),
        Line("any", _("Any 22"), 8, "total = 22"),
    )),
    "pot_of_gold": SideBet("Pot of Gold", "markers", (
        Line("seven", _("Seven markers"), 1000, "markers >= 7"),
        Line("six", _("Six markers"), 300, "markers = 6"),
        Line("five", _("Five markers"), 100, "markers = 5"),
        Line("four", _("Four markers"), 60, "markers = 4"),
        Line("three", _("Three markers"), 30, "markers = 3"),
        Line("two", _("Two markers"), 10, "markers = 2"),
        Line("one", _("One marker"), 3, "markers = 1"),
    )),
}
# fmt: on
