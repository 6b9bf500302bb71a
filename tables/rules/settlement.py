"""What each wager is worth, as soon as the face-up cards decide it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tables.rules.cards import Card
from tables.rules.dealing import what_is_due
from tables.rules.money import in_chips
from tables.rules.round import Box, Hand, Round
from tables.rules.side_bets import SIDE_BETS

Outcome = Literal["blackjack", "win", "lose", "push", "bust", "surrender", "dead", "void"]

MAIN = "main"
INSURANCE = "insurance"
FOR_DEALER = "for_dealer"


class Wager(Struct, frozen=True):
    box: int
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
    #: The side bet's winning line.
    line: str | None = None
    #: What rounding to the smallest chip added to `net`, beyond rounding to the cent below.
    rounding: int = 0

    @property
    def key(self) -> tuple[int, str, int]:
        return self.box, self.kind, self.hand


def wagers_of(round_: Round) -> list[Wager]:
    """Every wager of the round, box by box."""
    is_over = what_is_due(round_).step == "pay"
    wagers = []
    for number, box in round_.boxes.items():
        for index, hand in enumerate(box.hands):
            wager = Wager(number, MAIN, hand.stake, index, len(hand.markers) * box.bet.amount)
            at_risk_to_blackjack = box.bet.amount if index == 0 else 0
            wagers.append(_on_hand(wager, hand, box, round_, is_over, at_risk_to_blackjack))
        if stake := box.bet.for_dealer:
            wager = Wager(number, FOR_DEALER, stake)
            wagers.append(_on_hand(wager, box.hands[0], box, round_, is_over, stake))
        for side_bet, stake in box.bet.side_bets.items():
            wagers.append(_on_side_bet(Wager(number, side_bet, stake), box, round_))
        if box.insurance:
            wagers.append(_on_insurance(Wager(number, INSURANCE, box.insurance), round_))
    return wagers


def voided(wagers: list[Wager]) -> list[Wager]:
    """Every stake goes back, and anything paid early is reversed."""
    return [replace(wager, outcome="void", net=0, line=None, rounding=0) for wager in wagers]


def _outcome(hand: Hand, box: Box, round_: Round, is_over: bool) -> Outcome | None:
    if box.is_dead:
        return "dead"
    if hand.is_bust:
        return "bust"
    if hand.is_surrendered:
        return "surrender"
    if hand.is_blackjack:
        if not round_.is_dealt or round_.dealer_may_have_blackjack:
            return None
        return "push" if round_.dealer_has_blackjack else "blackjack"
    return _against_dealer(hand, round_) if is_over else None


def _against_dealer(hand: Hand, round_: Round) -> Outcome:
    dealer = round_.dealer_total
    if round_.dealer_has_blackjack:
        return "lose"
    if dealer == hand.total or (dealer == 22 and round_.rules.dealer_22_pushes):
        return "push"
    return "win" if dealer > 21 or hand.total > dealer else "lose"


def _on_hand(
    wager: Wager, hand: Hand, box: Box, round_: Round, is_over: bool, original_bet: int
) -> Wager:
    rules = round_.rules
    outcome = _outcome(hand, box, round_, is_over)
    net = rounding = 0
    match outcome:
        case "win":
            net = wager.stake + wager.free_stake
        case "lose" if rules.original_bets_only and round_.dealer_has_blackjack:
            net = -original_bet
        case "lose" | "bust":
            net = -wager.stake
        case "blackjack" | "surrender":
            times, over = rules.blackjack_odds if outcome == "blackjack" else (1, 2)
            paid = in_chips(wager.stake * times, over, rules.smallest_chip, down=rules.round_down)
            rounding = paid - wager.stake * times // over
            net = paid if outcome == "blackjack" else paid - wager.stake
    return replace(wager, outcome=outcome, net=net, rounding=rounding)


def _on_side_bet(wager: Wager, box: Box, round_: Round) -> Wager:
    if box.is_dead:
        return replace(wager, outcome="dead")
    side_bet = SIDE_BETS[wager.kind]
    if not round_.is_dealt or (side_bet.partners == "dealer_two" and round_.hole != "turned"):
        return wager
    partners: dict[str, tuple[Card, ...]] = {
        "none": (),
        "up_card": round_.dealer[:1],
        "dealer_two": round_.dealer[:2],
        "side_cards": round_.side_cards,
    }
    line = side_bet.best_line(box.first_two + partners[side_bet.partners])
    if line is None:
        return replace(wager, outcome="lose", net=-wager.stake)
    odds = round_.rules.paytables[side_bet.id][line.id]
    return replace(wager, outcome="win", net=wager.stake * odds, line=line.id)


def _on_insurance(wager: Wager, round_: Round) -> Wager:
    if round_.dealer_may_have_blackjack:
        return wager
    if round_.dealer_has_blackjack:
        return replace(wager, outcome="win", net=2 * wager.stake)
    return replace(wager, outcome="lose", net=-wager.stake)
