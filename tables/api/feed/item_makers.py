"""Which events make items, and the item that each makes."""

from decimal import Decimal
from typing import Any

from tables.api.feed import items as i
from tables.audit.exports.round_file import exported_line
from tables.audit.exports.stored import as_recorded, read_bare_rounds
from tables.audit.proof.round_rows import recall
from tables.blackjack.rules.record import RoundRecord
from tables.blackjack.rules.slots import FRONT, box_and_place
from tables.core.event import Event
from tables.core.money import to_decimal
from tables.core.refusal import Refusal
from tables.core.sentences import Flaw
from tables.log import events as e
from tables.log.entries import Entry
from tables.machine.commands import EditBet
from tables.models import Casino, Count, Drop, Goodwill, LedgerEntry, Round, Sitting, Slip
from tables.models.tray import Stacks
from tables.pit.players.ratings import Rating, ratings_of_stays
from tables.wording.sentences import say

#: The kinds of event that may make each type of item.
KINDS: dict[str, tuple[type[Event], ...]] = {
    "round": (e.RoundFinished,),
    "correction": (e.AmendedWithApproval,),
    "void": (e.RoundVoided,),
    "sitting": (e.SittingEnded, e.SeatTied, e.PlayerRated),
    "cash": (e.MoneyMoved,),
    "slip": (e.SlipWritten, e.SlipVoided, e.CreditReceived),
    "goodwill": (e.GoodwillPaid, e.GoodwillVoided),
    "count": (e.TrayCounted,),
    "drop": (e.DropEntered,),
    "alert": (e.AlertRaised,),
}
_TYPES = {kind: type_ for type_, kinds in KINDS.items() for kind in kinds}
_BY_PLAY = (LedgerEntry.Kind.PLAY, LedgerEntry.Kind.CORRECTION)


def type_of(entry: Entry[Event]) -> str | None:
    """The type of an event's item, if any. A round in play makes none, so no card can leak."""
    match event := entry.event:
        case e.Amendment() if not e.result_of(event):
            return None
        case e.MoneyMoved() if event.purpose in _BY_PLAY:
            return None
        case e.PlayerRated(reason=""):
            return None
        case e.SeatTied():
            had_ended = Sitting.objects.filter(id=event.sitting_id, ended_at__lte=entry.at)
            return "sitting" if had_ended.exists() else None
    return _TYPES[type(event)]


def items_of(entries: list[Entry[Event]]) -> list[i.AnyItem]:
    page = _Page(entries)
    return [page.item(entry) for entry in entries]


class _Page:
    """Reads at once the rounds and sittings that a page's events name."""

    def __init__(self, entries: list[Entry[Event]]) -> None:
        self._zone = Casino.current().zone
        numbers: dict[str, set[int]] = {}
        named, rated = set[int](), set[int]()
        self._bettors: dict[tuple[str, int], set[int]] = {}
        for entry in entries:
            if result := e.result_of(entry.event):
                numbers.setdefault(entry.log, set()).add(result.record.number)
                bettors = self._bettors[entry.log, entry.number] = _bettors(entry, result)
                (rated if result.is_restated else named).update(bettors)
            elif isinstance(entry.event, e.MoneyMoved):
                named.add(entry.event.sitting_id)
            elif sitting := _sitting_in(entry.event):
                rated.add(sitting)
        rows = Round.objects.values_list("id", flat=True)
        ids = [id_ for log in numbers for id_ in rows.filter(table=log, number__in=numbers[log])]
        self._rounds = {(each.table, each.number): each for each in read_bare_rounds(ids)}
        self._sittings = Sitting.objects.select_related("player__merged_into").in_bulk(
            named | rated
        )
        self._people = {
            id_: each.player.person_id for id_, each in self._sittings.items() if each.player
        }
        self._ratings = ratings_of_stays(rated)

    def item(self, entry: Entry[Event]) -> i.AnyItem:
        common: dict[str, Any] = {
            "id": f"{entry.log}:{entry.number}",
            "table": entry.log,
            "at": entry.at.astimezone(self._zone),
            "by": entry.by,
            "by_id": entry.identity,
        }
        if result := e.result_of(entry.event):
            return self._round(entry, result, common)
        match event := entry.event:
            case e.MoneyMoved():
                return self._cash(entry.log, event, common)
            case e.SlipWritten() | e.SlipVoided() | e.CreditReceived():
                return _slip(event, common)
            case e.GoodwillPaid() | e.GoodwillVoided():
                return _goodwill(event, common)
            case e.TrayCounted():
                return _count(event, common)
            case e.DropEntered():
                return _drop(event, common)
            case e.AlertRaised():
                common |= {"table": event.table, "at": event.raised_at.astimezone(self._zone)}
                return i.AlertItem(event.alert_kind, say(event.message), **common)
        return i.SittingItem(self._stay(_sitting_in(event)), **common)

    def _round(self, entry: Entry[Event], result: e.Result, common: dict[str, Any]) -> i.AnyItem:
        record, event = result.record, entry.event
        if (stored := self._rounds.get((entry.log, record.number))) is None:
            raise Refusal(Flaw.ROUND_DAMAGED, round=f"{entry.log}-{entry.round}")
        line = exported_line(as_recorded(stored, record, self._people), self._zone)
        played = line, to_decimal(result.gain), *_sittings_by_place(record)
        if not isinstance(event, e.Amendment):
            return i.RoundItem(*played, **common)
        ended = sorted(
            id_
            for id_ in self._bettors[entry.log, entry.number]
            if (end := self._sittings[id_].ended_at) and end <= entry.at
            if result.is_restated
        )
        return (i.VoidItem if isinstance(event, e.RoundVoided) else i.CorrectionItem)(
            *played,
            event.reason or record.void or "",
            event.asked_by.name if event.asked_by else None,
            event.approved_by.name if event.approved_by else None,
            [self._stay(id_) for id_ in ended],
            **common,
        )

    def _stay(self, sitting_id: int) -> i.Stay:
        sitting, rating = self._sittings[sitting_id], self._ratings.get(sitting_id)
        person = sitting.player.person if sitting.player else None
        return i.Stay(
            sitting.id,
            sitting.home_box,
            sitting.place,
            self._people.get(sitting_id),
            str(person) if person else None,
            (person.card_number or None) if person else None,
            sitting.started_at.astimezone(self._zone),
            sitting.ended_at and sitting.ended_at.astimezone(self._zone),
            _rating(rating) if rating else None,
        )

    def _cash(self, log: str, moved: e.MoneyMoved, common: dict[str, Any]) -> i.CashItem:
        return i.CashItem(
            moved.purpose,
            to_decimal(moved.amount),
            moved.source,
            moved.destination,
            moved.gaming_day,
            moved.shift,
            moved.sitting_id,
            self._people.get(moved.sitting_id),
            moved.paper_kind or None,
            moved.paper_number or None,
            f"{log}:{moved.reverses}" if moved.reverses else None,
            moved.happened_at and moved.happened_at.astimezone(self._zone),
            **common,
        )


def _bettors(entry: Entry[Event], result: e.Result) -> set[int]:
    """The round's sittings, and any whose bet a correction has dropped or given to another."""
    records, event = [result.record], entry.event
    edits = event.edits if result.is_restated and isinstance(event, e.Amendment) else []
    if any(isinstance(edit, EditBet) for edit in edits):
        records += filter(None, [recall(entry.log, result.record.number, entry.number)])
    return {sitting for record in records for sitting in record.owners.values()}


def _sittings_by_place(record: RoundRecord) -> tuple[dict[int, int], list[i.SittingBehind]]:
    owners = sorted((*box_and_place(slot), sitting) for slot, sitting in record.owners.items())
    return (
        {box: sitting for box, place, sitting in owners if place == FRONT},
        [i.SittingBehind(box, place, sitting) for box, place, sitting in owners if place != FRONT],
    )


def _sitting_in(event: Event) -> int:
    if isinstance(event, e.SeatTied | e.PlayerRated):
        return event.sitting_id
    return event.sitting if isinstance(event, e.SittingEnded) else 0


def _rating(rating: Rating) -> i.Rating:
    names = ("average_bet", "bets", "side_bets", "theoretical_win", "actual_win")
    amounts = {name: to_decimal(getattr(rating, name)) for name in names}
    return i.Rating(rating.minutes, rating.hands, is_estimate=bool(rating.estimated), **amounts)


def _slip(
    event: e.SlipWritten | e.SlipVoided | e.CreditReceived, common: dict[str, Any]
) -> i.SlipItem:
    action = event.kind_name.rpartition("_")[2]
    slip = Slip.objects.get(id=event.id if isinstance(event, e.SlipWritten) else event.slip_id)
    return i.SlipItem(
        action,  # type: ignore[arg-type]
        slip.number,
        slip.kind,
        to_decimal(slip.total),
        to_decimal(slip.total * {"written": 1, "voided": -1, "received": 0}[action]),
        _chips(slip),
        slip.gaming_day,
        slip.shift,
        slip.dealer,
        slip.signer_id,
        common["by"] if action == "received" else slip.cashier,
        slip.runner,
        to_decimal(event.amount) if isinstance(event, e.CreditReceived) else None,
        str(event.reason),
        slip.serial or None,
        slip.happened_at and slip.happened_at.astimezone(common["at"].tzinfo),
        **common,
    )


def _goodwill(event: e.GoodwillPaid | e.GoodwillVoided, common: dict[str, Any]) -> i.GoodwillItem:
    is_void = isinstance(event, e.GoodwillVoided)
    payment = Goodwill.objects.get(id=getattr(event, "goodwill_id", event.id))
    return i.GoodwillItem(
        "voided" if is_void else "paid",
        payment.incident_id,
        to_decimal(payment.amount),
        to_decimal(-payment.amount if is_void else payment.amount),
        payment.gaming_day,
        payment.shift,
        event.witness,
        **common,
    )


def _count(event: e.TrayCounted, common: dict[str, Any]) -> i.CountItem:
    count = Count.objects.select_related("opener", "stretch_ended").get(id=event.id)
    return i.CountItem(
        count.kind,
        _period(count),
        count.is_handover,
        to_decimal(count.total),
        to_decimal(count.expected) if count.has_variance else None,
        to_decimal(count.variance) if count.has_variance else None,
        to_decimal(count.balances),
        _chips(count),
        count.gaming_day,
        count.shift,
        count.dealer,
        count.signer_id,
        count.note,
        to_decimal(count.stretch_ended.win) if hasattr(count, "stretch_ended") else None,
        **common,
    )


def _drop(event: e.DropEntered, common: dict[str, Any]) -> i.DropItem:
    drops = Drop.objects.filter(closer=event.closer_id, id__lte=event.id)
    drop, *replaced = drops.select_related("closer__opener").order_by("-event_number")[:2]
    return i.DropItem(
        _period(drop.closer),
        to_decimal(drop.amount),
        to_decimal(drop.amount - sum(each.amount for each in replaced)),
        to_decimal(drop.paper),
        drop.closer.gaming_day,
        drop.closer.shift,
        drop.reason,
        **common,
    )


def _period(count: Count) -> str:
    return f"{count.table_id}:{(count.opener or count).event_number}"


def _chips(stacks: Stacks) -> dict[str, Decimal]:
    return {str(to_decimal(chip)): to_decimal(worth) for chip, _count, worth in stacks.stacks}
