"""Whether a void or a correction is small enough for a call to count as asking for it."""

from collections import Counter

from msgspec.structs import replace

from tables.blackjack.rules.slots import FRONT, Slot, box_in, place_in
from tables.machine import limits
from tables.machine.amending.authority import shows_hole_card
from tables.machine.commands import Correct, Void
from tables.machine.move import Assessment, Move
from tables.machine.state import TableState, table_of


def given_on_calls(
    move: Move, command: Void | Correct, number: int, outcome: Assessment
) -> dict[int, int] | None:
    """The table's `given_on_calls` with this change added, or None if a call is not enough."""
    table, found = move.table, move.input.found
    before = table_of(found.paid.record, found.paid.settings) if found.paid else table
    after = outcome.table if isinstance(command, Correct) else None
    given = table.given_on_calls.get(number, 0) + _given_to_players(before, after, outcome)
    if given > found.large_payout or (after and _is_out_of_bounds(before, after)):
        return None
    if after and _changes_hands(before, outcome):
        return None
    recent = {round_: it for round_, it in table.given_on_calls.items() if round_ >= number - 1}
    return recent | {number: given}


def _is_out_of_bounds(before: TableState, after: TableState) -> bool:
    """Whether a correction shows the hole card, or puts a stake outside the limits."""
    was, now = before.in_play()[0].bets, after.in_play()[0].bets
    placed = [bet for bet in now if bet not in was and not bet.skipped]
    breaches = (limits.limit_breach(after, bet, now) for bet in placed)
    return shows_hole_card(before, after) or any(breaches)


def _changes_hands(before: TableState, outcome: Assessment) -> bool:
    """Whether a bet becomes another player's, which moves its result though no amount changes."""
    was, now = _players_in(before), _players_in(outcome.table)
    if any(was.get(outcome.slot_before(slot), now[slot]) != now[slot] for slot in now):
        return True
    # Dropping one player's bet and adding another's comes to the same, in one correction or two.
    is_second = "box_changed" in before.in_play()[0].flags
    for box in {*map(box_in, was)} & {*map(box_in, now)}:
        had, has = (Counter(it[at] for at in it if box_in(at) == box) for it in (was, now))
        if (had - has and has - had) or (is_second and had != has):
            return True
    return False


def _players_in(table: TableState) -> dict[Slot, int | None]:
    round_ = table.in_play()[0]
    return {bet.slot: round_.owners.get(bet.slot) for bet in round_.bets}


def _given_to_players(before: TableState, after: TableState | None, outcome: Assessment) -> int:
    """The bets' gains, with no loss set against them. `after` is None for a void.

    An undecided wager that the change bears on counts as lost before it and as won after it.
    """
    gains: Counter[Slot] = Counter()
    for wager in before.wagers:
        gains[wager.slot] -= wager.net if wager.outcome else -wager.stake
    for wager in after.wagers if after else ():
        gains[outcome.slot_before(wager.slot)] += (
            wager.net if wager.outcome else wager.stake + wager.free_stake
        )
    return sum(
        gain
        for slot, gain in gains.items()
        if gain > 0 and not (after and _is_untouched(before, after, slot, outcome))
    )


def _is_untouched(before: TableState, after: TableState, slot: Slot, outcome: Assessment) -> bool:
    return _bearing_on(before, slot) == _bearing_on(after, outcome.new_slots.get(slot, slot))


def _bearing_on(table: TableState, slot: Slot) -> tuple[object, ...]:
    """All that a bet's result depends on."""
    felt, hole = table.in_play()[1].round, table.hole
    dealers = felt.dealer, hole and hole.id, felt.peeked_blackjack
    own = [replace(wager, place=FRONT) for wager in table.wagers if wager.slot == slot]
    box = felt.boxes.get(box_in(slot))
    hands = box and (box.first_two, [replace(hand, stakes={}) for hand in box.hands])
    took_even_money = box and place_in(slot) in box.even_money
    return (
        own,
        hands,
        took_even_money,
        felt.side_cards,
        dealers,
    )
