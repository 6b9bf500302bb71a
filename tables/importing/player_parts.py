"""Writes many players, all or none, without keeping a table waiting.

One transaction would hold SQLite's only write lock for seconds. So the steps are first stored in
parts, where they mean nothing. One small transaction then accepts them all. Each part is then
carried out and deleted in a short transaction of its own, by this process or, if it dies, by the
server's housekeeping.
"""

import time
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from tables import names
from tables.core.actor import Actor
from tables.core.event import Event
from tables.log.appending import log_in_office
from tables.log.events import Imported, PlayerChanged, PlayerExcluded
from tables.models import Casino, Exclusion, ImportPart, PendingImport, Player, Sitting
from tables.models.statements import insert
from tables.players.excluding import alert_if_seated, logged_of
from tables.players.records import follow_the_new_name

PART = 250
#: Left between transactions, for the tables' own. SQLite keeps no queue for its lock.
REST_SECONDS = 0.02
ABANDONED_AFTER = timedelta(hours=1)


class Terms(NamedTuple):
    kind: str
    last_day: date | None


class PlannedPlayer(NamedTuple):
    #: None for somebody new.
    player: int | None
    card_number: str
    name: str
    is_renamed: bool
    exclusion: Terms | None


def apply(by: Actor, steps: Sequence[PlannedPlayer], summary: Imported) -> None:
    pending = PendingImport.objects.create(by=msgspec.to_builtins(by))
    for start in range(0, len(steps), PART):
        text = msgspec.json.encode(steps[start : start + PART]).decode()
        ImportPart.objects.create(pending=pending, steps=text)
        time.sleep(REST_SECONDS / 4)
    with transaction.atomic():
        log_in_office(by, summary)
        pending.is_accepted = True
        pending.save(force_update=True)
    _carry_out(pending)


def finish_interrupted() -> None:
    for pending in PendingImport.objects.order_by("id"):
        if pending.is_accepted:
            _carry_out(pending)
        elif pending.worked_at < timezone.now() - ABANDONED_AFTER:
            pending.delete()


def is_one_interrupted(quiet: timedelta) -> bool:
    now = timezone.now()
    stopped = Q(is_accepted=True, worked_at__lt=now - quiet)
    return PendingImport.objects.filter(stopped | Q(worked_at__lt=now - ABANDONED_AFTER)).exists()


def _carry_out(pending: PendingImport) -> None:
    by = msgspec.convert(pending.by, Actor)
    while part := pending.parts.order_by("id").first():
        steps = msgspec.json.decode(part.steps, type=list[PlannedPlayer])
        rows = [_columns(step) for step in steps]
        with transaction.atomic():
            Casino.lock()
            # Whoever deletes a part carries it out, so two processes never both do.
            if ImportPart.objects.filter(id=part.id).delete()[0]:
                _write(by, steps, rows)
                PendingImport.objects.filter(id=pending.id).update(worked_at=timezone.now())
        time.sleep(REST_SECONDS)
    PendingImport.objects.filter(id=pending.id).delete()


def _columns(step: PlannedPlayer) -> dict[str, Any]:
    return {
        "name": step.name,
        "name_key": names.name_key(step.name),
        "latin_words": names.latin_words(step.name),
        "card_number": step.card_number,
        "card_key": names.card_key(step.card_number),
        "description": "",
    }


def _write(by: Actor, steps: list[PlannedPlayer], rows: list[dict[str, Any]]) -> None:
    newcomers = [row for step, row in zip(steps, rows, strict=True) if step.player is None]
    # The pit, or another import, may have added some since the file was read.
    ids = _ids_of(newcomers)
    if missing := [row for row in newcomers if _key(row) not in ids]:
        insert(Player, missing)
    excluded = [(step, row) for step, row in zip(steps, rows, strict=True) if step.exclusion]
    ids = _ids_of([row for step, row in excluded if step.player is None])
    renamed = {
        step.player: row
        for step, row in zip(steps, rows, strict=True)
        if step.player and step.is_renamed
    }
    exclusions = {step.player or ids[_key(row)]: step for step, row in excluded}
    log_in_office(by, *_rename(renamed), *_exclude(by, exclusions))


def _key(row: dict[str, Any]) -> str:
    return str(row["card_key"] or f" {row['name_key']}")


def _ids_of(rows: list[dict[str, Any]]) -> dict[str, int]:
    players = Player.objects.order_by().values("id", "card_key", "name_key")
    holders = players.filter(card_key__in=[row["card_key"] for row in rows if row["card_key"]])
    namesakes = players.filter(name_key__in=[it["name_key"] for it in rows if not it["card_key"]])
    return {_key(dict(each)): each["id"] for each in (*holders, *namesakes)}


def _rename(rows: dict[int, dict[str, Any]]) -> list[Event]:
    if not rows:
        return []
    players = Player.objects.filter(id__in=rows).order_by()
    old = {each["id"]: each for each in players.values("id", *next(iter(rows.values())))}
    spellings = ("name", "name_key", "latin_words")
    new = [{**was, **{name: rows[id_][name] for name in spellings}} for id_, was in old.items()]
    insert(Player, new, replacing=("id",))
    concerned = Q(exclusions__isnull=False) | Q(cleared_of__isnull=False)
    is_merged = Q(merged_into__isnull=False) | Q(merged__isnull=False)
    for player in players.filter(concerned | is_merged).distinct():
        if player.name_key != old[player.id]["name_key"]:
            follow_the_new_name(player, old[player.id]["name"])
    return [
        PlayerChanged(id_, rows[id_]["name"], {"name": was["name"]}, {"name": rows[id_]["name"]})
        for id_, was in old.items()
    ]


def _exclude(by: Actor, steps: dict[int, PlannedPlayer]) -> list[Event]:
    first_day = timezone.localdate(timezone=Casino.current().zone)
    exclusions = Exclusion.objects.bulk_create(
        Exclusion(
            player=Player(id=id_, name=step.name),
            first_day=min(first_day, step.exclusion.last_day or first_day),
            set_by=by.name,
            **step.exclusion._asdict(),
        )
        for id_, step in steps.items()
        if step.exclusion
    )
    if exclusions:
        seated = Player.objects.filter(
            id__in=Sitting.objects.filter(ended_at=None).values("player")
        )
        people = {each.person_id for each in Player.objects.filter(id__in=steps)}
        for player in seated:
            if player.person_id in people:
                alert_if_seated(player)
    return [PlayerExcluded(*logged_of(exclusion)) for exclusion in exclusions]
