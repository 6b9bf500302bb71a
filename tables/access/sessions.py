"""Django's sessions, expiring by the trusted time and not by the server's clock."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet

from tables.models.clock import SMALLEST_JUMP, earliest_now, trusted_now


def live_sessions() -> QuerySet[Session]:
    """One that would last longer than any may began under a clock that was ahead."""
    now, longest = trusted_now(), timedelta(seconds=settings.SESSION_COOKIE_AGE) + SMALLEST_JUMP
    return Session.objects.filter(expire_date__range=(now, now + longest))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        if row := live_sessions().filter(session_key=self.session_key).first():
            return self.decode(row.session_data)
        self._session_key = None
        return {}

    def get_expiry_date(self, **given: Any) -> datetime:
        return super().get_expiry_date(**{"modification": trusted_now()} | given)

    @classmethod
    def clear_expired(cls) -> None:
        Session.objects.filter(expire_date__lt=earliest_now()).delete()
