"""What the casino's controls add to a change: rows that repeat events, and auditors' consents."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import TYPE_CHECKING, Any, TypeVar

from django.db.models import Max
from django.utils.translation import gettext_noop as _

from tables import models as m
from tables.core.refusal import Refusal
from tables.log.entries import Entry
from tables.machine import events as e
from tables.models.tray import Booked

if TYPE_CHECKING:
    from tables.play.store.change import Change

Row = TypeVar("Row", bound=Booked)

EVENT_KINDS: dict[type[Booked], str] = {
    m.Count: "tray_counted",
    m.Slip: "slip_written",
    m.SlipVoid: "slip_voided",
    m.Drop: "drop_entered",
    m.FillRequest: "fill_requested",
    m.FillIssue: "fill_issued",
    m.FillCancellation: "fill_cancelled",
    m.CreditReceipt: "credit_received",
    m.BalanceSlip: "balance_slip_written",
    m.Tie: "seat_tied",
    m.RatingCard: "player_rated",
    m.Archive: "log_archived",
}


def book(change: "Change", model: type[Row], **columns: Any) -> Row:
    """Writes it twice: as an event in the table's log, and as a row."""
    # A note leaves `seq` alone, so a fill never makes a player's decision stale.
    columns["supervisor"] = change.actor.name
    entry = change.note(EVENT_KINDS[model], **columns)
    row = model(table=change.table, event_number=entry.number, at=change.now, **columns)
    row.save()
    # Later events name the row by its id, so the log must say which row has it.
    entry.data["id"] = row.pk
    return row


def next_number(model: type[m.Slip | m.BalanceSlip]) -> int:
    # A database sequence would leave a gap at every rollback.
    m.Casino.lock()
    return int(model.objects.aggregate(last=Max("number", default=0))["last"]) + 1


def admit(change: "Change", days: Iterable[date], what: m.Consent.Change) -> None:
    """A change to a locked day uses up an auditor's consent, and says so in the log."""
    _use(change, _consents(change, days, what))


def consents_for(change: "Change", entries: list[Entry]) -> list[m.Consent]:
    """Refuses a step that would change a locked day without one. Asking is refused as early."""
    consents = []
    for entry in entries:
        match event := entry.data:
            case e.ApprovalAsked():
                _consents(change, _day_of(change, event.about), m.Consent.Change.ROUND)
            case e.RoundTold(house_win_before=int()):
                consents += _consents(change, _day_of(change, entry.round), m.Consent.Change.ROUND)
            case e.PlayerNamed():
                days = days_of(change, m.Sitting.objects.get(id=event.sitting))
                consents += _consents(change, days, m.Consent.Change.SEAT)
    return consents


def follow(change: "Change", entries: list[Entry], consents: list[m.Consent]) -> None:
    """Once a step's own events are booked."""
    _use(change, consents)
    for moved in (entry.data for entry in entries):
        if isinstance(moved, e.MoneyMoved) and moved.purpose == "to_cage":
            same = ("sitting_id", "amount", "gaming_day", "shift")
            columns = {name: getattr(moved, name) for name in same}
            book(change, m.BalanceSlip, number=next_number(m.BalanceSlip), **columns)


def days_of(change: "Change", sitting: m.Sitting) -> Iterator[date]:
    ends = (sitting.started_at, sitting.ended_at or change.now)
    first, last = (change.casino.gaming_day(at).toordinal() for at in ends)
    return map(date.fromordinal, range(first, last + 1))


def _day_of(change: "Change", round_number: int | None) -> Iterable[date]:
    row = m.Round.objects.filter(table=change.table, number=round_number or 0)
    return row.values_list("gaming_day", flat=True)


def _consents(change: "Change", days: Iterable[date], what: m.Consent.Change) -> list[m.Consent]:
    past = [day for day in days if day < change.casino.gaming_day(change.now)]
    if not past:
        return []
    # A day is locked under the same lock, so no change slips in beside the locking.
    m.Casino.lock()
    consents = []
    for locked in m.LockedDay.objects.filter(day__in=past):
        given = locked.consents.filter(table=change.table, change=what, used_at=None)
        consent = given.filter(expires_at__gt=change.now).order_by("id").first()
        if consent is None:
            sentence = _("Gaming day {day} is locked. Ask an auditor to consent to “{what}”.")
            raise Refusal(sentence, day=locked.day, what=what.label)
        consents.append(consent)
    return consents


def _use(change: "Change", consents: list[m.Consent]) -> None:
    for consent in consents:
        consent.used_at = change.now
        consent.save()
        change.note(
            "locked_day_changed",
            day=consent.day_id,
            change=consent.change,
            approved_by=consent.given_by,
            reason=consent.reason,
        )
