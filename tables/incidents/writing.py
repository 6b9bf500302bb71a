"""Opening an incident and adding to it. The office's log gets each row's stamp, and no more."""

from datetime import date
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from tables.core.actor import Actor, Role
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.incidents.reading import incidents_for
from tables.log.appending import log_in_office
from tables.models import Casino, Incident, IncidentNote, Player, Round
from tables.models.statements import read_table
from tables.play.store.paperwork import next_number


class Addition(NamedTuple):
    """What one note says. A part that is left empty changes nothing."""

    text: str = ""
    camera: str = ""
    player: Player | None = None
    outcome: str = ""
    follow_up_on: date | None = None
    ends_follow_up: bool = False

    @classmethod
    def of(cls, note: IncidentNote) -> "Addition":
        return cls(*(getattr(note, name) for name in cls._fields))


def lock(table_code: str | None = None) -> None:
    """Acknowledging an alert may take its table's lock, which comes before the office's."""
    if table_code:
        read_table(table_code, locking=True)
    Casino.lock()


@transaction.atomic
def open_incident(
    by: Actor,
    kind: Incident.Kind,
    first: Addition,
    *,
    table_code: str | None = None,
    round_number: int | None = None,
    alert_message: Message | None = None,
    form_id: UUID | None = None,
) -> Incident:
    if by.role != Role.PIT or (table_code and not by.may_reach(table_code)):
        raise Refusal(_("Only the table's supervisors can open an incident."))
    rounds = Round.objects.filter(table=table_code, number=round_number or 0)
    if round_number is not None and not rounds.exists():
        raise Refusal(_("That table has dealt no round {number}."), number=round_number)
    number, casino, now = next_number(Incident), Casino.current(), timezone.now()
    incident = Incident.objects.create(
        number=number,
        kind=kind,
        table_id=table_code,
        round_number=round_number,
        alert_message=alert_message,
        opened_at=now,
        opened_by=by.name,
        gaming_day=casino.gaming_day(now),
        shift=casino.shift(now),
    )
    return add_note(by, incident.number, first, form_id).incident


@transaction.atomic
def add_note(by: Actor, number: int, said: Addition, form_id: UUID | None = None) -> IncidentNote:
    casino, now = Casino.lock(), timezone.now()
    incident = incidents_for(by).filter(number=number).first()
    if incident is None or by.role not in (Role.PIT, Role.SURVEILLANCE):
        raise Refusal(_("You cannot add to this incident."))
    if by.role != Role.PIT and said != Addition(said.text, said.camera):
        raise Refusal(_("Surveillance adds notes and camera references. The pit does the rest."))
    # An alert's own words are enough to begin with.
    if not any(said) and (incident.alert_message is None or incident.notes.exists()):
        raise Refusal(_("There is nothing to add. Write a note."))
    if said.follow_up_on and said.follow_up_on < casino.gaming_day(now):
        raise Refusal(_("The follow-up date has passed. Give today or a later day."))
    if said.player and incident.player and incident.goodwill:
        raise Refusal(_("Two people agreed to pay this player. Void that, or take it back, first."))
    incident.player = said.player or incident.player
    incident.outcome = said.outcome or incident.outcome
    if said.follow_up_on or said.ends_follow_up:
        incident.follow_up_on = said.follow_up_on
    incident.save()
    note = IncidentNote.objects.create(
        incident=incident,
        form_id=form_id or uuid4(),
        at=now,
        author_id=by.staff_id,
        written_by=by.name,
        **said._asdict(),
    )
    log_in_office(by)
    return note
