"""Tells the pit of each sign once in a visit, and takes an alert back if its facts are put right.

An alert's subject is its sign's name and the id of the sitting where the person is.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from tables.core.message import Message, Value
from tables.core.sentences import Phrase
from tables.harm.signs import MOST_VISITS, may_be_beyond_habit, signs_in
from tables.harm.visits import LONGEST_VISIT, Presence, earlier_visits, presences_with, visits_of
from tables.jobs.giving_way import then_giving_way
from tables.models import Alert, Sitting
from tables.models.clock import trusted_now
from tables.players.limits.cautions import link_to

#: Somebody's last rounds, and the chips that they leave a rated table with, are judged too.
JUST_LEFT = timedelta(minutes=10)
VISITS_AT_ONCE = 500
#: A few sittings show that most people are within their habit. Only the rest have all read.
FEW_SITTINGS, MOST_SITTINGS = 4, 5 * MOST_VISITS


def sittings_to_judge() -> QuerySet[Sitting]:
    standing = Alert.objects.filter(kind=Alert.Kind.HARM, closed_at=None)
    lately = Sitting.objects.filter(ended_at__gt=trusted_now() - JUST_LEFT).values("id")
    seated = Sitting.objects.filter(ended_at=None).values("id")
    alerted = [alert.subject[1] for alert in standing.only("key")]
    return Sitting.objects.filter(Q(id__in=seated) | Q(id__in=lately) | Q(id__in=alerted))


def look_for_signs() -> None:
    """It locks no table, and writes only alerts."""
    now, raised = trusted_now(), defaultdict[int, list[Alert]](list)
    sittings = list(sittings_to_judge().select_related("player"))
    presences = presences_with(sittings, now)
    # An alert that cleared itself is raised again if its cause comes back.
    alerts = Alert.objects.filter(kind=Alert.Kind.HARM, raised_at__gt=now - LONGEST_VISIT)
    for alert in alerts.filter(Q(closed_at=None) | ~Q(closed_by="")).order_by("id"):
        raised[int(alert.subject[1])].append(alert)
    for start in range(0, len(presences), VISITS_AT_ONCE):
        _judge(presences[start : start + VISITS_AT_ONCE], raised, now)


def _judge(presences: Collection[Presence], raised: dict[int, list[Alert]], now: datetime) -> None:
    visits, named = visits_of(presences, now), [it for it in presences if it.person_id]
    few = earlier_visits(named, FEW_SITTINGS, now)
    unusual = [it for it in named if may_be_beyond_habit(visits[it], few[it])]
    earlier = earlier_visits(unusual, MOST_SITTINGS, now)
    ids = {it: max(it.sittings, key=lambda it: (not it.ended_at, it.id)).id for it in presences}
    seats = Sitting.objects.select_related("player__merged_into").in_bulk(ids.values())
    for presence, visit in visits.items():
        here = seats[ids[presence]]
        alerts = [alert for it in presence.sittings for alert in raised[it.id]]
        _tell_the_pit(here, signs_in(visit, earlier.get(presence, []), _who(here)), alerts)


def _who(sitting: Sitting) -> Value:
    if sitting.player:
        return sitting.player.person.label
    return Phrase.UNNAMED_AT_SEAT(box=sitting.seat_label)


def _tell_the_pit(here: Sitting, signs: dict[str, Message], alerts: list[Alert]) -> None:
    """An alert that stands follows the person from table to table, with its figures kept true."""
    code, link = here.table_id, link_to(here)
    # After a merge, a sign may have an alert for each record.
    first = {alert.subject[0]: alert for alert in reversed(alerts)}
    for alert in reversed(alerts):
        sign = alert.subject[0]
        if sign in signs and alert == first[sign]:
            key = f"{code}:{sign}:{here.id}"
            _change(alert, table_id=code, key=key, link=link, message=signs[sign])
        else:
            _change(alert, closed_at=timezone.now())
    for sign in sorted(signs.keys() - first.keys()):
        with then_giving_way():
            Alert.raise_once(Alert.Kind.HARM, code, f"{sign}:{here.id}", signs[sign], link)


def _change(alert: Alert, **columns: object) -> None:
    if not alert.closed_at and any(getattr(alert, name) != it for name, it in columns.items()):
        with then_giving_way():
            Alert.objects.filter(id=alert.id, closed_at=None).update(**columns)
