"""What each wager is worth, as soon as the face-up cards decide it."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tables.blackjack.rules.dealing import due_from_box, what_is_due
from tables.blackjack.rules.round import Box, Hand, Round
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.side_bet_timing import sight_of, waits_for_second_card
from tables.blackjack.rules.side_bets.bet import SideBet, ratio_of
from tables.blackjack.rules.slots import Slot, slot_at
from tables.core.cards import count
from tables.core.money import in_chips

Outcome = Literal["blackjack", "win", "lose", "push", "bust", "surrender", "dead", "void"]

MAIN = "main"
INSURANCE = "insurance"
FOR_DEALER = "for_dealer"
#: How a hand wins without beating the dealer's total.
CHARLIE = "charlie"
EVEN_MONEY = "even_money"


class Wager(Struct, frozen=True, gc=False):
    """What one bet has on one hand, or beside the box."""

    box: int
    place: int
    #: MAIN, INSURANCE, FOR_DEALER or a side bet's id.
    kind: str
    #: Real money at risk.
    stake: int
    #: Which of the box's hands, from 0. Only MAIN wagers go past the first.
    hand: int = 0
    #: The worth of the Free Bet markers on it.
    free_stake: int = 0
    #: None while it is undecided.
    outcome: Outcome | None = None
    #: The player's gain, beyond the stake.
    net: int = 0
    #: The side bet's winning line, or CHARLIE or EVEN_MONEY for a hand that won so.
    line: str | None = None
    #: What rounding to the smallest chip added to `net`, beyond rounding to the cent below.
    rounding: int = 0

    @property
    def slot(self) -> Slot:
        return slot_at(self.box, self.place)

    @property
    def key(self) -> tuple[Slot, str, int]:
        return self.slot, self.kind, self.hand


#: The last four fields of a wager.
_Result = tuple[Outcome | None, int, str | None, int]
_UNDECIDED: _Result = (None, 0, None, 0)


def wagers_of(round_: Round) -> list[Wager]:
    """Every wager of the round, box by box and place by place."""
    is_over = what_is_due(round_).step == "pay"
    wagers = []
    for number, box in round_.boxes.items():
        for bet in box.bets:
            place = bet.place
            for index, hand in enumerate(box.hands):
                if (stake := hand.stakes.get(place)) is not None:
                    free, original = len(hand.markers) * bet.amount, 0 if index else bet.amount
                    result = _on_hand(hand, box, place, round_, is_over, stake, free, original)
                    wagers.append(Wager(number, place, MAIN, stake, index, free, *result))
            if stake := bet.for_dealer:
                result = _on_hand(box.hands[0], box, place, round_, is_over, stake, 0, stake)
                wagers.append(Wager(number, place, FOR_DEALER, stake, 0, 0, *result))
            for side_bet, stake in bet.side_bets.items():
                result = _on_side_bet(side_bet, stake, box, place, round_, is_over)
                wagers.append(Wager(number, place, side_bet, stake, 0, 0, *result))
            if stake := box.insurance.get(place):
                result = _on_insurance(stake, round_)
                wagers.append(Wager(number, place, INSURANCE, stake, 0, 0, *result))
    return wagers


def net_by_slot(wagers: Iterable[Wager]) -> Counter[Slot]:
    nets: Counter[Slot] = Counter()
    for wager in wagers:
        nets[wager.slot] += wager.net
    return nets


def voided(wagers: list[Wager]) -> list[Wager]:
    """Every stake goes back, and anything paid early is reversed."""
    return [replace(wager, outcome="void", net=0, line=None, rounding=0) for wager in wagers]


def at_odds(stake: int, odds: tuple[int, int], rules: Rules) -> tuple[int, int]:
    """What the stake wins in chips, and how much of that is rounding."""
    wins, to = odds
    paid = in_chips(stake * wins, to, rules.smallest_chip, down=rules.round_down)
    return paid, paid - stake * wins // to


def _outcome(hand: Hand, box: Box, place: int, round_: Round, is_over: bool) -> Outcome | None:
    if box.bets[0].skipped:
        return "dead"
    if hand.total > 21:
        return "bust"
    if hand.last_decision == "surrender":
        return "surrender"
    if hand.total == 21 and hand.is_blackjack:
        return _of_blackjack(place in box.even_money, round_)
    if len(hand.cards) == round_.rules.charlie:
        if round_.dealer_may_have_blackjack:
            return None
        return "lose" if round_.dealer_has_blackjack else "win"
    return _against_dealer(hand, round_) if is_over else None


def _of_blackjack(took_even_money: bool, round_: Round) -> Outcome | None:
    if took_even_money:
        # Until insurance closes, the player may still change their mind.
        return "win" if round_.insurance_closed else None
    if not round_.is_dealt or round_.dealer_may_have_blackjack:
        return None
    return "push" if round_.dealer_has_blackjack else "blackjack"


def _against_dealer(hand: Hand, round_: Round) -> Outcome:
    dealer = count(round_.dealer)[0]
    if dealer == 21 and round_.dealer_has_blackjack:
        return "lose"
    if dealer == hand.total or (dealer == 22 and round_.rules.dealer_22_pushes):
        return "push"
    return "win" if dealer > 21 or hand.total > dealer else "lose"


def _on_hand(
    hand: Hand,
    box: Box,
    place: int,
    round_: Round,
    is_over: bool,
    stake: int,
    free_stake: int,
    original: int,
) -> _Result:
    rules = round_.rules
    outcome = _outcome(hand, box, place, round_, is_over)
    match outcome:
        case "win":
            if place in box.even_money:
                return outcome, stake, EVEN_MONEY, 0
            return (
                outcome,
                stake + free_stake,
                CHARLIE if len(hand.cards) == rules.charlie else None,
                0,
            )
        case "lose" if rules.original_bets_only and round_.dealer_has_blackjack:
            return outcome, -original, None, 0
        case "lose" | "bust":
            return outcome, -stake, None, 0
        case "blackjack":
            paid, rounding = at_odds(stake, rules.blackjack_odds, rules)
            return outcome, paid, None, rounding
        case "surrender":
            returned, rounding = at_odds(stake, (1, 2), rules)
            return outcome, returned - stake, None, rounding
    return outcome, 0, None, 0


def _on_side_bet(
    side_bet: str, stake: int, box: Box, place: int, round_: Round, is_over: bool
) -> _Result:
    if box.bets[0].skipped:
        return "dead", 0, None, 0
    rules = round_.rules
    bet = rules.side_bet(side_bet)
    if not (is_over or _is_decided_early(bet, box, round_)):
        return _UNDECIDED
    line = bet.best_line(sight_of(bet, box, round_, place))
    if line is None:
        return "lose", -stake, None, 0
    paid, rounding = at_odds(stake, ratio_of(rules.paytables[side_bet][line.id]), rules)
    return "win", paid, line.id, rounding


def _is_decided_early(bet: SideBet, box: Box, round_: Round) -> bool:
    if not round_.is_dealt or bet.looks_at == "dealer_hand":
        return False
    if bet.looks_at == "markers":
        return due_from_box(box, round_.rules) is None
    return not waits_for_second_card(bet, box, round_)


def _on_insurance(stake: int, round_: Round) -> _Result:
    if round_.dealer_may_have_blackjack:
        return _UNDECIDED
    return ("win", 2 * stake, None, 0) if round_.dealer_has_blackjack else ("lose", -stake, None, 0)
