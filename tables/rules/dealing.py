"""The order of a round: what is due, and where each card goes."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from tables.rules.betting import offers_insurance
from tables.rules.cards import Card, count, make_blackjack
from tables.rules.decisions import has_ended
from tables.rules.refusal import Refusal
from tables.rules.refusal import gettext_noop as _
from tables.rules.round import DEALER, Box, Due, Round
from tables.rules.ruleset import Rules
from tables.rules.sights import waits_for_second_card


def what_is_due(round_: Round) -> Due:
    if round_.to_deal:
        return Due("card", round_.to_deal[0])
    if round_.rules.hole_card and round_.hole == "none":
        return Due("hole")
    if len(round_.side_cards) < round_.side_cards_wanted:
        return Due("side_card")
    if not round_.insurance_closed and offers_insurance(round_):
        return Due("insurance")
    if round_.hole == "down" and round_.peeked_blackjack is None and round_.up_card_value >= 10:
        return Due("peek")
    if not round_.peeked_blackjack and (due := _due_from_players(round_)):
        return due
    if round_.hole == "down":
        return Due("turn")
    return Due("card", DEALER) if _dealer_draws(round_) else Due("pay")


def deal_card(round_: Round, due: Due, card: Card) -> Round:
    if due.box == DEALER:
        return replace(round_, dealer=(*round_.dealer, card), to_deal=round_.to_deal[1:])
    box = round_.boxes[due.box]
    hand = box.hands[due.hand]
    hand = hand.holding((*hand.cards, card))
    box = replace(
        box,
        hands=(*box.hands[: due.hand], hand, *box.hands[due.hand + 1 :]),
        first_two=hand.cards if round_.to_deal else box.first_two,
    )
    return replace(round_, boxes=round_.boxes | {due.box: box}, to_deal=round_.to_deal[1:])


def turn_hole_card(round_: Round, card: Card) -> Round:
    dealer = (*round_.dealer, card)
    if round_.peeked_blackjack not in (None, make_blackjack(dealer)):
        raise Refusal(_("That card contradicts the peek. Check the card, or call the pit."))
    return replace(round_, dealer=dealer, hole="turned")


def card_in_excess(cards: Iterable[Card], decks: int) -> Card | None:
    """A card of which there are more copies than the decks hold."""
    return next((card for card, copies in Counter(cards).items() if copies > decks), None)


def check_cards_exist(rules: Rules, cards: Iterable[Card], side_cards: Iterable[Card]) -> None:
    if card := card_in_excess(cards, rules.decks):
        raise Refusal(
            _("There are more copies of {card} than the {decks}-deck shoe holds."),
            card=card,
            decks=rules.decks,
        )
    if card := card_in_excess(side_cards, 1):
        raise Refusal(_("The side deck is a single deck, and cannot repeat {card}."), card=card)


def _due_from_players(round_: Round) -> Due | None:
    for number, box in round_.boxes.items():
        if number >= round_.acting_box and (due := due_from_box(box, round_.rules)):
            return due
    return None


def due_from_box(box: Box, rules: Rules) -> Due | None:
    """None once it has been played to its end."""
    if box.is_dead:
        return None
    if rules.deal_both_split_hands:
        for index, hand in enumerate(box.hands):
            if len(hand.cards) < 2:
                return Due("card", box.number, index)
    for index, hand in enumerate(box.hands):
        if hand.owed_card or len(hand.cards) < 2:
            return Due("card", box.number, index)
        if not has_ended(hand, box, rules):
            return Due("decision", box.number, index)
    return None


def dealer_stands(rules: Rules, total: int, soft: bool) -> bool:
    return total > 17 or (total == 17 and not (soft and rules.dealer_hits_soft_17))


def _dealer_draws(round_: Round) -> bool:
    if dealer_stands(round_.rules, *count(round_.dealer)):
        return False
    return any(_waits_on_dealer(box, round_) for box in round_.boxes.values())


def _waits_on_dealer(box: Box, round_: Round) -> bool:
    """Whether the dealer's next card could matter to any wager on the box."""
    if box.is_dead:
        return False
    rules, waits_on_blackjack = round_.rules, box.insurance > 0
    for hand in box.hands:
        if hand.is_blackjack or hand.is_charlie(rules):
            waits_on_blackjack |= not box.even_money
        elif not (hand.is_bust or hand.is_surrendered):
            return True
    if waits_on_blackjack and round_.dealer_may_have_blackjack:
        return True
    return any(
        bet.looks_at == "dealer_hand" or waits_for_second_card(bet, box, round_)
        for bet in map(rules.side_bet, box.bet.side_bets)
    )
