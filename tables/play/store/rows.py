"""A round's hands, wagers and markers as rows. Play, corrections and `verify` all use this."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from django.db.models import Model

from tables.blackjack.rules import settlement
from tables.blackjack.rules.record import RoundRecord
from tables.blackjack.rules.round import Round
from tables.blackjack.rules.slots import Slot
from tables.machine.state import TableState
from tables.models import FreeBetMarker, Hand, Wager
from tables.models import Round as RoundRow
from tables.models.statements import insert

HAND_KEY = ("box", "number")
WAGER_KEY = ("box", "place", "kind", "hand_number")
#: Each row's columns, by the columns that name it.
Rows = dict[tuple[Any, ...], dict[str, Any]]


class RoundRows(NamedTuple):
    hands: Rows
    wagers: Rows
    #: By box, hand number, place and reason.
    markers: Rows


NO_ROWS = RoundRows({}, {}, {})


def rows_of(
    round_: Round, wagers: list[settlement.Wager], owners: Mapping[Slot, int], *, is_paid: bool
) -> RoundRows:
    rows = RoundRows({}, {}, {})
    for wager in wagers:
        number, box = wager.hand + 1, round_.boxes[wager.box]
        amount, is_main = box.bet_at(wager.place).amount, wager.kind == settlement.MAIN
        rows.wagers[wager.box, wager.place, wager.kind, number] = {
            "sitting_id": owners.get(wager.slot),
            "stake": wager.stake,
            "first_stake": amount * (number == 1) if is_main else wager.stake,
            "free_stake": wager.free_stake,
            "outcome": wager.outcome or "",
            "net": wager.net,
            "line": wager.line or "",
            "rounding": wager.rounding,
        }
        if not is_main:
            continue
        hand = box.hands[wager.hand]
        rows.hands[wager.box, number] = {"cards": " ".join(hand.cards), "total": hand.total}
        for reason in hand.markers:
            rows.markers[wager.box, number, wager.place, reason] = {
                "worth": amount,
                "paid": amount if wager.outcome == "win" else 0,
                "is_collected": is_paid or wager.outcome == "bust",
            }
    return rows


def rows_in_play(table: TableState) -> RoundRows:
    if table.round is None:
        return NO_ROWS
    return rows_of(table.in_play()[1].round, table.wagers, table.round.owners, is_paid=False)


def rows_of_record(record: RoundRecord) -> tuple[dict[str, Any], RoundRows]:
    """An ended round's own columns, and the rows beneath it."""
    round_, wagers = record.replay()
    rows = rows_of(round_, wagers, record.owners, is_paid=True)
    columns = {
        "status": RoundRow.Status.FINISHED if record.void is None else RoundRow.Status.VOID,
        "record": msgspec.json.encode(record).decode(),
        "dealer_cards": " ".join(round_.dealer),
        "staked": sum(wager.stake for wager in wagers),
        "house_win": -sum(wager.net for wager in wagers),
        "marker_count": len(rows.markers),
        "flags": " ".join(record.flags),
    }
    return columns, rows


def store_rows(round_id: int, before: RoundRows, after: RoundRows) -> None:
    """Writes only what differs."""
    for box, number, place, reason in before.markers.keys() - after.markers.keys():
        FreeBetMarker.objects.filter(
            hand__round_id=round_id, hand__box=box, hand__number=number, place=place, reason=reason
        ).delete()
    _store(Hand, HAND_KEY, round_id, before.hands, after.hands)
    _store(Wager, WAGER_KEY, round_id, before.wagers, after.wagers)
    if changed := _changed(before.markers, after.markers):
        hands = Hand.objects.filter(round_id=round_id).values_list("box", "number", "id")
        hand_ids = {(box, number): id_ for box, number, id_ in hands}
        markers = [
            {"hand_id": hand_ids[box, number], "place": place, "reason": reason, **columns}
            for (box, number, place, reason), columns in changed.items()
        ]
        insert(FreeBetMarker, markers, replacing=("hand_id", "place", "reason"))


def _changed(before: Rows, after: Rows) -> Rows:
    return {key: columns for key, columns in after.items() if before.get(key) != columns}


def _store(
    model: type[Model], names: tuple[str, ...], round_id: int, before: Rows, after: Rows
) -> None:
    def named(key: tuple[Any, ...]) -> dict[str, Any]:
        return dict(zip(names, key, strict=True), round_id=round_id)

    for key in before.keys() - after.keys():
        model._default_manager.filter(**named(key)).delete()
    if changed := _changed(before, after):
        rows = [named(key) | columns for key, columns in changed.items()]
        insert(model, rows, replacing=("round_id", *names))
