"""What a hand may do. One check stands behind both "may I?" and "do it"."""

from msgspec.structs import replace

from tables.rules.cards import VALUE
from tables.rules.refusal import Refusal
from tables.rules.refusal import gettext_noop as _
from tables.rules.round import DECISIONS, Box, Decision, Due, Hand, Round
from tables.rules.ruleset import Rules


def doubles_free(hand: Hand, rules: Rules) -> bool:
    return len(hand.cards) == 2 and not hand.has_ace and hand.total in rules.free_double_totals


def splits_free(hand: Hand, rules: Rules) -> bool:
    return rules.free_splits and VALUE[hand.cards[0]] != 10


def is_free(decision: Decision, hand: Hand, rules: Rules) -> bool:
    """Whether the house puts up a Free Bet marker for it."""
    if decision == "double":
        return doubles_free(hand, rules)
    return decision == "split" and splits_free(hand, rules)


def cost_of(decision: Decision, round_: Round, due: Due) -> int:
    raises_stake = decision in ("double", "split")
    if raises_stake and not is_free(decision, round_.hand_at(due), round_.rules):
        return round_.boxes[due.box].bet.amount
    return 0


def has_ended(hand: Hand, box: Box, rules: Rules) -> bool:
    if hand.owed_card or len(hand.cards) < 2:
        return False
    if hand.total >= 21 or hand.last_decision in ("stand", "double", "surrender"):
        return True
    return _gets_one_card(hand, rules) and _against_split(hand, box, rules) is not None


def legal_decisions(round_: Round, due: Due) -> tuple[Decision, ...]:
    return tuple(decision for decision in DECISIONS if not objection(decision, round_, due))


def objection(decision: Decision, round_: Round, due: Due) -> Refusal | None:
    box, hand, rules = round_.boxes[due.box], round_.hand_at(due), round_.rules
    match decision:
        case "stand":
            return None
        case "split":
            return _against_split(hand, box, rules)
        case "surrender":
            return _against_surrender(hand, box, rules)
        case _ if _gets_one_card(hand, rules):
            return Refusal(_("Split aces get one card each."))
        case "double":
            return _against_double(hand, box, rules)
    return None


def decide(round_: Round, due: Due, decision: Decision) -> Round:
    if refusal := objection(decision, round_, due):
        raise refusal
    box, hand = round_.boxes[due.box], round_.hand_at(due)
    cost = cost_of(decision, round_, due)
    if decision == "split":
        kept = replace(hand, from_split=True).holding(hand.cards[:1])
        new = Hand(stake=cost, markers=() if cost else ("split",), from_split=True)
        hands: tuple[Hand, ...] = (kept, new.holding(hand.cards[1:]))
    else:
        if decision == "double":
            markers = hand.markers if cost else (*hand.markers, "double")
            hand = replace(hand, stake=hand.stake + cost, markers=markers)
        hands = (replace(hand, last_decision=decision, owed_card=decision in ("hit", "double")),)
    box = replace(box, hands=box.hands[: due.hand] + hands + box.hands[due.hand + 1 :])
    return replace(round_.with_box(box), acting_box=due.box)


def why_play_is_over(round_: Round, decision: Decision) -> Refusal:
    """The reason against a decision that comes when no hand is left to take it."""
    if round_.peeked_blackjack:
        return Refusal(_("The dealer has blackjack, which ends the round with no decisions."))
    box = [box for box in round_.boxes.values() if not box.is_dead][-1]
    hand = box.hands[-1]
    if _gets_one_card(hand, round_.rules):
        if decision == "split" and not round_.rules.resplit_aces:
            return Refusal(_("Aces split only once, and get one card each."))
        if decision == "split" and len(box.hands) == round_.rules.max_hands:
            return _has_most_hands(box)
        return Refusal(_("Split aces get one card each, and take no decision."))
    if hand.total == 21:
        return Refusal(_("Box {box} has 21, which stands by itself."), box=box.number)
    if hand.is_bust:
        return Refusal(_("Box {box} is bust, and takes no more decisions."), box=box.number)
    return Refusal(_("Every hand has ended, so “{decision}” is left over."), decision=decision)


def _gets_one_card(hand: Hand, rules: Rules) -> bool:
    return hand.is_split_ace and not rules.split_aces_draw


def _against_double(hand: Hand, box: Box, rules: Rules) -> Refusal | None:
    if len(hand.cards) != 2:
        return Refusal(_("Box {box} has drawn. A double is on two cards only."), box=box.number)
    if hand.from_split and not rules.double_after_split:
        return Refusal(_("A split hand may not double at this table."))
    if rules.paid_doubles or doubles_free(hand, rules):
        return None
    if not rules.free_double_totals:
        return Refusal(_("This table has no doubles."))
    if hand.has_ace:
        return Refusal(_("Box {box} holds an ace. A free double has no ace."), box=box.number)
    *lower, highest = sorted(set(rules.free_double_totals))
    return Refusal(
        _("Box {box} has {total}. Free doubles are on {lower} or {highest}.")
        if lower
        else _("Box {box} has {total}. Free doubles are on {highest} only."),
        box=box.number,
        total=hand.total,
        lower=", ".join(map(str, lower)),
        highest=highest,
    )


def _against_split(hand: Hand, box: Box, rules: Rules) -> Refusal | None:
    if len(hand.cards) != 2:
        return Refusal(_("Box {box} has drawn. A split is of two cards only."), box=box.number)
    if VALUE[hand.cards[0]] != VALUE[hand.cards[1]]:
        return Refusal(_("Box {box} cannot split: the cards differ in value."), box=box.number)
    if len(box.hands) >= rules.max_hands:
        return _has_most_hands(box)
    if hand.is_split_ace and not rules.resplit_aces:
        return Refusal(_("Aces split only once."))
    return None


def _has_most_hands(box: Box) -> Refusal:
    return Refusal(
        _("Box {box} has already split to {hands} hands, the most allowed."),
        box=box.number,
        hands=len(box.hands),
    )


def _against_surrender(hand: Hand, box: Box, rules: Rules) -> Refusal | None:
    if not rules.surrender:
        return Refusal(_("There is no surrender in this game."))
    if hand.from_split:
        return Refusal(_("Box {box} has split, and may not surrender."), box=box.number)
    if len(hand.cards) != 2:
        return Refusal(_("Box {box} has hit. Surrender is a first decision only."), box=box.number)
    return None
