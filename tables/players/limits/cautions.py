"""What a seat, its dealer and the pit are told of somebody's limits. None of it has a figure."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from msgspec import Struct

from tables.core.message import Message, Sentence
from tables.core.sentences import LimitName, News, Phrase
from tables.models import Alert, Sitting
from tables.models.player_limit import Limit
from tables.players.limits.standing import Gauge, limits_on, standings_of, who_is
from tables.players.sitting_alerts import SittingAlerts

#: The pit is told again of somebody who was asked to stop, and is still seated after this long.
ASK_AGAIN_AFTER = timedelta(minutes=10)


class Caution(Struct, frozen=True):
    #: The worst.
    limit: Limit
    is_reached: bool
    must_stop: bool
    #: Every limit that is near or reached.
    near: tuple[Limit, ...] = ()

    @classmethod
    def of(cls, gauges: list[Gauge]) -> "Caution | None":
        near = [it for it in gauges if it.is_near]
        if not near:
            return None
        # A buy-in limit is often reached at once, and must not hide a later warning.
        worst = max(near, key=lambda it: (not it.limit.is_on_buy_ins, it.is_reached))
        return cls(worst.limit, worst.is_reached, worst.must_stop, tuple(it.limit for it in near))


def cautions_for(sittings: Collection[Sitting]) -> dict[int, Caution]:
    people = {sitting.id: who_is(sitting) for sitting in sittings}
    standings = standings_of(limits_on(set(people.values())))
    found = {id_: Caution.of(standings.get(who, [])) for id_, who in people.items()}
    return {id_: caution for id_, caution in found.items() if caution}


def follow_with_alerts(sitting: Sitting, caution: Caution | None) -> None:
    """Call it when a caution changes. The pit is told once a sitting that each limit is near."""
    # A loss that hovers at the mark must neither take its alert from the pit, nor raise another.
    alerts = SittingAlerts(Alert.Kind.LIMIT_NEAR, "near", sitting, may_come_back=False)
    if caution is None:
        if sitting.ended_at:
            alerts.close()
    elif caution.must_stop:
        alerts.close()
        ask_to_stop(sitting, caution)
    else:
        for limit in caution.near:
            alerts.tell(limit, about(News.NEAR_A_LIMIT, sitting, limit), link_to(sitting))


def ask_to_stop(sitting: Sitting, caution: Caution) -> None:
    """The alert stands until somebody says that they have asked."""
    message, key = about(News.AT_A_LIMIT, sitting, caution.limit), f"stop:{sitting.id}"
    Alert.raise_once(Alert.Kind.LIMIT, sitting.table_id, key, message, link_to(sitting))


def ask_again(stopped: dict[Sitting, Caution]) -> None:
    if not stopped:
        return
    lately = Q(closed_at=None) | Q(closed_at__gt=timezone.now() - ASK_AGAIN_AFTER)
    since = min(it.started_at for it in stopped)
    alerts = Alert.objects.filter(lately, kind=Alert.Kind.LIMIT, raised_at__gte=since)
    known = set(alerts.values_list("key", flat=True))
    for sitting, caution in stopped.items():
        if f"{sitting.table_id}:stop:{sitting.id}" not in known:
            ask_to_stop(sitting, caution)


def about(sentence: Sentence, sitting: Sitting, limit: Limit) -> Message:
    box = sitting.seat_label
    who = (
        Phrase.NAMED_AT_SEAT(name=sitting.player.person.label, box=box)
        if sitting.player
        else Phrase.UNNAMED_AT_SEAT(box=box)
    )
    return sentence(who=who, limit=LimitName.of(limit)())


def link_to(sitting: Sitting) -> str:
    if sitting.player:
        return f"/pit/players/{sitting.player.person_id}"
    return f"/pit/tables/{sitting.table_id}"
