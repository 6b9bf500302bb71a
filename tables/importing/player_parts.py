"""Writes many players, all or none, without keeping a table waiting.

One transaction would hold SQLite's only write lock for seconds. So the steps are first stored in
parts, where they mean nothing. One small transaction then accepts them all. Each part is then
carried out and deleted in a short transaction of its own, by this process or, if it dies, by the
worker that takes over its job.
"""

import time
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from msgspec import Struct

from tables import names
from tables.core.actor import Actor
from tables.core.event import Event
from tables.core.refusal import Refusal, gettext_noop
from tables.jobs.child_main import report_progress
from tables.jobs.child_process import Limits
from tables.jobs.kinds import JobKind, as_json
from tables.log.appending import log_in_office
from tables.log.events import Imported, PlayerChanged, PlayerExcluded
from tables.models import Casino, Exclusion, ImportPart, Job, Player, Sitting
from tables.models.clock import earliest_now
from tables.models.player import ExclusionQuerySet
from tables.models.record import note_adding, note_write
from tables.models.statements import insert
from tables.players.excluding import alert_if_seated, logged_of
from tables.players.records import follow_the_new_name

PART = 250
#: The pause between transactions lets tables write, since SQLite keeps no queue for its lock.
REST_SECONDS = 0.02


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


class _Import(Struct):
    by: Actor
    is_accepted: bool = False


def apply(by: Actor, steps: Sequence[PlannedPlayer], summary: Imported) -> None:
    job = IMPORT.begin_here(_Import(by))
    for start in range(0, len(steps), PART):
        text = as_json(steps[start : start + PART])
        with transaction.atomic():
            _keep_the_claim(job)
            job.parts.create(steps=text)
        time.sleep(REST_SECONDS / 4)
    with transaction.atomic():
        log_in_office(by, summary)
        _keep_the_claim(job, arguments=as_json(_Import(by, is_accepted=True)))
    finish_accepted()


def finish_accepted() -> None:
    """Carries out every import that has been accepted, in order."""
    for job in IMPORT.jobs():
        import_ = msgspec.json.decode(job.arguments, type=_Import)
        if import_.is_accepted:
            _carry_out(job, import_.by)


def _take_over(_job: Job) -> None:
    """An import that was never accepted is dropped: its parts are deleted with its job."""
    finish_accepted()


IMPORT = JobKind("import", _take_over, Limits(seconds=60 * 60))


def _keep_the_claim(job: Job, **columns: object) -> None:
    if not job.renew(**columns):
        raise Refusal(gettext_noop("The import stalled, and nothing was changed. Try again."))


def _carry_out(job: Job, by: Actor) -> None:
    parts = list(job.parts.order_by("id").values_list("id", flat=True))
    for done, part in enumerate(parts):
        report_progress(done, len(parts))
        stored = ImportPart.objects.filter(id=part)
        text = stored.values_list("steps", flat=True).first() or "[]"
        steps = msgspec.json.decode(text, type=list[PlannedPlayer])
        rows = [_columns(step) for step in steps]
        with transaction.atomic():
            Casino.lock()
            # Whoever deletes a part carries it out, so two processes never both do.
            if stored.delete()[0]:
                _write(by, steps, rows)
                job.renew(done=done, total=len(parts))
        time.sleep(REST_SECONDS)
    job.delete()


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
        note_adding(Player)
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
    note_write(players)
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


def last_days(exclusions: ExclusionQuerySet) -> dict[int, date]:
    """By person, the last day of the longest of these exclusions that stands."""
    longest: dict[int, date] = {}
    for id_, into, day in exclusions.standing().values_list(
        "player", "player__merged_into", "last_day"
    ):
        longest[into or id_] = max(longest.get(into or id_, date.min), day or date.max)
    return longest


def _not_yet_excluded(steps: dict[int, PlannedPlayer]) -> dict[int, PlannedPlayer]:
    """The pit, or another import, may have excluded some since the file was read."""
    people = {it.id: it.person_id for it in Player.objects.filter(id__in=steps)}
    records = Player.objects.filter(Q(id__in=people.values()) | Q(merged_into__in=people.values()))
    standing = last_days(Exclusion.objects.filter(player__in=records))
    return {
        id_: step
        for id_, step in steps.items()
        if step.exclusion
        and (step.exclusion.last_day or date.max) > standing.get(people[id_], date.min)
    }


def _exclude(by: Actor, steps: dict[int, PlannedPlayer]) -> list[Event]:
    first_day = timezone.localdate(earliest_now(), Casino.current().zone)
    steps = _not_yet_excluded(steps)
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
