"""A side bet tried on sample cards, by the code that would pay it."""

from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.dealing import check_cards_exist, dealer_stands
from tables.blackjack.rules.round import Bet, Box, Hand, Round
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.side_bet_timing import sight_of, waits_for_second_card
from tables.blackjack.rules.side_bets.bet import SideBet, ratio_of
from tables.blackjack.rules.side_bets.measures import Cards
from tables.blackjack.rules.slots import FRONT
from tables.core.cards import Card, count
from tables.core.refusal import Refusal
from tables.wording.sentences import say


class Sample(NamedTuple):
    box: Cards
    dealer: Cards
    side: Cards
    markers: int | None


def verdict_on(bet: SideBet, sample: Sample, rules: Rules) -> str:
    _check_is_whole(bet, sample, rules)
    check_cards_exist(rules, sample.box + sample.dealer, sample.side)
    marked = Hand({FRONT: 1}, markers=("split",))
    box = Box((Bet(1, 1),), (marked,) * (sample.markers or 0), sample.box)
    round_ = Round(rules, {1: box}, (), 0, sample.dealer, side_cards=sample.side)
    if waits_for_second_card(bet, box, round_):
        return say(_("It waits for the dealer's second card."))
    line = bet.best_line(sight_of(bet, box, round_, FRONT))
    if line is None:
        return say(_("No line fits, so it loses."))
    wins, to = ratio_of(line.odds)
    return say(_("It pays {wins} to {to}, on “{line}”."), wins=wins, to=to, line=line.name)


def _check_is_whole(bet: SideBet, sample: Sample, rules: Rules) -> None:
    if bet.looks_at == "markers":
        if sample.markers is None:
            raise Refusal(_("Say how many markers the box was given."))
    elif bet.looks_at == "dealer_hand":
        if not _is_a_final_hand(sample.dealer, rules):
            raise Refusal(_("Give a hand that the dealer draws, up to the card that ends it."))
    elif len(sample.box) != 2:
        raise Refusal(_("Give the box two cards."))
    elif bet.looks_at == "box_and_side_cards":
        if len(sample.side) != 3:
            raise Refusal(_("Give three side cards."))
    elif not sample.dealer and (bet.looks_at != "box" or bet.reads_dealer_blackjack):
        raise Refusal(_("Give the dealer's up card, and the second card if it counts."))


def _is_a_final_hand(cards: tuple[Card, ...], rules: Rules) -> bool:
    stands = [dealer_stands(rules, *count(cards[:size])) for size in range(len(cards) + 1)]
    return stands[-1] and not any(stands[:-1])
