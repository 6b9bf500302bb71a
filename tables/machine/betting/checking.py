"""Whether a bet may go down, and what the others on its box must do to make way."""

from collections.abc import Sequence

from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.slots import FRONT, PLACES, Slot, box_in, slot_at, slot_label
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine import limits, places, players
from tables.machine.move import Move
from tables.machine.sensed import is_a_share
from tables.machine.state import TableState

Bets = dict[Slot, Bet]


def check_new_bet(move: Move, bet: Bet, down: Bets) -> None:
    """`down` has every bet as it would then lie."""
    table = move.table
    limits.check_can_be_played(table.settings, table.rules, bet)
    players.check_may_act_for(move, box_in(bet.player_slot))
    if breach := limits.limit_breach(table, bet, down.values()):
        raise breach
    if table.is_credit and table.bettor_of(bet) is None:
        raise Refusal(Why.NOBODY_BOUGHT_IN, box=slot_label(bet.slot))
    places.check_one_place_each(table, bet.box, down.values())


def check_with_a_card_out(table: TableState, down: Bets) -> None:
    """An unnamed bet that moves up counts too, since its place could then be filled again."""
    if out := table.at("held") + table.at("waiting"):
        for bet in down.values():
            _check_raise(table, bet, down, is_seen=any(card.face for card in out))


def giving_way(
    table: TableState, bets: Bets, changed: Sequence[Bet], cleared: Sequence[Slot]
) -> Bets:
    """Bets move up behind one that is withdrawn. At a balance table, some go back instead."""
    withdrawn_from = {box_in(slot) for slot in cleared}
    if table.is_credit:
        bets = _less_those_that_go_back(table, bets, changed)
    stay = {slot: bet for slot, bet in bets.items() if bet.box not in withdrawn_from}
    moved = places.closed_up(table, [bet for bet in bets.values() if bet.box in withdrawn_from])
    return stay | {bet.slot: bet for bet in moved.values()}


def _less_those_that_go_back(table: TableState, bets: Bets, changed: Sequence[Bet]) -> Bets:
    """A box is its seat's: nobody takes it over, nor keeps its player from the maximum."""
    kept = {slot: bet for slot, bet in bets.items() if slot_at(bet.box) in bets}
    for front in [bet for bet in changed if bet.place == FRONT]:
        for place in reversed(PLACES[1:]):
            if limits.is_over_the_box_maximum(table, front.box, kept.values()):
                kept.pop(slot_at(front.box, place), None)
    return kept


def _check_raise(table: TableState, bet: Bet, down: Bets, *, is_seen: bool) -> None:
    """Bets that were not keyed in time may still be, unless the card could be the reason."""
    last, together = limits.last_stakes_of(table, bet), limits.stakes_together(down.values())
    own = (
        it for it in table.bets.values() if (it.box, it.player_slot) == (bet.box, bet.player_slot)
    )
    before = limits.stakes_of(next(own, Bet(bet.box, 0)))
    line = 0 if is_seen else limits.large_bet_line(table)
    for on, stake in limits.stakes_of(bet).items():
        is_more = stake > max(last.get(on, 0), before.get(on, 0)) and together[bet.box, on] > line
        if is_more and not is_a_share(table.sensing, table.rules, bet, on):
            raise Refusal(Why.CARD_IS_OUT, box=slot_label(bet.slot))
