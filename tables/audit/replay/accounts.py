"""Each bet of an ended round with its player and payouts, and what corrections did to it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from tables.audit.replay.payouts import Payout, payouts_of
from tables.blackjack.rules.record import RoundRecord
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.slots import Slot, box_and_place, slot_at, slot_label
from tables.machine.events import Amendment
from tables.machine.places import moves_up
from tables.wording.sentences import say, text_of


class Account(NamedTuple):
    bet: Bet
    sitting: int | None
    #: Empty for somebody unnamed.
    name: str
    payouts: list[Payout]

    @property
    def label(self) -> str:
        return text_of(slot_label(self.bet.slot))

    @property
    def player(self) -> str:
        if self.name or not self.bet.player_at:
            return self.name
        return say(_("from seat {box}"), box=slot_label(self.bet.player_at))

    @property
    def net(self) -> int:
        return sum(payout.wager.net for payout in self.payouts)


class Difference(NamedTuple):
    """One player's bet as first paid, and as it stands. It may have been added or dropped."""

    account: Account
    first: list[Payout]
    now: list[Payout]

    @property
    def due(self) -> int:
        return sum(it.wager.net for it in self.now) - sum(it.wager.net for it in self.first)

    @property
    def moved_to(self) -> int | None:
        place = self.now[0].wager.place if self.now else None
        return None if place == self.account.bet.place else place


def accounts_of(record: RoundRecord, names: Mapping[int, str]) -> dict[Slot, Account]:
    """`names` is by sitting."""
    accounts = {}
    for payout in payouts_of(record):
        if (slot := payout.wager.slot) not in accounts:
            bet, sitting = record.played[0].round.bet_in(slot), record.owners.get(slot)
            accounts[slot] = Account(bet, sitting, names.get(sitting or 0, ""), [])
        accounts[slot].payouts.append(payout)
    return accounts


def differences_between(
    first: Mapping[Slot, Account], now: Mapping[Slot, Account], corrections: Iterable[Amendment]
) -> list[Difference]:
    began_at, gone, differences = _first_slots(first, corrections), dict(first), []
    for slot, account in now.items():
        was = gone.get(began_at.get(slot, slot))
        if was and was.sitting in (None, account.sitting):
            differences.append(Difference(gone.pop(was.bet.slot), was.payouts, account.payouts))
        else:
            differences.append(Difference(account, [], account.payouts))
    differences += [Difference(was, was.payouts, []) for was in gone.values()]
    return sorted(
        (each for each in differences if each.first != each.now),
        key=lambda each: (box_and_place(each.account.bet.slot), not each.first),
    )


def _first_slots(slots: Iterable[Slot], corrections: Iterable[Amendment]) -> dict[Slot, Slot]:
    """For each slot that bets have moved through, where its bet lay when the round was paid."""
    taken, began_at = set(slots), dict[Slot, Slot]()
    for correction in corrections:
        for change in correction.changes:
            if change.part == "bet":
                (taken.add if change.after else taken.discard)(slot_at(change.number, change.place))
        moved = moves_up(taken)
        began_at |= {new: began_at.get(old, old) for old, new in moved.items()}
        taken = {moved.get(slot, slot) for slot in taken}
    return began_at
