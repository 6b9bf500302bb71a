"""Which bets may start a round, insurance and even money."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec.structs import replace

from tables.blackjack.rules.round import DEALER, Bet, Box, Hand, Round
from tables.blackjack.rules.ruleset import BOXES, Rules
from tables.core.money import Money, in_chips
from tables.core.refusal import Refusal
from tables.core.sentences import Rule

_BOX = attrgetter("box")


def start_round(rules: Rules, bets: Iterable[Bet]) -> Round:
    boxes: dict[int, Box] = {}
    first, second, side_cards = [], [], 0
    for bet in sorted(bets, key=_BOX):
        check_bet(rules, bet)
        if bet.box in boxes:
            raise Refusal(Rule.BOX_LISTED_TWICE, box=bet.box)
        boxes[bet.box] = Box(bet, (Hand(bet.amount),))
        if bet.skipped in (None, "second"):
            first.append(bet.box)
        if bet.skipped in (None, "first"):
            second.append(bet.box)
        for side_bet in () if bet.skipped else bet.side_bets:
            if rules.side_bet(side_bet).looks_at == "box_and_side_cards":
                side_cards = 3
    if set(first).isdisjoint(second):
        raise Refusal(Rule.NO_BET)
    return Round(rules, boxes, (*first, DEALER, *second), side_cards)


def check_box_number(box: int) -> None:
    if box not in BOXES:
        raise Refusal(Rule.NO_SUCH_BOX, box=box)


def check_bet(rules: Rules, bet: Bet) -> None:
    check_box_number(bet.box)
    if bet.amount <= 0:
        if bet.side_bets:
            raise Refusal(Rule.SIDE_BET_ALONE, box=bet.box)
        raise Refusal(Rule.NO_MAIN_BET, box=bet.box)
    if bet.side_bets:
        check_side_bet_choice(rules, list(bet.side_bets))
        if not all(bet.side_bets.values()):
            raise Refusal(Rule.EMPTY_SIDE_BET, box=bet.box)
    for amount in (bet.amount, bet.for_dealer, *bet.side_bets.values()):
        if amount:
            check_chips_can_make(rules, amount)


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


def insure(round_: Round, number: int, amount: int) -> Round:
    rules = round_.rules
    if not offers_insurance(round_):
        if rules.insurance_against_ten:
            raise Refusal(Rule.INSURE_ACE_OR_TEN)
        raise Refusal(Rule.INSURE_ACE_ONLY)
    box = round_.boxes.get(number)
    if box is None or box.is_dead:
        raise Refusal(Rule.NO_BET_TO_INSURE, box=number)
    half = Money(full_insurance(rules, box.bet))
    if not rules.partial_insurance and amount != half:
        raise Refusal(Rule.INSURE_EXACTLY_HALF, box=number, half=half)
    if amount > half:
        raise Refusal(Rule.INSURE_HALF_AT_MOST, box=number, half=half)
    check_chips_can_make(rules, amount)
    return round_.with_box(replace(box, insurance=amount))


def objection_to_even_money(round_: Round, number: int) -> Refusal | None:
    if not round_.rules.offers_even_money:
        return Refusal(Rule.EVEN_MONEY_AT_3_TO_2)
    if round_.up_card_value != 11:
        return Refusal(Rule.EVEN_MONEY_ON_ACE)
    box = round_.boxes.get(number)
    if box is None or box.is_dead or not box.hands[0].is_blackjack:
        return Refusal(Rule.EVEN_MONEY_ON_BLACKJACK, box=number)
    if box.insurance:
        return Refusal(Rule.INSURE_OR_EVEN_MONEY, box=number)
    return None


def take_even_money(round_: Round, number: int) -> Round:
    if refusal := objection_to_even_money(round_, number):
        raise refusal
    return round_.with_box(replace(round_.boxes[number], even_money=True))
