"""Alerts to late entries that may be true, but could also hide a shortage."""

from datetime import datetime, timedelta

from tables.core.money import Money
from tables.core.sentences import News
from tables.log.events import PlayerRated, TrayCounted
from tables.log.reading import entries_of_kind
from tables.models import Alert, Round, Slip
from tables.play.store.change import Change
from tables.wording.events import time_text

#: A table takes a while to count its tray once the server is back, and watches differ.
LEEWAY = timedelta(minutes=10)


def watch_outage(change: Change, since: datetime, until: datetime) -> None:
    """It is not refused, since one table alone may have lost its network."""
    if other := _table_recording(change, since, until):
        times = {"first": time_text(since.timestamp()), "last": time_text(until.timestamp())}
        message, key = News.SERVER_WAS_UP(table=other, **times), f"outage:{since.timestamp():.0f}"
        Alert.raise_once(Alert.Kind.VARIANCE, change.table.code, key, message)


def tell_of_changed_variance(slip: Slip) -> None:
    message = News.LATE_SLIP(number=slip.number, amount=Money(slip.total))
    link = f"/pit/tables/{slip.table_id}/slips/{slip.number}"
    Alert.raise_once(Alert.Kind.VARIANCE, slip.table_id, f"slip:{slip.id}", message, link)


def _table_recording(change: Change, since: datetime, until: datetime) -> str | None:
    """One that recorded something in the middle of that time, however short it was."""
    margin = min(LEEWAY, (until - since) / 3)
    first, last = since + margin, until - margin
    days = list(map(change.casino.gaming_day, (first, last)))
    rounds = Round.objects.filter(gaming_day__range=days, started_at__range=(first, last))
    booked = (it.log for it in entries_of_kind(PlayerRated, TrayCounted, since=first, until=last))
    return rounds.values_list("table", flat=True).first() or next(booked, None)
