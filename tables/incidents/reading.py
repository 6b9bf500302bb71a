"""Who may read which incidents. Every page and report finds them through `incidents_for`."""

from django.db.models import Q, QuerySet

from tables.access.scope import within
from tables.core.actor import Actor, Role
from tables.models import Incident

Kind = Incident.Kind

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
