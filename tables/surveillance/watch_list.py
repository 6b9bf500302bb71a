"""Players whom surveillance wants to hear about when they sit down."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from tables.core.actor import Actor
from tables.log.appending import log_in_office
from tables.log.events import WatchBegan, WatchEnded
from tables.models import Casino, Player, SightingSeen, Sitting, Watch


def standing() -> QuerySet[Watch]:
    return Watch.objects.filter(ended_at=None).select_related("player__merged_into")


@transaction.atomic
def begin(by: Actor, player: Player) -> None:
    Casino.lock()
    if not standing().filter(player__in=player.records).exists():
        Watch.objects.create(player=player, set_by=by.name, since=timezone.now())
        log_in_office(by, WatchBegan(player.id, player.label))


@transaction.atomic
def end(by: Actor, player: Player) -> None:
    Casino.lock()
    if standing().filter(player__in=player.records).update(ended_at=timezone.now()):
        log_in_office(by, WatchEnded(player.id, player.label))


def sightings() -> list[Sitting]:
    """Watched players' sittings that nobody has acknowledged, the newest first.

    They are looked up and not raised, so that one who is named or merged later is seen too.
    """
    since = {watch.player.person_id: watch.since for watch in standing().order_by("-since")}
    if not since:
        return []
    records = Player.objects.filter(Q(id__in=since) | Q(merged_into__in=since))
    sittings = Sitting.objects.filter(player__in=records, sighting_seen=None)
    lately = sittings.exclude(ended_at__lt=min(since.values()))
    return [
        sitting
        for sitting in lately.select_related("player__merged_into").order_by("-id")
        if sitting.player
        and (began := since.get(sitting.player.person_id))
        and (sitting.ended_at is None or sitting.ended_at >= began)
    ]


@transaction.atomic
def acknowledge(by: Actor, sitting: Sitting) -> None:
    seen = SightingSeen(sitting=sitting, seen_by=by.name, at=timezone.now())
    if sitting in sightings():
        SightingSeen.objects.bulk_create([seen], ignore_conflicts=True)
        log_in_office(by)
