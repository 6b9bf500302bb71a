"""The record of incidents, as a report."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.urls import reverse_lazy
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.audit.reports.report import Layout, Period, Report, sums_of
from tables.audit.sheets.sheet import PLAYER_ID, TABLE, WHEN, Column, Row, id_column
from tables.core.actor import Actor, Role
from tables.incidents.reading import incidents_for
from tables.models import Incident, IncidentNote
from tables.wording.other_tables import as_told_to
from tables.wording.sentences import say

BATCH = 500


def _to_round(row: Row) -> Promise:
    return reverse_lazy("audit-round", args=[row["table"], row["round"]])


def _to_incident(row: Row) -> Promise:
    return reverse_lazy("pit-incident", args=[row["incident"]])


NUMBER = Column("incident", _("Number"), "id", _to_incident)
_OPENED = WHEN._replace(title=_("Opened"))
PLAYER = Column("player", _("Player"))
OUTCOME = Column("outcome", _("Outcome"))
FOLLOW_UP = Column("follow_up_on", _("Follow up on"), "day")
_KIND, _CAMERA = Column("kind", _("Kind")), Column("camera", _("Camera"))


def incidents_of(period: Period) -> QuerySet[Incident]:
    """Those of the period's tables, of any day. The pit and an auditor read the same kinds."""
    incidents = incidents_for(Actor(Role.AUDITOR, "", tables=period.tables))
    return incidents.select_related("player__merged_into").order_by("number")


def incident_row(incident: Incident, period: Period) -> dict[str, object]:
    person, alert = incident.player and incident.player.person, incident.alert_message
    return {
        "incident": incident.number,
        "at": incident.opened_at,
        "kind": incident.get_kind_display(),
        "player": person and str(person),
        "player_id": person and person.id,
        "table": incident.table_id,
        "round": incident.round_number,
        "opened_by": incident.opened_by,
        "alert": say(as_told_to(period.reach, alert)) if alert else "",
        "outcome": incident.outcome,
        "follow_up_on": incident.follow_up_on,
    }


def _touched_in(period: Period) -> Iterator[Incident]:
    since, until = period.span
    noted = IncidentNote.objects.filter(at__gte=since, at__lt=until).values("incident")
    wanted = Q(gaming_day__range=(period.first, period.last)) | Q(number__in=noted)
    incidents = incidents_of(period).filter(wanted)
    return incidents.prefetch_related("notes", "payments__void").iterator(BATCH)


def _incidents(period: Period) -> Iterator[Row]:
    for incident in _touched_in(period):
        notes = (f"{it.written_by}: {it.text}" for it in incident.notes.all() if it.text)
        paid = [it.amount for it in incident.payments.all() if not it.is_void]
        row = incident_row(incident, period)
        yield row | {
            "notes": "\n".join(filter(None, (str(row["alert"]), *notes))),
            "camera": "; ".join(incident.cameras),
            "goodwill": sum(paid) if paid else None,
        }


def _notes(period: Period) -> Iterator[Row]:
    for incident in _touched_in(period):
        about = incident_row(incident, period)
        for note in incident.notes.all():
            yield about | {
                "at": note.at,
                "by": note.written_by,
                "by_id": note.author_id and f"staff:{note.author_id}",
                "note": note.text,
                "camera": note.camera,
                "outcome": note.outcome,
                "follow_up_on": note.follow_up_on,
                "followed_up": gettext("Yes") if note.ends_follow_up else "",
            }


INCIDENTS = Report(
    _("Incidents"),
    _("Conversations, disputes and handovers, with their notes and what came of them."),
    _(
        "An incident is listed, as it stands now, if it was opened or added to in these days. One "
        "with no outcome is still open. Goodwill is all that was paid, less what was given back."
    ),
    {
        "incident": Layout(
            _("By incident"),
            (
                NUMBER,
                _OPENED,
                _KIND,
                PLAYER,
                TABLE,
                Column("round", _("Round"), "id", _to_round),
                Column("notes", _("Notes")),
                _CAMERA,
                OUTCOME,
                FOLLOW_UP,
                Column("goodwill", _("Goodwill"), "money"),
                id_column("opened_by", _("Opened by"), "text"),
                PLAYER_ID,
            ),
            _incidents,
            sums_of("goodwill"),
        ),
        "note": Layout(
            _("Each note"),
            (
                NUMBER,
                WHEN,
                _KIND,
                PLAYER,
                Column("by", _("Who")),
                Column("note", _("Note")),
                _CAMERA,
                OUTCOME,
                FOLLOW_UP,
                Column("followed_up", _("Followed up")),
                PLAYER_ID,
                id_column("by_id", _("Who, by id"), "text"),
            ),
            _notes,
        ),
    },
    is_private=True,
)
