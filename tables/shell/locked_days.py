"""A change to a locked gaming day uses up an auditor's consent, and says so in the log."""

from datetime import date

from django.utils.translation import gettext_noop as _

from tables.models import Casino, Consent, LockedDay
from tables.rules.refusal import Refusal
from tables.shell.change import Change


def admit(change: Change, day: date, what: Consent.Change) -> None:
    # A day is locked under the same lock, so no change slips in beside the locking.
    Casino.lock()
    if consent := consent_for(change, day, what):
        consent.used_at = change.now
        consent.save()
        change.note(
            "locked_day_changed",
            day=day,
            change=what.value,
            approved_by=consent.given_by,
            reason=consent.reason,
        )


def consent_for(change: Change, day: date, what: Consent.Change) -> Consent | None:
    """None if the day is not locked."""
    if not LockedDay.objects.filter(day=day).exists():
        return None
    given = Consent.objects.filter(day=day, table=change.table.code, change=what, used_at=None)
    if consent := given.filter(expires_at__gt=change.now).order_by("id").first():
        return consent
    sentence = _("Gaming day {day} is locked. Ask an auditor to consent to “{what}” at {table}.")
    raise Refusal(sentence, day=day, what=what.label, table=change.table.code)
