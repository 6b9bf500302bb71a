"""The moment that a time on the form means."""

import re
from datetime import UTC, date, datetime, time, timedelta

from django.utils.translation import gettext_noop as _

from tables.core.refusal import Refusal
from tables.models import Casino
from tables.wording.events import moment_text

_WRITTEN = re.compile(
    r"(?:(?P<day>2\d{3}-\d\d-\d\d) )?(?P<hour>\d{1,2})(?:[:.,h ]?(?P<minute>\d\d))?"
    r"(?: ?(?P<half>[ap])\.?m\.?)?(?: ?(?P<turn>[ab]))?"
)
_DAY, _MINUTE = timedelta(days=1), timedelta(minutes=1)


def moment_between(written: str, earliest: datetime, latest: datetime) -> datetime:
    """A time needs its date only if the span is longer than a day.

    People write minutes, so the minute in which the span begins means its beginning.
    """
    zone = Casino.current().local(earliest).tzinfo
    day, clock, turn = _read(written)
    first, last = (at.astimezone(zone).date() for at in (earliest, latest))
    days = [day] if day else [first + _DAY * n for n in range((last - first).days + 1)]
    found = []
    for each in days:
        shown = datetime.combine(each, clock)
        both = sorted({shown.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1)})
        # A time that the clocks skipped comes back as another.
        real = [at for at in both if at.astimezone(zone).replace(tzinfo=None) == shown]
        meant = [real[turn == "b"]] if turn and len(real) == 2 else real
        found += [max(at, earliest) for at in meant if earliest - _MINUTE < at <= latest]
    if len(found) == 1:
        return found[0]
    if not found:
        sentence = _("{time} is not between {first} and {last}.")
        raise Refusal(sentence, time=written, first=moment_text(earliest), last=moment_text(latest))
    if found[-1] - found[0] < _DAY / 2:
        sentence = _("The clocks went back, so {time} came twice. Write {time} a or {time} b.")
        raise Refusal(sentence, time=f"{clock:%H:%M}")
    raise Refusal(_("Give the date too, like {example}."), example=moment_text(found[0]))


def moment_on(written: str, day: date) -> datetime:
    """`day` is a date of the calendar, and no gaming day."""
    zone = Casino.current().zone
    start, end = (datetime.combine(it, time(), zone).astimezone(UTC) for it in (day, day + _DAY))
    return moment_between(written, start, end - _MINUTE)


def moment_after(written: str, since: datetime) -> datetime:
    """Within a day, unless it has its date."""
    latest = since + _DAY * (366 if _read(written)[0] else 1) - _MINUTE
    return moment_between(written, since + _MINUTE, latest)


def as_written(at: datetime, since: datetime) -> str:
    """The shortest text that means this moment, on a form that begins at `since`."""
    local = Casino.current().local(at)
    came_twice = local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()
    is_within_a_day = at - since.replace(second=0, microsecond=0) < _DAY
    text = f"{local:%H:%M}" if is_within_a_day else f"{local:%Y-%m-%d %H:%M}"
    return f"{text} {'ab'[local.fold]}" if came_twice else text


def _read(written: str) -> tuple[date | None, time, str | None]:
    try:
        if parts := _WRITTEN.fullmatch(" ".join(written.lower().split())):
            day = date.fromisoformat(parts["day"]) if parts["day"] else None
            hour, minute = int(parts["hour"]), int(parts["minute"] or 0)
            if parts["half"] and 1 <= hour <= 12:
                return day, time(hour % 12 + 12 * (parts["half"] == "p"), minute), parts["turn"]
            if parts["minute"] and not parts["half"]:
                return day, time(hour, minute), parts["turn"]
    except ValueError:
        pass
    raise Refusal(_("Write the time by the 24-hour clock, like 21:05."))
