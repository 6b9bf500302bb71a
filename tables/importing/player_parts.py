"""Writes many players, all or none, without keeping a table waiting.

One transaction would hold SQLite's only write lock for seconds. So the steps are first stored in
parts, where they mean nothing. One small transaction then accepts them all. Each part is then
carried out and deleted in a short transaction of its own, by this process or, if it dies, by the
worker that takes over its job.
"""

from collections.abc import Sequence
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from msgspec import Struct

from tables import names
from tables.core.actor import Actor
from tables.core.event import Event
from tables.core.near_names import keys_ready_for
from tables.core.progress import report_progress
from tables.core.refusal import Refusal, gettext_noop
from tables.jobs.child_process import Limits
from tables.jobs.giving_way import then_giving_way
from tables.jobs.kinds import JobKind, as_json
from tables.log.appending import log_in_office
from tables.log.events import Imported, PlayerExcluded
from tables.models import Casino, Exclusion, ImportPart, Job, Player
from tables.models.clock import earliest_now
from tables.models.player import ExclusionQuerySet
from tables.players.excluding import logged_of
from tables.players.records import amend_players
from tables.players.seated import look_at_seated

PART = 250
PARTS_STORED_AT_ONCE = 20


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
    born: date | None = None
    #: To add to any that the player has.
    other_names: tuple[str, ...] = ()


class _Import(Struct):
    by: Actor
    is_accepted: bool = False


def apply(by: Actor, steps: Sequence[PlannedPlayer], summary: Imported) -> None:
    job = IMPORT.begin_here(_Import(by))
    parts = (as_json(steps[start : start + PART]) for start in range(0, len(steps), PART))
    while texts := list(islice(parts, PARTS_STORED_AT_ONCE)):
        with then_giving_way(), transaction.atomic():
            _keep_the_claim(job)
            ImportPart.objects.bulk_create(ImportPart(job=job, steps=text) for text in texts)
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
        # Keys are worked out before the tables have to wait.
        keyed = [(identity(step.card_number, step.name, step.born), step) for step in steps]
        with keys_ready_for(_names_stored_by(steps)), then_giving_way(), transaction.atomic():
            Casino.lock()
            # Whoever deletes a part carries it out, so two processes never both do.
            if stored.delete()[0]:
                _write(by, keyed)
                job.renew(done=done, total=len(parts))
    job.delete()


def _names_stored_by(steps: list[PlannedPlayer]) -> list[str]:
    """A player who is changed has all their names indexed again."""
    changed = [step.player for step in steps if step.player and _details(step)]
    had = [name for player in Player.objects.filter(id__in=changed) for name in player.all_names]
    return had + [name for step in steps for name in (step.name, *step.other_names)]


def _write(by: Actor, keyed: list[tuple[str, PlannedPlayer]]) -> None:
    """Each step comes with its `identity`."""
    # The pit, or another import, may have added some since the file was read.
    ids = _ids_of([step for _key, step in keyed if step.player is None])
    existing = {id_: step for key, step in keyed if (id_ := step.player or ids.get(key))}
    newcomers = [step for key, step in keyed if not (step.player or key in ids)]
    added = Player.objects.bulk_create(
        Player(card_number=step.card_number, **{"name": step.name, **_details(step)})
        for step in newcomers
    )
    changes = {id_: _details(step) for id_, step in existing.items() if _details(step)}
    changed = amend_players(changes) if changes else []
    every = existing | {player.id: step for player, step in zip(added, newcomers, strict=True)}
    barred = {id_: step for id_, step in every.items() if step.exclusion}
    log_in_office(by, *changed, *(_exclude(by, barred) if barred else ()))


def _details(step: PlannedPlayer) -> dict[str, Any]:
    name = step.name if step.is_renamed else ""
    details = {"name": name, "born": step.born, "other_names": list(step.other_names)}
    return {column: value for column, value in details.items() if value}


def identity(card: str, name: str, born: date | None) -> str:
    """The same for two rows, or a row and a record, that are one player."""
    return names.card_key(card) or f" {names.name_key(name)} {born}"


def _ids_of(steps: list[PlannedPlayer]) -> dict[str, int]:
    cards = [names.card_key(step.card_number) for step in steps if step.card_number]
    named = [names.name_key(step.name) for step in steps if not step.card_number]
    players = Player.objects.order_by().filter(Q(card_key__in=cards) | Q(name_key__in=named))
    rows = players.values_list("id", "card_number", "name", "born")
    return {identity(card, name, born): id_ for id_, card, name, born in rows}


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
    standing = last_days(Exclusion.objects.filter(player__in=Player.objects.records_of(steps)))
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
    look_at_seated(list(steps))
    return [PlayerExcluded(*logged_of(exclusion)) for exclusion in exclusions]
