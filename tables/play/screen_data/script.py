"""A round's cards and decisions in order, as a `correct` counts them."""

from decimal import Decimal

from msgspec import Struct

from tables.blackjack.rules.slots import FRONT, box_and_place, slot_at
from tables.core.money import to_decimal
from tables.machine.state import TableState
from tables.play.screen_data.felt import BetView, bet_view


class CoverBehind(Struct):
    """What a bet behind took against a dealer blackjack."""

    box: int
    place: int
    insurance: Decimal
    even_money: bool


class Order(Struct):
    """What a `correct` edits: the round in play or, between rounds, the last one."""

    round: int
    #: None is the face-down card.
    cards: list[str | None]
    side_cards: tuple[str, ...]
    decisions: tuple[str, ...]
    bets: list[BetView]
    skipped: dict[int, str]
    #: This and `even_money` are the front bets', by box.
    insurance: dict[int, Decimal]
    peek: bool | None
    even_money: tuple[int, ...]
    #: By the double's place in `decisions`.
    doubled_for: dict[int, Decimal]
    declined: dict[int, tuple[int, ...]]
    covers_behind: list[CoverBehind]


def order_of(state: TableState) -> Order | None:
    if state.round:
        number, script = state.round.number, state.script(state.round)
    elif state.last_round:
        number, script = state.last_round.number, state.last_round.script
    else:
        return None
    cards, hole = list(script.cards), state.position and state.position.hole_index
    if hole and not script.hole_turned:
        cards[hole] = None
    insurance = {slot: to_decimal(amount) for slot, amount in script.insurance.items()}
    covered = sorted(map(box_and_place, {*insurance, *script.even_money}))
    behind = [slot_at(box, place) for box, place in covered if place != FRONT]
    return Order(
        number,
        cards,
        script.side_cards,
        script.decisions,
        [bet_view(bet) for bet in script.bets],
        {bet.box: bet.skipped for bet in script.bets if bet.skipped},
        {slot: amount for slot, amount in insurance.items() if slot not in behind},
        script.peek,
        tuple(slot for slot in script.even_money if slot not in behind),
        {place: to_decimal(amount) for place, amount in script.doubled_for.items()},
        script.declined,
        [
            CoverBehind(*box_and_place(at), insurance.get(at, to_decimal(0)), at not in insurance)
            for at in behind
        ],
    )
