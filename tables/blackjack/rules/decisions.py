"""What a hand may do. One check stands behind both "may I?" and "do it"."""

from msgspec.structs import replace

from tables.blackjack.rules.round import DECISIONS, Box, Decision, Due, Hand, Round
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import FRONT, slot_at, slot_label
from tables.core.cards import VALUE
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.sentences import Rule


def doubles_free(hand: Hand, rules: Rules) -> bool:
    has_the_cards = len(hand.cards) == 2 or rules.double_any_cards
    return hand.total in rules.free_double_totals and has_the_cards and not hand.has_ace


def doubles_for_money(hand: Hand, rules: Rules) -> bool:
    totals = rules.paid_double_totals
    return rules.paid_doubles and (totals is None or (not hand.soft and hand.total in totals))


def splits_free(hand: Hand, rules: Rules) -> bool:
    return rules.free_splits and VALUE[hand.cards[0]] not in rules.paid_split_values


def is_free(decision: Decision, hand: Hand, rules: Rules) -> bool:
    """Whether the house puts up a Free Bet marker for it."""
    if decision == "double":
        return doubles_free(hand, rules)
    return decision == "split" and splits_free(hand, rules)


def paid_decisions(rules: Rules) -> list[Decision]:
    """Those that cost a stake on some hand, and that a bet behind may therefore decline."""
    totals = rules.paid_double_totals
    # A hard hand with an ace has three cards or more, and never doubles free.
    free = () if rules.double_any_cards else rules.free_double_totals
    is_paid: dict[Decision, bool] = {
        "double": rules.paid_doubles and (totals is None or not set(totals) <= set(free)),
        "split": not rules.free_splits or bool(rules.paid_split_values),
    }
    return [decision for decision in is_paid if is_paid[decision]]


def costs_of(decision: Decision, round_: Round, due: Due) -> dict[int, int]:
    """What each place on the hand puts up, unless it declines. Empty if the decision is free."""
    box = round_.boxes[due.box]
    hand = box.hands[due.hand]
    if decision not in ("double", "split") or is_free(decision, hand, round_.rules):
        return {}
    return {place: box.bet_at(place).amount for place in hand.stakes}


def cost_of(decision: Decision, round_: Round, due: Due) -> int:
    """What it costs the one who decides."""
    return costs_of(decision, round_, due).get(FRONT, 0)


def has_ended(hand: Hand, box: Box, rules: Rules) -> bool:
    if hand.owed_card or len(hand.cards) < 2:
        return False
    if hand.total >= 21 or hand.last_decision in ("stand", "double", "surrender"):
        return True
    if len(hand.cards) == rules.charlie:
        return True
    if not (hand.from_split and _gets_one_card(hand, rules)):
        return False
    return _against_split(hand, box, rules) is not None


def legal_decisions(round_: Round, due: Due) -> tuple[Decision, ...]:
    return tuple(decision for decision in DECISIONS if not objection(decision, round_, due))


def objection(
    decision: Decision, round_: Round, due: Due, amount: int | None = None
) -> Refusal | None:
    """`amount` is what a double for less puts up."""
    if amount is not None:
        return objection(decision, round_, due) or _against_amount(decision, round_, due, amount)
    if decision == "stand":
        return None
    box = round_.boxes[due.box]
    hand, rules = box.hands[due.hand], round_.rules
    match decision:
        case "split":
            return _against_split(hand, box, rules)
        case "surrender":
            return _against_surrender(hand, box, round_)
        case _ if hand.from_split and _gets_one_card(hand, rules):
            return Refusal(Rule.SPLIT_ACES_GET_ONE_CARD)
        case "double":
            return _against_double(hand, box, rules)
    return None


def decide(
    round_: Round,
    due: Due,
    decision: Decision,
    amount: int | None = None,
    declined: tuple[int, ...] = (),
) -> Round:
    """`declined` has the places that do not follow a paid double or split."""
    if refusal := objection(decision, round_, due, amount):
        raise refusal
    if declined:
        check_may_decline(decision, round_, due, declined)
    box = round_.boxes[due.box]
    hand = box.hands[due.hand]
    hands: tuple[Hand, ...]
    if decision in ("double", "split"):
        costs = costs_of(decision, round_, due)
        paid = {place: cost for place, cost in costs.items() if place not in declined}
        if amount:
            paid[FRONT] = amount
        hands = _split(hand, paid) if decision == "split" else (_doubled(hand, paid),)
    else:
        hands = (replace(hand, last_decision=decision, owed_card=decision == "hit"),)
    hands = box.hands[: due.hand] + hands + box.hands[due.hand + 1 :]
    box = Box(box.bets, hands, box.first_two, box.insurance, box.even_money)
    return replace(round_, boxes=round_.boxes | {due.box: box}, acting_box=due.box)


def check_may_decline(
    decision: Decision, round_: Round, due: Due, declined: tuple[int, ...]
) -> None:
    costs = costs_of(decision, round_, due)
    for place in declined:
        if not costs:
            raise Refusal(Rule.NOTHING_TO_DECLINE)
        if place == FRONT:
            raise Refusal(Rule.FRONT_CANNOT_DECLINE, box=due.box)
        if place not in costs:
            raise Refusal(Rule.CANNOT_DECLINE, box=slot_label(slot_at(due.box, place)))


def _split(hand: Hand, paid: dict[int, int]) -> tuple[Hand, Hand]:
    """With nothing `paid`, it is free, and every bet on the hand goes on both."""
    kept = replace(hand, from_split=True).holding(hand.cards[:1])
    stakes = paid or dict.fromkeys(hand.stakes, 0)
    new = Hand(stakes, markers=() if paid else ("split",), from_split=True)
    return kept, new.holding(hand.cards[1:])


def _doubled(hand: Hand, paid: dict[int, int]) -> Hand:
    stakes = {place: stake + paid.get(place, 0) for place, stake in hand.stakes.items()}
    markers = hand.markers if paid else (*hand.markers, "double")
    return replace(hand, stakes=stakes, markers=markers, last_decision="double", owed_card=True)


def why_play_is_over(round_: Round, decision: Decision) -> Refusal:
    """The reason against a decision that comes when no hand is left to take it."""
    if round_.peeked_blackjack:
        return Refusal(Rule.DEALER_HAS_BLACKJACK)
    box = [box for box in round_.boxes.values() if not box.is_dead][-1]
    hand = box.hands[-1]
    if _gets_one_card(hand, round_.rules):
        if decision == "split" and not round_.rules.resplit_aces:
            return Refusal(Rule.ACES_SPLIT_ONCE_FOR_ONE_CARD)
        if decision == "split" and len(box.hands) == round_.rules.max_hands:
            return _has_most_hands(box)
        return Refusal(Rule.SPLIT_ACES_DO_NOT_DECIDE)
    if hand.total == 21:
        return Refusal(Rule.STANDS_ON_21, box=box.number)
    if hand.is_bust:
        return Refusal(Rule.IS_BUST, box=box.number)
    if hand.is_charlie(round_.rules):
        return Refusal(Rule.CHARLIE_STANDS, box=box.number)
    return Refusal(Rule.DECISION_LEFT_OVER, decision=decision)


def _gets_one_card(hand: Hand, rules: Rules) -> bool:
    return hand.is_split_ace and not rules.split_aces_draw


def _against_double(hand: Hand, box: Box, rules: Rules) -> Refusal | None:
    if len(hand.cards) != 2 and not rules.double_any_cards:
        return Refusal(Rule.DOUBLE_ON_TWO_CARDS, box=box.number)
    if hand.from_split and not rules.double_after_split:
        return Refusal(Rule.NO_DOUBLE_AFTER_SPLIT)
    if doubles_for_money(hand, rules) or doubles_free(hand, rules):
        return None
    if rules.paid_doubles and rules.paid_double_totals:
        return Refusal(
            Rule.NO_SOFT_DOUBLE if hand.soft else Rule.DOUBLE_TOTALS,
            box=box.number,
            total=hand.total,
            totals=", ".join(map(str, sorted(_totals_that_double(hand, rules)))),
        )
    if not rules.free_double_totals:
        return Refusal(Rule.NO_DOUBLES)
    if hand.has_ace:
        return Refusal(Rule.FREE_DOUBLE_HAS_NO_ACE, box=box.number)
    *lower, highest = sorted(set(rules.free_double_totals))
    return Refusal(
        Rule.FREE_DOUBLE_TOTALS if lower else Rule.FREE_DOUBLE_TOTAL,
        box=box.number,
        total=hand.total,
        lower=", ".join(map(str, lower)),
        highest=highest,
    )


def _totals_that_double(hand: Hand, rules: Rules) -> set[int]:
    free = () if hand.has_ace else rules.free_double_totals
    return {*free, *(rules.paid_double_totals or ())}


def _against_amount(decision: Decision, round_: Round, due: Due, amount: int) -> Refusal | None:
    rules, most = round_.rules, cost_of(decision, round_, due)
    if decision != "double":
        return Refusal(Rule.ONLY_DOUBLE_FOR_LESS)
    if not most:
        return Refusal(Rule.FREE_DOUBLE_HAS_NO_AMOUNT)
    if amount != most and not rules.double_for_less:
        return Refusal(Rule.NO_DOUBLE_FOR_LESS, bet=Money(most))
    if not 0 < amount <= most or amount % rules.smallest_chip:
        return Refusal(
            Rule.DOUBLE_RANGE, box=due.box, chip=Money(rules.smallest_chip), bet=Money(most)
        )
    return None


def _against_split(hand: Hand, box: Box, rules: Rules) -> Refusal | None:
    if len(hand.cards) != 2:
        return Refusal(Rule.SPLIT_TWO_CARDS, box=box.number)
    if VALUE[hand.cards[0]] != VALUE[hand.cards[1]]:
        return Refusal(Rule.SPLIT_EQUAL_VALUES, box=box.number)
    if len(box.hands) >= rules.max_hands:
        return _has_most_hands(box)
    if hand.is_split_ace and not rules.resplit_aces:
        return Refusal(Rule.ACES_SPLIT_ONCE)
    return None


def _has_most_hands(box: Box) -> Refusal:
    return Refusal(Rule.MOST_HANDS, box=box.number, hands=len(box.hands))


def _against_surrender(hand: Hand, box: Box, round_: Round) -> Refusal | None:
    if not round_.rules.surrender:
        return Refusal(Rule.NO_SURRENDER)
    if round_.up_card_value == 11 and not round_.rules.hole_card:
        return Refusal(Rule.NO_SURRENDER_TO_ACE)
    if hand.from_split:
        return Refusal(Rule.NO_SURRENDER_AFTER_SPLIT, box=box.number)
    if len(hand.cards) != 2:
        return Refusal(Rule.SURRENDER_FIRST, box=box.number)
    return None
