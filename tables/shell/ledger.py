"""Balances move here and nowhere else."""

from collections import Counter
from collections.abc import Iterable, Mapping

from django.utils.translation import gettext_noop as _

from tables.models import Alert, LedgerEntry, Sitting
from tables.models.ledger import Account
from tables.rules.money import Money
from tables.rules.refusal import Refusal
from tables.rules.round import Bet
from tables.rules.settlement import Wager
from tables.shell.change import Change
from tables.wording import say

Kind = LedgerEntry.Kind


def move(
    change: Change,
    sitting: Sitting,
    kind: Kind,
    source: Account,
    destination: Account,
    amount: int,
    round_number: int | None = None,
) -> None:
    if amount < 0:
        source, destination, amount = destination, source, -amount
    if amount == 0:
        return
    if source == Account.BALANCE and amount > sitting.balance:
        raise Refusal(
            _("That takes {amount}, which is more than the balance."), amount=Money(amount)
        )
    sitting.balance += amount * ((destination == Account.BALANCE) - (source == Account.BALANCE))
    sitting.owed += amount * ((source == Account.OWED) - (destination == Account.OWED))
    Sitting.objects.filter(id=sitting.id).update(balance=sitting.balance, owed=sitting.owed)

    columns = {
        "sitting_id": sitting.id,
        "kind": kind.value,
        "source": source.value,
        "destination": destination.value,
        "amount": amount,
        "round_number": round_number,
        "gaming_day": change.casino.gaming_day(change.now),
        "shift": change.casino.shift(change.now),
    }
    entry = change.log("money_moved", **columns)
    change.ledger.append(
        LedgerEntry(table=change.table, at=change.now, event_number=entry.number, **columns)
    )


def total_of(bet: Bet) -> int:
    return bet.amount + bet.for_dealer + sum(bet.side_bets.values())


def standings(wagers: Iterable[Wager], owners: Mapping[int, int]) -> Counter[int]:
    """Each sitting's gain so far. An undecided stake has left the balance."""
    gains: Counter[int] = Counter()
    for wager in wagers:
        if wager.box in owners:
            gains[owners[wager.box]] += wager.net if wager.outcome else -wager.stake
    return gains


def book_round(change: Change, *, correcting: bool = False) -> None:
    """Brings every balance in line with the bets on the layout, or the round in play."""
    state = change.state
    if not change.table.is_credit:
        return
    if state.play:
        gains = standings(change.wagers, state.play.owners)
    else:
        gains = Counter()
        for bet in state.layout.bets.values():
            if sitting := change.sitting_on(bet.box):
                gains[sitting.id] -= total_of(bet)
    book_difference(change, state.booked, gains, state.round_number, correcting=correcting)
    state.booked = dict(gains)


def book_difference(
    change: Change,
    before: Mapping[int, int],
    after: Mapping[int, int],
    round_number: int,
    *,
    correcting: bool,
) -> None:
    """A player's own bet is refused if the balance is short. A correction books a debt."""
    for sitting_id in sorted(before.keys() | after.keys()):
        gain = after.get(sitting_id, 0) - before.get(sitting_id, 0)
        if gain == 0:
            continue
        seated = (sitting for sitting in change.sittings if sitting.id == sitting_id)
        sitting = next(seated, None) or Sitting.objects.get(id=sitting_id)
        if correcting:
            _correct_balance(change, sitting, gain, round_number)
        else:
            move(change, sitting, Kind.PLAY, Account.FELT, Account.BALANCE, gain, round_number)


def _correct_balance(change: Change, sitting: Sitting, gain: int, round_number: int) -> None:
    if sitting.ended_at:
        covered = 0
    else:
        covered = max(gain - sitting.owed, 0) if gain > 0 else max(gain, -sitting.balance)
    move(change, sitting, Kind.CORRECTION, Account.FELT, Account.BALANCE, covered, round_number)
    move(change, sitting, Kind.CORRECTION, Account.FELT, Account.OWED, gain - covered, round_number)
    if gain != covered and sitting.owed:
        sentence = (
            _("After round {round} was put right, the player of seat {box} owes {amount}.")
            if sitting.owed > 0
            else _("After round {round} was put right, the player of seat {box} is owed {amount}.")
        )
        amount = Money(abs(sitting.owed))
        text = say(sentence, round=round_number, box=sitting.home_box, amount=amount)
        Alert.raise_once(Alert.Kind.OWED, change.table.code, f"{sitting.id}:{amount}", text)
