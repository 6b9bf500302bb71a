"""Who may read which incidents. Every page and report finds them through `incidents_for`."""

from collections.abc import Callable
from datetime import timedelta
from functools import reduce
from operator import or_

from django.db.models import Case, F, Q, QuerySet, When
from django.http import HttpRequest
from django.utils import timezone

from tables.access.scope import within
from tables.core.actor import Actor, Role
from tables.forms.fields import today
from tables.models import Casino, Incident, IncidentNote
from tables.players import finding

Kind = Incident.Kind
HANDOVER_SHOWN_FOR = timedelta(hours=2)

#: A conversation marks somebody who may be losing, and a handover may speak of one.
KINDS_READ: dict[Role, tuple[Kind, ...]] = {
    Role.PIT: tuple(Kind),
    Role.AUDITOR: tuple(Kind),
    Role.SYSTEM: tuple(Kind),
    Role.SURVEILLANCE: (Kind.DISPUTE,),
}


def incidents_for(reader: Actor) -> QuerySet[Incident]:
    """Those that belong to no table are every table's, as alerts are."""
    at_their_tables = Q() if reader.tables is None else within(reader.tables) | Q(table=None)
    return Incident.objects.filter(at_their_tables, kind__in=KINDS_READ.get(reader.role, ()))


def listed(incidents: QuerySet[Incident]) -> QuerySet[Incident]:
    """Follow-ups that are due, oldest first; then open incidents, and the rest, newest first."""
    open_first = Case(When(outcome="", then=0), default=1)
    return (
        incidents.annotate(due_on=Case(When(_is_due(), then="follow_up_on")))
        .order_by(F("due_on").asc(nulls_last=True), open_first, "-number")
        .select_related("player__merged_into")
        .prefetch_related("notes")
    )


def in_sight(*open_kinds: Incident.Kind) -> Q:
    """Due follow-ups, open incidents of these kinds, and new handovers.

    A new handover stays in sight once it is taken over, for the shift's other supervisors.
    """
    since, numbers = timezone.now() - HANDOVER_SHOWN_FOR, Incident.objects.values("number")
    is_new = Q(gaming_day__gte=Casino.current().gaming_day(since), opened_at__gt=since)
    # Each part of a union uses its own index, where one condition would read every row.
    return Q(
        number__in=numbers.filter(_is_due()).union(
            numbers.filter(outcome="", kind__in=open_kinds),
            numbers.filter(is_new, kind=Kind.HANDOVER),
            all=True,
        )
    )


def matching(text: str) -> Q:
    """By number, table, player, or any words that were written."""
    in_words = (Q(**{f"{column}__icontains": text}) for column in ("text", "camera", "outcome"))
    notes = IncidentNote.objects.filter(reduce(or_, in_words))
    found = Q(number__in=notes.values("incident")) | Q(table=text.upper())
    if text.isdecimal() and len(text) < 16:
        found |= Q(number=int(text))
    return found | Q(player__in=finding.search(text).values("id"))


def page_context(request: HttpRequest) -> dict[str, Callable[[], bool]]:
    """Those who cannot open an incident are shown no way to them until there is one."""
    actor = request.META.get("cutcard.actor")
    return {"has_incidents": lambda: actor is not None and incidents_for(actor).exists()}


def _is_due() -> Q:
    return Q(follow_up_on__lte=today())
