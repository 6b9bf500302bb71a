"""Telling the pit of somebody who turns out, once seated, to be excluded or to have limits."""

from collections.abc import Collection, Iterable
from datetime import date, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from tables.core.message import Message, Value
from tables.core.near_names import keys_near, keys_of
from tables.core.sentences import News
from tables.models import Alert, Casino, Exclusion, Player, Sitting
from tables.players.exclusions import Match, exclusions_of, matches_of
from tables.players.limits.lookalikes import look_for_lookalikes
from tables.players.sitting_alerts import SittingAlerts
from tables.players.stopping import finding_of

#: Somebody may sit down at the very moment of their exclusion, with neither seeing the other.
JUST_SEATED = timedelta(minutes=1)


def look_at_seated(changed: Collection[int]) -> None:
    """Call it with the players whose names, birth dates, merges or exclusions have changed."""
    sittings = seats_concerned(changed)
    _look_at(sittings)
    look_for_lookalikes(sittings)


def seats_concerned(changed: Collection[int]) -> list[Sitting]:
    """Every seat that could be one of these players', or that has a name like one of theirs."""
    sittings = list(_seated()) if changed else []
    if not sittings:
        return []
    records = Player.objects.records_of(changed)
    listed = Exclusion.objects.filter(player__in=records).values_list("other_names", flat=True)
    names = [name for each in (*(record.all_names for record in records), *listed) for name in each]
    keys = {key for name in names for key in keys_near(name)}
    concerned = {record.person_id for record in records} | {
        record.person_id
        for record in Player.objects.records_of([each.player_id or 0 for each in sittings])
        if any(keys & keys_of(name) for name in record.all_names)
    }
    return [each for each in sittings if each.player and each.player.person_id in concerned]


def look_as_time_passes() -> None:
    """An exclusion comes into force at midnight, so it can surprise only those seated before."""
    now = timezone.localtime(timezone=Casino.current().zone)
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0, fold=0)
    _look_at(_seated().filter(Q(started_at__lt=midnight) | Q(started_at__gt=now - JUST_SEATED)))


def tell_the_pit(sitting: Sitting, player: Player, matches: list[Match]) -> None:
    """Raises each finding once, even after it is acknowledged, and closes those that are over."""
    found = {
        f"{player.id}:{match.exclusion.id}:{match.is_certain:d}{match.stops:d}": match
        for match in matches[:1]
    }
    alerts = SittingAlerts(Alert.Kind.EXCLUDED, "seated", sitting)
    alerts.close(but=found)
    for cause, match in found.items():
        alerts.tell(cause, _finding(player, sitting.seat_label, match), f"/pit/players/{player.id}")


def tell_of_past_play(sitting: Sitting, player: Player, days: list[date]) -> None:
    """Alerts the pit if they were excluded on these gaming days, even if they no longer are."""
    _began, left = sitting.spell(timezone.now())
    last = max(days[-1], Casino.current().local(left).date())
    own = exclusions_of(player).filter(
        Q(last_day=None) | Q(last_day__gte=days[0]),
        Q(lifted_at=None) | Q(lifted_at__gt=sitting.started_at),
    )
    found = [*(Match(it, is_own=True) for it in own), *matches_of(player)]
    if matches := [it for it in found if it.exclusion.first_day <= last]:
        played = News.EXCLUDED_PLAYED(name=player.label, box=sitting.seat_label)
        message = played if matches[0].is_own else finding_of(player, matches[0])
        key, link = f"played:{sitting.id}", f"/pit/players/{player.id}"
        Alert.raise_once(Alert.Kind.EXCLUDED, sitting.table_id, key, message, link)


def _seated() -> QuerySet[Sitting]:
    return Sitting.objects.filter(ended_at=None).select_related("player")


def _look_at(sittings: Iterable[Sitting]) -> None:
    for sitting in sittings:
        if sitting.player:
            tell_the_pit(sitting, sitting.player, matches_of(sitting.player))


def _finding(player: Player, box: Value, match: Match) -> Message:
    if match.is_own:
        return News.EXCLUDED_SEATED(name=player.label, box=box)
    sentence = News.BORN_AS_SEATED if match.has_birth_date else News.MAY_BE_SEATED
    return sentence(name=player.label, box=box, excluded=match.exclusion.player.label)
