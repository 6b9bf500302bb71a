"""Which bets may start a round, insurance and even money."""

from collections.abc import Iterable

from msgspec.structs import replace

from tables.blackjack.rules.round import BET_ORDER, DEALER, Bet, Box, Hand, Round
from tables.blackjack.rules.ruleset import BOXES, Rules
from tables.blackjack.rules.slots import FRONT, Slot, box_in, place_in, slot_label
from tables.core.money import Money, in_chips
from tables.core.refusal import Refusal
from tables.core.sentences import Rule


def start_round(rules: Rules, bets: Iterable[Bet]) -> Round:
    boxes: dict[int, Box] = {}
    first, second, side_cards = [], [], 0
    for bet in sorted(bets, key=BET_ORDER):
        check_bet(rules, bet)
        if bet.box in boxes or bet.place != FRONT:
            box = _with_bet_behind(boxes.get(bet.box), bet)
        else:
            box = Box((bet,), (Hand({FRONT: bet.amount}),))
            if bet.skipped in (None, "second"):
                first.append(bet.box)
            if bet.skipped in (None, "first"):
                second.append(bet.box)
        boxes[bet.box] = box
        if bet.side_bets and not box.bets[0].skipped:
            for side_bet in bet.side_bets:
                if rules.side_bet(side_bet).looks_at == "box_and_side_cards":
                    side_cards = 3
    if set(first).isdisjoint(second):
        raise Refusal(Rule.NO_BET)
    return Round(rules, boxes, (*first, DEALER, *second), side_cards)


def _with_bet_behind(box: Box | None, bet: Bet) -> Box:
    if box is None or bet.place > len(box.bets) + 1:
        raise Refusal(Rule.NOTHING_IN_FRONT, box=slot_label(bet.slot))
    if bet.place <= len(box.bets):
        raise Refusal(Rule.BOX_LISTED_TWICE, box=slot_label(bet.slot))
    return Box((*box.bets, bet), (Hand(box.hands[0].stakes | {bet.place: bet.amount}),))


def check_box_number(box: int) -> None:
    if box not in BOXES:
        raise Refusal(Rule.NO_SUCH_BOX, box=box)


def check_place_exists(rules: Rules, place: int) -> None:
    if not FRONT <= place <= rules.bets_per_box:
        most = rules.bets_per_box
        raise Refusal(Rule.MOST_PLACES, most=most) if most > 1 else Refusal(Rule.ONE_BET_A_BOX)


def check_bet(rules: Rules, bet: Bet) -> None:
    check_box_number(bet.box)
    if bet.place != FRONT:
        check_place_exists(rules, bet.place)
        if bet.for_dealer or bet.skipped:
            raise Refusal(Rule.ONLY_IN_FRONT, box=bet.box)
    if bet.amount <= 0:
        why = Rule.SIDE_BET_ALONE if bet.side_bets else Rule.NO_MAIN_BET
        raise Refusal(why, box=slot_label(bet.slot))
    check_chips_can_make(rules, bet.amount)
    if bet.for_dealer:
        check_chips_can_make(rules, bet.for_dealer)
    if bet.side_bets:
        check_side_bet_choice(rules, list(bet.side_bets))
        for stake in bet.side_bets.values():
            if not stake:
                raise Refusal(Rule.EMPTY_SIDE_BET, box=slot_label(bet.slot))
            check_chips_can_make(rules, stake)


def check_side_bet_choice(rules: Rules, side_bets: list[str]) -> None:
    for side_bet in side_bets:
        if side_bet not in rules.paytables:
            raise Refusal(
                Rule.NO_SUCH_SIDE_BET, game=rules.name_of(rules.game), side_bet=side_bet[:40]
            )
    if len(side_bets) > rules.side_bets_per_player:
        raise Refusal(Rule.MOST_SIDE_BETS, most=rules.side_bets_per_player, asked=len(side_bets))


def check_chips_can_make(rules: Rules, amount: int) -> None:
    if amount < 0:
        raise Refusal(Rule.NEGATIVE_STAKE, amount=Money(amount))
    if amount % rules.smallest_chip:
        raise Refusal(Rule.WHOLE_CHIPS, amount=Money(amount), chip=Money(rules.smallest_chip))


def offers_insurance(round_: Round) -> bool:
    return round_.up_card_value >= (10 if round_.rules.insurance_against_ten else 11)


def full_insurance(rules: Rules, bet: Bet) -> int:
    return in_chips(bet.amount, 2, rules.smallest_chip, down=True)


def cards_in_the_deal(started: Round) -> int:
    """Of a round that has no card yet. The hole card counts."""
    return len(started.to_deal) + started.rules.hole_card


def insure(round_: Round, slot: Slot, amount: int) -> Round:
    rules = round_.rules
    if not offers_insurance(round_):
        if rules.insurance_against_ten:
            raise Refusal(Rule.INSURE_ACE_OR_TEN)
        raise Refusal(Rule.INSURE_ACE_ONLY)
    bet = round_.live_bet(slot)
    if bet is None:
        raise Refusal(Rule.NO_BET_TO_INSURE, box=slot_label(slot))
    half = full_insurance(rules, bet)
    if not rules.partial_insurance and amount != half:
        raise Refusal(Rule.INSURE_EXACTLY_HALF, box=slot_label(slot), half=Money(half))
    if amount > half:
        raise Refusal(Rule.INSURE_HALF_AT_MOST, box=slot_label(slot), half=Money(half))
    check_chips_can_make(rules, amount)
    box = round_.boxes[bet.box]
    return round_.with_box(replace(box, insurance=box.insurance | {bet.place: amount}))


def objection_to_even_money(round_: Round, slot: Slot) -> Refusal | None:
    """Insurance is no objection here, since even money may be taken in place of it."""
    if not round_.rules.offers_even_money:
        return Refusal(Rule.EVEN_MONEY_AT_3_TO_2)
    if round_.up_card_value != 11:
        return Refusal(Rule.EVEN_MONEY_ON_ACE)
    bet = round_.live_bet(slot)
    if bet is None or not round_.boxes[bet.box].hands[0].is_blackjack:
        return Refusal(Rule.EVEN_MONEY_ON_BLACKJACK, box=slot_label(slot))
    return None


def take_even_money(round_: Round, slot: Slot) -> Round:
    if refusal := objection_to_even_money(round_, slot):
        raise refusal
    box, place = round_.boxes[box_in(slot)], place_in(slot)
    if box.insurance.get(place):
        raise Refusal(Rule.INSURE_OR_EVEN_MONEY, box=slot_label(slot))
    return round_.with_box(replace(box, even_money=tuple(sorted({*box.even_money, place}))))
