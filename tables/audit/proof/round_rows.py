"""Compares rounds, with their hands, wagers and markers, with a replay."""

from collections.abc import Collection, Iterator
from typing import Any

import msgspec
from django.db.models import Model

from tables.audit.proof.offline.claims import Claim
from tables.audit.proof.rows import difference, unlogged
from tables.blackjack.rules.record import RoundRecord, read_record
from tables.blackjack.rules.slots import slot_at, slot_label
from tables.core.sentences import Flaw, RowName
from tables.log.events import result_of
from tables.log.findings import Fault
from tables.log.reading import entries_of_round
from tables.models import FreeBetMarker, Hand, Round, Wager
from tables.play.store.rows import HAND_KEY, WAGER_KEY, RoundRows, rows_of_record

_NAMES = (
    lambda key: RowName.HAND(box=key[0], hand=key[1]),
    lambda key: RowName.WAGER(box=slot_label(slot_at(*key[:2])), wager=key[2], hand=key[3]),
    lambda key: RowName.MARKER(box=slot_label(slot_at(key[0], key[2])), hand=key[1], reason=key[3]),
)
#: In the order of `RoundRows`: each model, its way to the round, and its key and other columns.
_BENEATH: list[tuple[type[Model], str, tuple[str, ...], list[str]]] = [
    (model, way, key, [it.attname for it in model._meta.concrete_fields if it.name not in named])
    for model, way, key in (
        (Hand, "round", HAND_KEY),
        (Wager, "round", WAGER_KEY),
        (FreeBetMarker, "hand__round", ("hand__box", "hand__number", "place", "reason")),
    )
    for named in [("id", "round", "hand", *key)]
]


def faults_in_rounds(log: str, claims: list[Claim]) -> Iterator[Fault]:
    stored = _stored_rounds(log, [claim.key for claim in claims])
    for claim in claims:
        logged = dict(claim.columns)
        record = logged.pop("record")
        row, rows = stored.get(claim.key, (None, None))
        fault = difference(RowName.ROUND, claim.key, row, logged)
        if fault is None and row and rows:
            fault = _against_record(row, rows, record)
            # A later correction has the last word, and is compared in its turn.
            if fault and max(_endings(log, claim.key), default=0) > (claim.event or 0):
                continue
        if fault:
            yield fault.at(claim.event, claim.key)


def fault_in_open_round(
    log: str, number: int, logged: dict[str, Any], played: RoundRows
) -> Fault | None:
    row, rows = _stored_rounds(log, [number]).get(number, (None, None))
    unended = {"status": Round.Status.PLAYING, "finished_at": None, "staked": 0, "house_win": 0}
    fault = difference(RowName.ROUND, number, row, logged | unended)
    fault = fault or (_against_rows(rows, played) if rows else None)
    return fault.at(None, number) if fault else None


def recall(log: str, round_number: int, before_event: int) -> RoundRecord | None:
    endings = _endings(log, round_number)
    last = max((number for number in endings if number < before_event), default=None)
    if last is None:
        raise Fault(Flaw.NEVER_ENDED)
    return endings[last]


def _endings(log: str, round_number: int) -> dict[int, RoundRecord]:
    """Each record that the log has given the round, by the number of its event."""
    entries = entries_of_round(log, round_number)
    return {it.number: result.record for it in entries if (result := result_of(it.event))}


def _against_record(row: dict[str, Any], rows: RoundRows, record: RoundRecord) -> Fault | None:
    columns, replayed = rows_of_record(record)
    if columns.pop("record") != row["record"] and _read(row["record"]) != record:
        return Fault(Flaw.OTHER_RECORD)
    return difference(RowName.ROUND, record.number, row, columns) or _against_rows(rows, replayed)


def _read(text: str) -> RoundRecord | None:
    try:
        return read_record(text)
    except msgspec.MsgspecError:
        return None


def _against_rows(stored: RoundRows, replayed: RoundRows) -> Fault | None:
    for name, have, want in zip(_NAMES, stored, replayed, strict=True):
        for key, columns in want.items() if have != want else ():
            if fault := difference(name, key, have.get(key), columns):
                return fault
        for key in have.keys() - want.keys():
            return unlogged(name, key)
    return None


def _stored_rounds(
    log: str, numbers: Collection[int]
) -> dict[int, tuple[dict[str, Any], RoundRows]]:
    columns = [field.attname for field in Round._meta.concrete_fields]
    rounds = list(
        Round.objects.filter(table=log, number__in=numbers).values(
            *columns, "shoe__table", "shoe__number"
        )
    )
    beneath = {row["id"]: RoundRows({}, {}, {}) for row in rounds}
    for index, (model, way, key, names) in enumerate(_BENEATH):
        rows = model._default_manager.filter(**{f"{way}__in": beneath}).values_list(
            way, *key, *names
        )
        end = len(key) + 1
        for row in rows:
            beneath[row[0]][index][row[1:end]] = dict(zip(names, row[end:], strict=True))
    return {row["number"]: (row, beneath[row["id"]]) for row in rounds}
