from datetime import UTC, date, datetime, time, timedelta

import pytest

from tables.core.refusal import Refusal
from tables.models import Casino
from tables.models.gaming_hours import GamingHours

BERLIN = Casino(
    time_zone="Europe/Berlin",
    day_starts=time(2, 30),
    shifts=[
        {"name": name, "starts": starts}
        for name, starts in (("Early", "02:30"), ("Day", "10:30"), ("Late", "18:30"))
    ],
)


@pytest.mark.parametrize(
    ("moment", "day", "shift"),
    [
        ("2026-10-25 02:10+02:00", 24, "Late"),
        ("2026-10-25 02:40+02:00", 25, "Early"),
        ("2026-10-25 02:10+01:00", 25, "Early"),
        ("2026-03-29 03:10+02:00", 28, "Late"),
        ("2026-03-29 03:30+02:00", 29, "Early"),
    ],
)
def test_a_shift_follows_its_gaming_day_through_a_change_of_the_clocks(moment, day, shift):
    at = datetime.fromisoformat(moment)
    assert (BERLIN.gaming_day(at).day, BERLIN.shift(at)) == (day, shift)


@pytest.mark.parametrize("zone", ["UTC", "Pacific/Auckland", "Pacific/Honolulu"])
@pytest.mark.parametrize("starts", [time(0), time(4), time(23)])
@pytest.mark.parametrize("hour", [1, 5, 7, 23])
def test_new_hours_move_no_moment_that_has_passed_and_leave_no_gap(zone, starts, hour):
    old, now = Casino(), datetime(2026, 3, 10, hour, tzinfo=UTC)
    hours = hours_from(zone, starts)
    kept = old.hours_to_keep(hours, now)
    new = Casino(time_zone=zone, day_starts=starts, shifts=hours.shifts, former_hours=kept)
    for at in (now + timedelta(hours=step) for step in range(-72, 96)):
        day = new.gaming_day(at)
        assert new.day_begins(day) <= at < new.day_begins(day + timedelta(days=1))
        assert at > now or (day, new.shift(at)) == (old.gaming_day(at), old.shift(at))
    assert new.day_begins(date(2026, 3, 14)) == hours.day_begins(date(2026, 3, 14))


def hours_from(zone, starts):
    return GamingHours(zone, starts, [{"name": "All", "starts": f"{starts:%H:%M}"}])


def test_hours_that_have_not_yet_begun_do_not_stand_in_the_way_of_others():
    now = datetime(2026, 3, 10, 12, tzinfo=UTC)
    kept = Casino().hours_to_keep(hours_from("UTC", time(18, 15)), now)
    waiting = Casino(day_starts=time(18, 15), former_hours=kept)

    assert waiting.hours_to_keep(hours_from("Pacific/Kiritimati", time(6)), now) == kept


def test_hours_a_whole_day_earlier_are_refused():
    casino, now = Casino(day_starts=time(18)), datetime(2026, 3, 10, 20, tzinfo=UTC)

    with pytest.raises(Refusal, match="two steps"):
        casino.hours_to_keep(hours_from("Pacific/Kiritimati", time(6)), now)
