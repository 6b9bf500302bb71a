"""The rows that follow from a step's events."""

from django.db.models import F
from msgspec.structs import asdict, replace

from tables.blackjack.rules.record import RoundRecord, read_record
from tables.core.event import Event
from tables.log.entries import Entry
from tables.machine import events as e
from tables.machine.state import TableState
from tables.models import LedgerEntry, Round, Shoe, Sitting, Table
from tables.models.clock import seconds_ahead
from tables.play.store import alerts, stints
from tables.play.store.rows import NO_ROWS, RoundRows, rows_in_play, rows_of_record, store_rows
from tables.play.store.stored import Stored
from tables.players.cash_watch import watch_cash
from tables.players.language import pass_language_on
from tables.players.limits.totals import add_up

_latest_rows: dict[str, tuple[TableState, RoundRows]] = {}


def book(table: Table, stored: Stored, after: TableState, entries: list[Entry[Event]]) -> Stored:
    """`stored` still has the state from before. The caller saves the table's own row."""
    before = stored.table
    rows = _rows_in_play(table.code, before)
    for entry in entries:
        earlier, result = None, e.result_of(entry.event)
        match event := entry.event:
            case e.RoundStarted():
                stored = replace(stored, round_id=_start_round(table, stored, entry, event).id)
            case _ if result and result.is_restated:
                earlier = _amend_paid_round(table, result.record)
            case _ if result:
                columns, ended = rows_of_record(result.record)
                store_rows(stored.round_id, rows, ended)
                Round.objects.filter(id=stored.round_id).update(finished_at=entry.at, **columns)
                rows = NO_ROWS
            case e.Shuffled():
                shoe = Shoe.objects.create(table=table, number=event.shoe, started_at=entry.at)
                stored = replace(stored, shoe_id=shoe.id)
            case e.ShoeEnded():
                burned = " ".join(map(str, event.burned))
                Shoe.objects.filter(id=stored.shoe_id).update(ended_at=entry.at, burned=burned)
            case e.BettingReopened():
                store_rows(stored.round_id, rows, NO_ROWS)
                Round.objects.filter(id=stored.round_id).delete()
                rows = NO_ROWS
            case _:
                _book_people_and_settings(table, entry)
        if result and after.is_open and not after.is_credit:
            table.tray += result.gain
        stored = alerts.watch(stored, entry, earlier)
    if after.round:
        store_rows(stored.round_id, rows, _rows_in_play(table.code, after))
    alerts.follow_what_waits(table.code, before, after, entries[0].by)
    return stored


def _rows_in_play(table_code: str, state: TableState) -> RoundRows:
    """Remembered, since one step's rows after are the next step's rows before."""
    known, rows = _latest_rows.get(table_code) or (None, NO_ROWS)
    if known is not state:
        _latest_rows[table_code] = state, (rows := rows_in_play(state))
    return rows


def _start_round(table: Table, stored: Stored, entry: Entry[Event], start: e.RoundStarted) -> Round:
    same = ("rule_set_id", "dealer_id", "gaming_day", "shift")
    return Round.objects.create(
        table=table,
        number=entry.round or 0,
        shoe_id=stored.shoe_id,
        started_at=entry.at,
        **{name: getattr(start, name) for name in same},
    )


def _amend_paid_round(table: Table, record: RoundRecord) -> RoundRecord:
    row = Round.objects.get(table=table, number=record.number)
    earlier, (columns, rows) = read_record(row.record), rows_of_record(record)
    store_rows(row.id, rows_of_record(earlier)[1], rows)
    Round.objects.filter(id=row.id).update(**columns)
    add_up({*earlier.owners.values(), *record.owners.values()})
    return earlier


def _book_people_and_settings(table: Table, entry: Entry[Event]) -> None:
    match event := entry.event:
        case e.MoneyMoved():
            _book_money(table, entry, event)
        case e.DealerChanged():
            table.dealer_id = event.dealer
            stints.change_dealer(table.code, event.dealer)
        case e.Configured():
            for name, value in event.after.items():
                setattr(table, name, value)
            table.save(update_fields=list(event.after))
        case e.Opened():
            table.tray = event.tray
        case _:
            _book_sitting(entry)


def _book_sitting(entry: Entry[Event]) -> None:
    match event := entry.event:
        case e.PlayerNamed():
            Sitting.objects.filter(id=event.sitting).update(player_id=event.player)
            pass_language_on(event.sitting)
        case e.BoxesChanged():
            Sitting.objects.filter(id=event.sitting).update(boxes=list(event.boxes))
        case e.SideBetsChosen():
            Sitting.objects.filter(id=event.sitting).update(side_bets=list(event.side_bets))
        case e.SittingEnded(happened_at=None):
            sitting = Sitting.objects.filter(id=event.sitting)
            sitting.update(ended_at=entry.at, ends_ahead=seconds_ahead())
            add_up([event.sitting])


def _book_money(table: Table, entry: Entry[Event], moved: e.MoneyMoved) -> None:
    def into(account: str) -> int:
        return moved.amount * ((moved.destination == account) - (moved.source == account))

    sitting = Sitting.objects.filter(id=moved.sitting_id)
    sitting.update(balance=F("balance") + into("balance"), owed=F("owed") - into("owed"))
    table.tray += moved.into_tray
    columns = asdict(moved)
    columns["kind"] = columns.pop("purpose")
    row = LedgerEntry.objects.create(table=table, at=entry.at, event_number=entry.number, **columns)
    if moved.gaming_day and (into("cash") or moved.purpose == "cash_out"):
        watch_cash(row)
