"""Follows the players and their money."""

from collections.abc import Iterable, Mapping
from datetime import datetime

import msgspec
from msgspec import Struct

from tables.audit.proof.offline.claims import Claim
from tables.blackjack.rules.settlement import Wager
from tables.blackjack.rules.slots import FRONT, Slot
from tables.core.event import Event
from tables.core.money import Money
from tables.core.sentences import Flaw
from tables.log.entries import Entry
from tables.log.findings import Fault
from tables.machine import events as e

SittingEvent = e.SittingBegan | e.PlayerNamed | e.BoxesChanged | e.SideBetsChosen | e.SittingEnded


class Seated(Struct):
    player: int | None
    seat: int
    boxes: list[int]
    started_at: datetime
    #: None in a check that an earlier release began.
    side_bets: list[str] | None = None
    place: int = FRONT


class Books(Struct):
    """Amounts are by sitting, and zeros are dropped, so that none of this grows with history."""

    seated: dict[int, Seated] = {}
    sittings_begun: int = 0
    balances: dict[int, int] = {}
    owed: dict[int, int] = {}
    #: By round: what its result gives each sitting, less what has come off the felt for it.
    unpaid: dict[int, dict[int, int]] = {}
    #: Corrected rounds whose earlier result is not at hand.
    excused: set[int] = set()

    def move(self, entry: Entry[Event], moved: e.MoneyMoved) -> Claim:
        for account, amount in ((moved.source, -moved.amount), (moved.destination, moved.amount)):
            if account == "balance":
                _add(self.balances, moved.sitting_id, amount)
            elif account == "owed":
                _add(self.owed, moved.sitting_id, -amount)
            elif account == "felt":
                _add(self.unpaid.setdefault(moved.round_number or 0, {}), moved.sitting_id, amount)
        columns = msgspec.structs.asdict(moved) | {"at": entry.at}
        columns["kind"] = columns.pop("purpose")
        return Claim("ledger", entry.number, columns, entry.number)

    def expect(
        self, round_number: int, wagers: Iterable[Wager], owners: Mapping[Slot, int], sign: int = 1
    ) -> None:
        unpaid = self.unpaid.setdefault(round_number, {})
        for wager in wagers:
            if wager.slot in owners:
                _add(unpaid, owners[wager.slot], sign * wager.net)

    def check_paid(self, rounds_ended: int) -> None:
        for number in [number for number in self.unpaid if number <= rounds_ended]:
            unpaid = self.unpaid.pop(number)
            if unpaid and number not in self.excused:
                sitting, amount = unpaid.popitem()
                raise Fault(
                    Flaw.WRONGLY_PAID, sitting=sitting, round=number, amount=Money(abs(amount))
                )

    def follow_sitting(self, entry: Entry[Event], event: SittingEvent) -> list[Claim]:
        if isinstance(event, e.SittingBegan):
            at = event.happened_at or entry.at
            begun = Seated(event.player, event.box, [event.box], at, [], event.place)
            self.seated[event.sitting] = begun
            self.sittings_begun += 1
        elif seated := self.seated.get(event.sitting):
            if isinstance(event, e.PlayerNamed):
                seated.player = event.player
            elif isinstance(event, e.BoxesChanged):
                seated.boxes = list(event.boxes)
            elif isinstance(event, e.SideBetsChosen):
                seated.side_bets = list(event.side_bets)
            else:
                end = event.happened_at or entry.at, entry.number
                return [_claim(event.sitting, self.seated.pop(event.sitting), *end)]
        return []

    def standing_claims(self) -> list[Claim]:
        return [_claim(sitting, seated, None, None) for sitting, seated in self.seated.items()]


def _claim(sitting: int, seated: Seated, ended_at: datetime | None, event: int | None) -> Claim:
    columns: dict[str, object] = {
        "player_id": seated.player,
        "seat__box": seated.seat,
        "boxes": seated.boxes,
        "place": seated.place,
        "started_at": seated.started_at,
        "ended_at": ended_at,
    }
    if seated.side_bets is not None:
        columns["side_bets"] = seated.side_bets
    return Claim("sitting", sitting, columns, event)


def _add(amounts: dict[int, int], sitting: int, amount: int) -> None:
    if total := amounts.pop(sitting, 0) + amount:
        amounts[sitting] = total
