"""Which events make items, and the item that each makes."""

from datetime import datetime
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext_noop as _

from tables.api.feed import items as i
from tables.audit.exports.round_file import exported_line
from tables.audit.exports.stored import as_recorded, read_bare_rounds
from tables.core.money import to_decimal
from tables.core.refusal import Refusal
from tables.log.entries import Entry
from tables.machine.events import MoneyMoved, RoundTold
from tables.models import Casino, Count, Drop, LedgerEntry, Round, Sitting, Slip
from tables.models.tray import Stacks
from tables.pit.players.ratings import Rating, ratings_of_stays

_ROUND_KINDS = ("round_finished", "round_corrected", "round_amended", "round_voided")
_SLIP_ACTIONS = {"slip_written": "written", "slip_voided": "voided", "credit_received": "received"}
#: The kinds of event that may make each type of item.
KINDS = {
    **dict.fromkeys(("round", "correction"), _ROUND_KINDS),
    "void": ("round_voided",),
    "sitting": ("sitting_ended", "seat_tied", "player_rated"),
    "cash": ("money_moved",),
    "slip": tuple(_SLIP_ACTIONS),
    "count": ("tray_counted",),
    "drop": ("drop_entered",),
    "alert": ("alert_raised",),
}
_TYPES = {kind: type_ for type_, kinds in KINDS.items() for kind in kinds}
_BY_PLAY = (LedgerEntry.Kind.PLAY, LedgerEntry.Kind.CORRECTION)


def type_of(entry: Entry) -> str | None:
    """None if it makes no item. Nothing is told of a round in play, so no hidden card is."""
    data = entry.data
    match entry.kind:
        case kind if kind in _ROUND_KINDS:
            if not data.get("record"):
                return None
            if data["record"].get("void") is not None:
                return "void"
            return "round" if data.get("house_win_before") is None else "correction"
        case "money_moved" if data["kind"] in _BY_PLAY:
            return None
        case "player_rated" if not data.get("reason"):
            return None
        case "seat_tied":
            had_ended = Sitting.objects.filter(id=data["sitting_id"], ended_at__lte=entry.at)
            return "sitting" if had_ended.exists() else None
    return _TYPES[entry.kind]


def items_of(entries: list[Entry]) -> list[i.AnyItem]:
    page = _Page(entries)
    return [page.item(entry) for entry in entries]


class _Page:
    """Reads at once the rounds and sittings that a page's events name."""

    def __init__(self, entries: list[Entry]) -> None:
        self._zone = Casino.current().zone
        self._told = {
            _id(entry): event
            for entry in entries
            if entry.kind in _ROUND_KINDS and isinstance(event := entry.event, RoundTold)
        }
        numbers: dict[str, set[int]] = {}
        named, rated = set[int](), set[int]()
        for entry in entries:
            if (told := self._told.get(_id(entry))) and told.record:
                numbers.setdefault(entry.log, set()).add(told.record.number)
                is_reworked = told.house_win_before is not None
                (rated if is_reworked else named).update(told.record.owners.values())
            elif sitting := _sitting_in(entry):
                (named if entry.kind == "money_moved" else rated).add(sitting)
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

    def item(self, entry: Entry) -> i.AnyItem:
        common: dict[str, Any] = {
            "id": _id(entry),
            "table": entry.log,
            "at": entry.at.astimezone(self._zone),
            "by": entry.by,
            "by_id": entry.identity,
        }
        if told := self._told.get(_id(entry)):
            return self._round(entry, told, common)
        match _TYPES[entry.kind]:
            case "sitting":
                return i.SittingItem(self._stay(_sitting_in(entry)), **common)
            case "cash" if isinstance(moved := entry.event, MoneyMoved):
                return self._cash(entry, moved, common)
            case "slip":
                return _slip(entry, common)
            case "count":
                return _count(entry, common)
            case "drop":
                return _drop(entry, common)
        data = entry.data
        raised_at = datetime.fromisoformat(data["raised_at"]).astimezone(self._zone)
        common |= {"table": data["table"], "at": raised_at}
        return i.AlertItem(data["alert_kind"], data["text"], **common)

    def _round(self, entry: Entry, told: RoundTold, common: dict[str, Any]) -> i.AnyItem:
        record = told.record
        if record is None or (stored := self._rounds.get((entry.log, record.number))) is None:
            sentence = _("Round {round} is damaged in the database. Run `cutcard verify`.")
            raise Refusal(sentence, round=f"{entry.log}-{entry.round}")
        line = exported_line(as_recorded(stored, record, self._people), self._zone)
        change = line.house_win - to_decimal(told.house_win_before or 0)
        type_ = type_of(entry)
        if type_ == "round":
            return i.RoundItem(line, change, record.owners, **common)
        ended = sorted(
            id_
            for id_ in set(record.owners.values())
            if (end := self._sittings[id_].ended_at) and end <= entry.at
            if told.house_win_before is not None
        )
        return (i.VoidItem if type_ == "void" else i.CorrectionItem)(
            line,
            change,
            record.owners,
            told.reason or record.void or "",
            told.asked_by.name if told.asked_by else None,
            told.approved_by.name if told.approved_by else None,
            [self._stay(id_) for id_ in ended],
            **common,
        )

    def _stay(self, sitting_id: int) -> i.Stay:
        sitting, rating = self._sittings[sitting_id], self._ratings.get(sitting_id)
        person = sitting.player.person if sitting.player else None
        return i.Stay(
            sitting.id,
            sitting.home_box,
            self._people.get(sitting_id),
            str(person) if person else None,
            (person.card_number or None) if person else None,
            sitting.started_at.astimezone(self._zone),
            sitting.ended_at and sitting.ended_at.astimezone(self._zone),
            _rating(rating) if rating else None,
        )

    def _cash(self, entry: Entry, moved: MoneyMoved, common: dict[str, Any]) -> i.CashItem:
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
            f"{entry.log}:{moved.reverses}" if moved.reverses else None,
            **common,
        )


def _id(entry: Entry) -> str:
    return f"{entry.log}:{entry.number}"


def _sitting_in(entry: Entry) -> int:
    return int(entry.data.get("sitting_id") or entry.data.get("sitting") or 0)


def _rating(rating: Rating) -> i.Rating:
    names = ("average_bet", "bets", "side_bets", "theoretical_win", "actual_win")
    amounts = {name: to_decimal(getattr(rating, name)) for name in names}
    return i.Rating(rating.minutes, rating.hands, is_estimate=bool(rating.estimated), **amounts)


def _slip(entry: Entry, common: dict[str, Any]) -> i.SlipItem:
    data, action = entry.data, _SLIP_ACTIONS[entry.kind]
    slip = Slip.objects.get(id=data["id" if action == "written" else "slip_id"])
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
        entry.by if action == "received" else slip.cashier,
        slip.runner,
        to_decimal(data["amount"]) if action == "received" else None,
        data.get("reason", ""),
        **common,
    )


def _count(entry: Entry, common: dict[str, Any]) -> i.CountItem:
    count = Count.objects.select_related("opener").get(table=entry.log, event_number=entry.number)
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
        **common,
    )


def _drop(entry: Entry, common: dict[str, Any]) -> i.DropItem:
    drops = Drop.objects.filter(closer=entry.data["closer_id"], event_number__lte=entry.number)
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
