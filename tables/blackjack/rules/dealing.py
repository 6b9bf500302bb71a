"""The order of a round: what is due, and where each card goes."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tables.blackjack.rules.betting import offers_insurance
from tables.blackjack.rules.decisions import has_ended
from tables.blackjack.rules.round import DEALER, Box, Due, Hand, Round
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.side_bet_timing import waits_for_second_card
from tables.core.cards import VALUE, Card, count, make_blackjack
from tables.core.refusal import Refusal
from tables.core.sentences import Rule

_DEALER_CARD, _HOLE, _SIDE_CARD = Due("card"), Due("hole"), Due("side_card")
_INSURANCE, _PEEK, _TURN, _PAY = Due("insurance"), Due("peek"), Due("turn"), Due("pay")


def what_is_due(round_: Round) -> Due:
    if round_.to_deal:
        return Due("card", round_.to_deal[0])
    if len(round_.dealer) == 1:
        if due := _due_before_the_dealers_turn(round_):
            return due
        if round_.hole == "down":
            return _TURN
    return _DEALER_CARD if _dealer_draws(round_) else _PAY


def deal_opening(round_: Round, cards: tuple[Card, ...]) -> Round:
    """The whole opening deal at once, which is quicker than `deal_card` for each."""
    dealt: dict[int, tuple[Card, ...]] = {}
    for number, card in zip(round_.to_deal, cards, strict=False):
        dealt[number] = dealt[number] + (card,) if number in dealt else (card,)
    boxes = {}
    for number, box in round_.boxes.items():
        first_two = dealt.get(number, ())
        hand = Hand(box.hands[0].stakes, first_two, *count(first_two))
        boxes[number] = Box(box.bets, (hand,), first_two, box.insurance)
    return Round(round_.rules, boxes, (), round_.side_cards_wanted, dealt[DEALER])


def deal_card(round_: Round, due: Due, card: Card) -> Round:
    if due.box == DEALER:
        return replace(round_, dealer=(*round_.dealer, card), to_deal=round_.to_deal[1:])
    box = round_.boxes[due.box]
    hand = box.hands[due.hand]
    hand = hand.holding((*hand.cards, card))
    hands = (*box.hands[: due.hand], hand, *box.hands[due.hand + 1 :])
    first_two = hand.cards if round_.to_deal else box.first_two
    box = Box(box.bets, hands, first_two, box.insurance, box.even_money)
    return replace(round_, boxes=round_.boxes | {due.box: box}, to_deal=round_.to_deal[1:])


def turn_hole_card(round_: Round, card: Card) -> Round:
    dealer = (*round_.dealer, card)
    if round_.peeked_blackjack not in (None, make_blackjack(dealer)):
        raise Refusal(Rule.CONTRADICTS_PEEK)
    return replace(round_, dealer=dealer, hole="turned")


def card_in_excess(cards: Iterable[Card], decks: int) -> Card | None:
    """A card of which there are more copies than the decks hold."""
    return next((card for card, copies in Counter(cards).items() if copies > decks), None)


def check_cards_exist(
    rules: Rules, cards: Sequence[Card | None], side_cards: Sequence[Card]
) -> None:
    repeats = len(cards) - len(set(cards))
    if repeats >= rules.decks and (card := card_in_excess(filter(None, cards), rules.decks)):
        raise Refusal(Rule.TOO_MANY_COPIES, card=card, decks=rules.decks)
    if side_cards and (card := card_in_excess(side_cards, 1)):
        raise Refusal(Rule.SIDE_CARD_REPEATED, card=card)


def _due_before_the_dealers_turn(round_: Round) -> Due | None:
    rules = round_.rules
    if rules.hole_card and round_.hole == "none":
        return _HOLE
    if len(round_.side_cards) < round_.side_cards_wanted:
        return _SIDE_CARD
    if VALUE[round_.dealer[0]] >= 10:
        if not round_.insurance_closed and offers_insurance(round_):
            return _INSURANCE
        if round_.hole == "down" and round_.peeked_blackjack is None:
            return _PEEK
        if round_.peeked_blackjack:
            return None
    for number, box in round_.boxes.items():
        if number >= round_.acting_box and (due := due_from_box(box, rules)):
            return due
    return None


def due_from_box(box: Box, rules: Rules) -> Due | None:
    """What a box needs next, or None once it has been played to its end."""
    front = box.bets[0]
    if front.skipped:
        return None
    if rules.deal_both_split_hands:
        for index, hand in enumerate(box.hands):
            if len(hand.cards) < 2:
                return Due("card", front.box, index)
    for index, hand in enumerate(box.hands):
        if hand.owed_card or len(hand.cards) < 2:
            return Due("card", front.box, index)
        if hand.last_decision != "stand" and not has_ended(hand, box, rules):
            return Due("decision", front.box, index)
    return None


def dealer_stands(rules: Rules, total: int, soft: bool) -> bool:
    return total > 17 or (total == 17 and not (soft and rules.dealer_hits_soft_17))


def _dealer_draws(round_: Round) -> bool:
    total, soft = count(round_.dealer)
    if dealer_stands(round_.rules, total, soft):
        return False
    for box in round_.boxes.values():
        if not box.bets[0].skipped and _waits_on_dealer(box, round_):
            return True
    return False


def _waits_on_dealer(box: Box, round_: Round) -> bool:
    """Whether the dealer's next card could matter to any wager on the box."""
    rules, waits_on_blackjack = round_.rules, False
    for hand in box.hands:
        if hand.total > 21 or hand.last_decision == "surrender":
            continue
        if not (len(hand.cards) == rules.charlie or (hand.total == 21 and hand.is_blackjack)):
            return True
        waits_on_blackjack |= len(box.even_money) < len(box.bets)
    if (waits_on_blackjack or any(box.insurance.values())) and round_.dealer_may_have_blackjack:
        return True
    for bet in box.bets:
        for side_bet in map(rules.side_bet, bet.side_bets):
            if side_bet.looks_at == "dealer_hand" or waits_for_second_card(side_bet, box, round_):
                return True
    return False
