"""Balances move here and nowhere else, by the difference between what is due and what is booked."""

from collections.abc import Iterable, Mapping
from typing import Any

from tables.blackjack.rules.settlement import Wager
from tables.blackjack.rules.slots import Slot
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine.events import MoneyMoved
from tables.machine.inputs import Repay
from tables.machine.move import Move
from tables.machine.state import TableState

Gains = dict[int, int]


def transfer(
    move: Move,
    sitting_id: int,
    purpose: str,
    accounts: tuple[str, str],
    amount: int,
    round_number: int | None = None,
    **details: Any,
) -> None:
    """From the first account to the second or, if the amount is negative, the other way.

    `details` are further fields of `MoneyMoved`.
    """
    if amount == 0:
        return
    source, destination = accounts if amount > 0 else accounts[::-1]
    amount = abs(amount)
    moved = MoneyMoved(sitting_id, purpose, source, destination, amount, round_number, **details)
    if sitting := move.table.sittings.get(sitting_id):
        balance = sitting.balance + moved.into_balance
        if balance < 0:
            raise _beyond_the_balance(amount)
        move.set_sitting(sitting_id, balance=balance, owed=sitting.owed + moved.into_debt)
    move.log_change(moved, round_number)


def repay(move: Move, repayment: Repay) -> None:
    transfer(move, repayment.sitting, "repayment", ("chips", "owed"), repayment.amount)


def standings(wagers: Iterable[Wager], owners: Mapping[Slot, int]) -> Gains:
    """Each sitting's gain so far. An undecided stake has left the balance."""
    gains: Gains = {}
    for wager in wagers:
        if owner := owners.get(wager.slot):
            gains[owner] = gains.get(owner, 0) + (wager.net if wager.outcome else -wager.stake)
    return gains


def check_covered(table: TableState) -> None:
    """A player's own stake is refused if the balance is short. An amendment books a debt."""
    for takes in short_sittings(table).values():
        raise _beyond_the_balance(takes)


def short_sittings(table: TableState) -> dict[int, int]:
    """What is still to be taken from each balance that cannot cover it."""
    takes = {it: table.booked.get(it, 0) - gain for it, gain in _due(table).items()}
    return {it: amount for it, amount in takes.items() if amount > table.sittings[it].balance}


def book_round(move: Move) -> None:
    """Brings every balance in line with the bets that are down, or the round in play."""
    table = move.table
    if (due := _due(table)) != table.booked:
        book(move, table.booked, due, table.round_number, is_amendment=move.has_amended)
        table.booked = due


def book(move: Move, before: Gains, after: Gains, round_number: int, *, is_amendment: bool) -> None:
    for sitting_id in sorted(before.keys() | after.keys()):
        gain = after.get(sitting_id, 0) - before.get(sitting_id, 0)
        sitting = move.table.sittings.get(sitting_id)
        if sitting is None:
            covered = 0
        elif gain > 0:
            covered = max(gain - sitting.owed, 0) if is_amendment else gain
        else:
            covered = max(gain, -sitting.balance)
        purpose = "correction" if is_amendment or covered != gain else "play"
        transfer(move, sitting_id, purpose, ("felt", "balance"), covered, round_number)
        transfer(move, sitting_id, purpose, ("felt", "owed"), gain - covered, round_number)


def _due(table: TableState) -> Gains:
    if not table.is_credit:
        return {}
    if table.round:
        return standings(table.wagers, table.round.owners)
    gains: Gains = {}
    for bet in table.bets.values():
        if sitting := table.bettor_of(bet):
            gains[sitting.id] = gains.get(sitting.id, 0) - bet.amount - sum(bet.side_bets.values())
    return gains


def _beyond_the_balance(amount: int) -> Refusal:
    return Refusal(Why.OVER_THE_BALANCE, amount=Money(amount))
