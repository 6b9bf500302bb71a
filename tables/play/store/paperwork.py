"""What the casino's controls add to a change: rows that repeat events, and auditors' consents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import TYPE_CHECKING, Any, TypeVar

from django.apps import apps
from django.db.models import Max

from tables import models as m
from tables.core.event import KINDS, Event
from tables.core.refusal import Refusal
from tables.core.sentences import Consented, Why
from tables.core.two_people import check_is_another_person
from tables.log import events as e
from tables.log.backdating import entries_since
from tables.log.entries import Entry
from tables.log.reading import entries_numbered
from tables.machine.facts import Person
from tables.models.clock import latest_now, trusted_now
from tables.models.tray import Booked, BookedChips
from tables.players.cash import cash_days_of
from tables.players.cash_calendar import CashCalendar

if TYPE_CHECKING:
    from tables.play.store.change import Change

Row = TypeVar("Row", bound=Booked)

#: The kind of event that each booked row repeats.
BOOKINGS = {
    apps.get_model("tables", kind.model): kind
    for kind in KINDS.values()
    if issubclass(kind, e.Booking)
}


def book(change: "Change", model: type[Row], **columns: Any) -> Row:
    """Saves a row, and logs the event that it repeats."""
    columns["supervisor"] = change.actor.name
    row = model(table=change.table, event_number=change.next_number, at=change.now, **columns)
    row.save()
    change.log(BOOKINGS[model](id=row.pk, **columns))
    return row


def bookers_of(rows: Iterable[Booked]) -> dict[Booked, int | None]:
    """The account of whoever booked each row, which only its event has."""
    by_table: dict[str, dict[int, Booked]] = defaultdict(dict)
    for row in rows:
        by_table[row.table_id][row.event_number] = row
    return {
        own[entry.number]: entry.person.staff_id
        for table, own in by_table.items()
        for entry in entries_numbered(table, own)
    }


def signers_of(row: Booked) -> list[Person]:
    """Whoever booked a row, and any dealer who signed it, under their names at the time."""
    signers = [(bookers_of([row]).get(row), row.supervisor)]
    if isinstance(row, BookedChips):
        signers.append((row.signer_id, row.dealer))
    return [Person(f"staff:{id_}" if id_ else "system", name) for id_, name in signers]


def next_number(model: type[m.Slip | m.BalanceSlip | m.Incident]) -> int:
    # A database sequence would leave a gap at every rollback.
    m.Casino.lock()
    return int(model.objects.aggregate(last=Max("number", default=0))["last"]) + 1


def admit(change: "Change", days: Iterable[date], what: m.Consent.Change) -> None:
    """A change to a locked day uses up an auditor's consent, and says so in the log."""
    _use(change, _consents(change, change.person, days, what))


def consents_for(change: "Change", entries: list[Entry[Event]]) -> list[m.Consent]:
    """Refuses a step that would change a locked day without consent, or that asks to."""
    consents = []
    for entry in entries:
        match event := entry.event:
            case e.ApprovalAsked():
                days = _day_of(change, event.about)
                _consents(change, entry.person, days, m.Consent.Change.ROUND)
            case e.Amendment() if (result := e.result_of(event)) and result.is_restated:
                days = _day_of(change, entry.round)
                consents += _consents(change, entry.person, days, m.Consent.Change.ROUND)
            case e.MoneyMoved(purpose="reversal"):
                consents += _consents(
                    change, entry.person, _days_of_buy_in(change, event), m.Consent.Change.BUY_IN
                )
            case e.PlayerNamed():
                days = days_of(change, m.Sitting.objects.get(id=event.sitting))
                consents += _consents(change, entry.person, days, m.Consent.Change.SEAT)
    return consents


def follow(change: "Change", entries: list[Entry[Event]], consents: list[m.Consent]) -> None:
    """Uses up a step's consents, and writes a slip for any balance that it sent to the cage."""
    _use(change, consents)
    for moved in (entry.event for entry in entries):
        if isinstance(moved, e.MoneyMoved) and moved.purpose == "to_cage":
            same = ("sitting_id", "amount", "gaming_day", "shift")
            columns = {name: getattr(moved, name) for name in same}
            book(change, m.BalanceSlip, number=next_number(m.BalanceSlip), **columns)


def days_of(change: "Change", sitting: m.Sitting) -> list[date]:
    ends = (sitting.started_at, sitting.ended_at or change.now)
    first, last = (change.casino.gaming_day(at).toordinal() for at in ends)
    return sorted({*map(date.fromordinal, range(first, last + 1)), *cash_days_of(sitting)})


def _days_of_buy_in(change: "Change", moved: e.MoneyMoved) -> set[date]:
    """The day whose cash it is in, and the day on which its rating's actual win falls."""
    ended_at = m.Sitting.objects.get(id=moved.sitting_id).ended_at
    rated_on = change.casino.gaming_day(ended_at or change.now)
    bought = m.LedgerEntry.objects.filter(table=change.table, event_number=moved.reverses or 0)
    return {moved.gaming_day or rated_on, rated_on, *map(CashCalendar().day_of, bought)}


def _day_of(change: "Change", round_number: int | None) -> Iterable[date]:
    row = m.Round.objects.filter(table=change.table, number=round_number or 0)
    return row.values_list("gaming_day", flat=True)


def _consents(
    change: "Change", by: Person, days: Iterable[date], what: m.Consent.Change
) -> list[m.Consent]:
    past = [day for day in days if day < change.casino.gaming_day(latest_now())]
    if not past:
        return []
    # A day is locked under the same lock, so no change slips in beside the locking.
    m.Casino.lock()
    consents = []
    for locked in m.LockedDay.objects.filter(day__in=past):
        given = locked.consents.filter(table=change.table, change=what, used_at=None)
        consent = given.filter(expires_at__gt=trusted_now()).order_by("id").first()
        if consent is None:
            raise Refusal(Why.DAY_LOCKED, day=str(locked.day), what=Consented.of(what)())
        check_is_another_person(by, consent.given_by, *_givers_of(consent))
        consents.append(consent)
    return consents


def _givers_of(consent: m.Consent) -> Iterator[Person]:
    """The auditors who have consented to this change since this consent was given."""
    for entry in entries_since(consent.expires_at - consent.LASTS, e.ConsentGiven):
        it = entry.event
        if (it.day, it.table, it.change) == (consent.day_id, consent.table_id, consent.change):
            yield entry.person


def _use(change: "Change", consents: list[m.Consent]) -> None:
    for consent in consents:
        consent.used_at = change.now
        consent.save()
        change.log(
            e.LockedDayChanged(consent.day_id, consent.change, consent.given_by, consent.reason)
        )
