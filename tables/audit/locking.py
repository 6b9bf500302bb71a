"""An auditor locks a reconciled gaming day, and consents to any later change."""

from collections.abc import Iterator
from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from tables.cage import fills, win
from tables.cage.drops import uncounted_boxes
from tables.cage.locked_days import figures_by_table
from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.forms.fields import earliest_today
from tables.log.appending import log_in_office
from tables.log.events import ConsentGiven, DayLocked
from tables.models import Casino, Consent, LockedDay, Round
from tables.models.clock import trusted_now
from tables.wording.drop_boxes import drop_box_name
from tables.wording.sentences import say


def loose_ends(day: date, takings: list[win.Takings]) -> Iterator[str]:
    """Whatever keeps a day from being reconciled. A variance does not: it is part of the record."""
    if day >= earliest_today():
        yield say(_("The gaming day is not over."))
        return
    for table in Round.objects.filter(gaming_day=day, status="playing").values_list("table"):
        yield say(_("A round at {table} is still in play."), table=table[0])
    boxes = list(uncounted_boxes().filter(gaming_day=day))
    for closer in boxes:
        yield say(_("The drop has not been entered for {box}."), box=drop_box_name(closer))
    for row in takings:
        if row.win is None and all(closer.table_id != row.table for closer in boxes):
            yield say(_("{table} has not been counted since its last round."), table=row.table)
    for slip in fills.credits_on_their_way(None).filter(gaming_day=day):
        yield say(_("The cage has not received credit {number}."), number=slip.number)


@transaction.atomic
def lock_day(by: Actor, day: date) -> None:
    Casino.lock()
    if by.tables is not None:
        raise Refusal(_("A day is locked for every table, by an auditor who has them all."))
    if locked := LockedDay.objects.filter(day=day).first():
        raise Refusal(_("{name} has already locked this day."), name=locked.locked_by)
    rows = win.takings_between(day, day)
    for loose_end in loose_ends(day, rows):
        raise Refusal("{reason}", reason=loose_end)
    LockedDay.objects.create(day=day, locked_by=by.name, locked_at=timezone.now())
    total, tables = win.total_of(rows), figures_by_table(day, rows)
    event = DayLocked(day, total.drop, total.win, total.dealt_win, total.variance, tables)
    log_in_office(by, event)


@transaction.atomic
def consent(by: Actor, day: date, table_code: str, change: str, reason: str) -> Consent:
    given = Consent.objects.create(
        day_id=day,
        table_id=table_code,
        change=change,
        reason=reason,
        given_by=by.name,
        expires_at=trusted_now() + Consent.LASTS,
    )
    log_in_office(by, ConsentGiven(day, table_code, change, reason))
    return given
