"""Late entries that may be true, but could also be mistyped or hide a shortage."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.utils.translation import gettext

from tables.core.money import Money
from tables.core.sentences import News
from tables.log.events import PlayerRated, TrayCounted
from tables.log.reading import entries_of_kind
from tables.models import Alert, Count, Round, Slip
from tables.play.store.change import Change
from tables.wording.events import moment_text, time_text

#: A table takes a while to count its tray once the server is back, and watches differ.
LEEWAY = timedelta(minutes=10)
#: Swapped times, or the wrong date, make an outage longer than this.
LONG = timedelta(hours=3)


def questions_on_times(opener: Count, since: datetime, until: datetime) -> Iterator[str]:
    if until - since > LONG:
        hours, minutes = divmod(round((until - since) / timedelta(minutes=1)), 60)
        yield gettext("That is an outage of {hours} h {minutes} min, until {time}.").format(
            hours=hours, minutes=minutes, time=moment_text(until)
        )
    if _was_closed(opener, until):
        yield gettext(
            "The records have this table closed for all that time, and opened at {time}. "
            "Go on only if it opened during the outage."
        ).format(time=moment_text(opener.at))


def watch_outage(change: Change, opener: Count, since: datetime, until: datetime) -> None:
    """It is not refused: one table alone may lose its network, or open on paper."""
    times = {"first": time_text(since.timestamp()), "last": time_text(until.timestamp())}
    if _was_closed(opener, until):
        message, key = News.TABLE_WAS_CLOSED(**times), f"closed:{since.timestamp():.0f}"
        Alert.raise_once(Alert.Kind.VARIANCE, change.table.code, key, message)
    if other := _table_recording(change, since, until):
        message, key = News.SERVER_WAS_UP(table=other, **times), f"outage:{since.timestamp():.0f}"
        Alert.raise_once(Alert.Kind.VARIANCE, change.table.code, key, message)


def tell_of_changed_variance(slip: Slip) -> None:
    message = News.LATE_SLIP(number=slip.number, amount=Money(slip.total))
    link = f"/pit/tables/{slip.table_id}/slips/{slip.number}"
    Alert.raise_once(Alert.Kind.VARIANCE, slip.table_id, f"slip:{slip.id}", message, link)


def _was_closed(opener: Count, until: datetime) -> bool:
    return opener.at >= until


def _table_recording(change: Change, since: datetime, until: datetime) -> str | None:
    """One that recorded something in the middle of that time, however short it was."""
    margin = min(LEEWAY, (until - since) / 3)
    first, last = since + margin, until - margin
    days = list(map(change.casino.gaming_day, (first, last)))
    rounds = Round.objects.filter(gaming_day__range=days, started_at__range=(first, last))
    booked = (it.log for it in entries_of_kind(PlayerRated, TrayCounted, since=first, until=last))
    return rounds.values_list("table", flat=True).first() or next(booked, None)
