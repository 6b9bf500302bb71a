"""Copies a sample shift to another table and time, with raw inserts. See history.py."""

import json
from datetime import UTC, date, datetime
from unittest.mock import patch
from uuid import uuid4

import msgspec
from django.db import connection
from django.db.models import Max

from tables.audit.archiving import pack_up_to
from tables.blackjack.rules.record import RoundRecord
from tables.core.actor import SYSTEM
from tables.core.event import KINDS
from tables.log.entries import link
from tables.log.lines import Heading, Line
from tables.log.packing import PACK_EVERY, _save_pack
from tables.log.receipts import remember
from tables.log.stored import StoredEvent, WholeEvent
from tables.models import Casino, Count, Event, Hand, Round, Shoe, Sitting, Slip, Table
from tables.play.store.change import changing
from tables.play.store.paperwork import BOOKINGS
from tables.play.store.snapshot import Snapshot

EVENT_COLUMNS = (
    "log", "number", "at", "kind", "round_number", "text", "hash", "command_id", "fingerprint"
)  # fmt: skip


def append_shift(sample, code, begins, dealers, players):
    """`dealers` and `players` map those of the sample to those of this shift."""
    table = Table.objects.get(code=code)
    state = Snapshot(table).state.draft()
    stamp = _Stamp(sample, table, state, begins, dealers, players)
    for model, rows in sample.rows.items():
        if rows:
            movers = [stamp.mover(model, column) for column in rows[0]]
            moved = (
                [
                    _plain(move(v) if move else v)
                    for move, v in zip(movers, row.values(), strict=True)
                ]
                for row in rows
            )
            _insert(model, rows[0], moved)
    pack_up_to(code, table.log_length)
    _store_packed(code, table.log_head, _events(sample, table, stamp))

    last = stamp.record(json.loads(sample.rows[Round][-1]["record"]))
    state.last_round = msgspec.json.decode(msgspec.json.encode(last), type=RoundRecord)
    state.shoes_used += len(sample.rows[Shoe])
    state.seq = table.log_length
    table.tray = sample.rows[Count][-1]["total"]
    table.save()
    # The copied inputs still name the sample's rounds, so nothing is rebuilt from them.
    with (
        patch("django.utils.timezone.now", lambda: stamp.time(sample.ended)),
        changing(code, SYSTEM) as change,
    ):
        change.stored = msgspec.structs.replace(change.stored, table=state)
        change.checkpoint()


class _Stamp:
    """What each column, or key of an event, becomes."""

    def __init__(self, sample, table, state, begins, dealers, players):
        casino, later = Casino.current(), begins - sample.began
        day, shift = casino.gaming_day(begins).isoformat(), casino.shift(begins)
        seats = dict(table.seats.values_list("box", "id"))
        self.ids = {model: _next(model, "id", rows) for model, rows in sample.rows.items()}
        self.event, self.round = _plus(table.log_length - 1), _plus(state.round_number - 1)
        self.sitting, shoe = self.ids[Sitting], _plus(state.shoes_used)
        slip = _next(Slip, "number", sample.rows[Slip])
        self.numbers = {Round: self.round, Shoe: shoe, Slip: slip}
        people = {}
        for was, now in dealers.items():
            people |= {was.id: now.id, was.name: now.name, f"staff:{was.id}": f"staff:{now.id}"}
        self.person = lambda who: people.get(who, who)
        self.time = lambda at: at and at + later
        moves = {
            ("event", "event_number"): self.event,
            ("round_number", "first_round", "last_round"): self.round,
            ("sitting", "sitting_id"): self.sitting,
            ("at", "started_at", "ended_at", "finished_at"): self.time,
            ("dealer", "dealer_id", "before", "after"): self.person,
            ("asked_by",): lambda asker: {key: self.person(who) for key, who in asker.items()},
            ("player", "player_id"): players.get,
            ("opener_id", "closer_id"): self.ids[Count],
            ("shoe",): shoe,
            ("number",): slip,
            ("shoe_id",): self.ids[Shoe],
            ("round_id",): self.ids[Round],
            ("hand_id",): self.ids[Hand],
            ("seat_id",): lambda seat: seats[sample.boxes[seat]],
            ("table_id",): lambda _code: table.code,
            ("gaming_day",): lambda _day: day,
            ("shift",): lambda _shift: shift,
            ("owners",): lambda owners: {box: self.sitting(who) for box, who in owners.items()},
            ("record",): self.record,
        }
        self.moves = {name: move for names, move in moves.items() for name in names}

    def mover(self, model, column):
        if column == "record":
            store = Round._meta.get_field("record").get_prep_value
            return lambda text: store(msgspec.json.encode(self.record(json.loads(text))).decode())
        own = {"id": self.ids[model], "number": self.numbers.get(model)}
        return own.get(column, self.moves.get(column))

    def record(self, record):
        moved = record | {"number": self.round(record["number"])}
        for name, value in record.items():
            if name == "owners":
                moved[name] = self.moves[name](value)
            elif name.endswith("_origins"):
                moved[name] = [(source, self.event(event)) for source, event in value]
        return moved


def _events(sample, table, stamp):
    booked = {
        kind.kind_name: stamp.moves | {"id": stamp.ids[model]}
        for model, kind in BOOKINGS.items()
        if model in stamp.ids
    }
    for content, is_a_command in sample.events:
        moves = booked.get(content["kind"], stamp.moves)
        table.log_length += 1
        at = stamp.time(datetime.fromisoformat(content["at"]))
        round_number = stamp.round(content["round"])
        moved = {
            "log": table.code,
            "number": table.log_length,
            "at": at,
            "cause": stamp.event(content.get("cause")),
            "round": round_number,
            "by": stamp.person(content["by"]),
            "identity": stamp.person(content["identity"]),
            "data": {k: moves[k](v) if k in moves else v for k, v in content["data"].items()},
        }
        command_id = fingerprint = "-"
        if is_a_command and "input" in content:
            command_id, fingerprint = str(uuid4()), uuid4().hex
            moved["input"] = content["input"] | {
                "what": content["input"]["what"] | {"id": command_id}
            }
        text = msgspec.json.encode(content | moved).decode()
        table.log_head = link(table.log_head, text)
        stored = StoredEvent(Line(command_id, fingerprint, text), table.log_head)
        yield WholeEvent(Heading(table.log_length, at, content["kind"], round_number), stored)


def _store_packed(code, head, events):
    """In the packs that play would have left, without first writing every event's row."""
    events, start = list(events), 0
    rows = (
        (code, it.number, _plain(it.at), it.kind, it.round, stored.line.text, stored.hash, None, "")
        for it, stored in events
        if not KINDS[it.kind].is_routine
    )
    _insert(Event, EVENT_COLUMNS, rows)
    for end, (heading, stored) in enumerate(events, 1):
        if end == len(events) or (end - start >= PACK_EVERY and heading.kind == "round_finished"):
            pack = _save_pack(code, head, events[start:end])
            remember(code, pack.after, [each.stored for each in events[start:end]])
            start, head = end, stored.hash


def _plus(offset):
    return lambda number: None if number is None else number + offset


def _next(model, column, rows):
    last = model.objects.aggregate(last=Max(column, default=0))["last"]
    return _plus(last + 1 - rows[0][column] if rows else 0)


def _plain(value):
    """As both databases take it. Django's own conversion is many times slower."""
    kind = type(value)
    if kind is datetime:
        return str(value.astimezone(UTC))[:-6]
    if kind is date:
        return value.isoformat()
    return json.dumps(value) if kind in (list, dict) else value


def _insert(model, columns, rows):
    quoted = ", ".join(map(connection.ops.quote_name, columns))
    target = f"{model._meta.db_table} ({quoted})"
    if connection.vendor == "sqlite":
        marks = ", ".join("?" * len(columns))
        connection.connection.executemany(f"INSERT INTO {target} VALUES ({marks})", rows)
        return
    with connection.cursor() as cursor, cursor.copy(f"COPY {target} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)
