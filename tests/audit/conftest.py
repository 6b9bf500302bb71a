from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from tables.core.actor import Role
from tables.models import Casino
from tests.office.visitor import Visitor


@pytest.fixture
def auditor(db):
    return Visitor.as_(Role.AUDITOR)


@pytest.fixture
def clock(db, monkeypatch):
    """Stops the time, until it is set again: clock("2026-03-31 21:40"), in the casino's zone."""

    def set_to(local, fold=0):
        at = datetime.fromisoformat(local).replace(tzinfo=Casino.current().zone, fold=fold)
        monkeypatch.setattr(timezone, "now", lambda: at.astimezone(UTC))
        # Whoever has signed in stays so, whichever way the time goes.
        Session.objects.update(expire_date=at + timedelta(hours=1))

    return set_to
