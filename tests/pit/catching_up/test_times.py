from datetime import UTC, date, datetime

import pytest

from tables.core.refusal import Refusal
from tables.models import Casino
from tables.pit.catching_up.times import as_written, moment_after, moment_between, moment_on


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.fixture(autouse=True)
def in_london(db):
    Casino.objects.update_or_create(id=1, defaults={"time_zone": "Europe/London"})


def test_a_time_after_midnight_is_the_next_day():
    since = moment_on("23:30", date(2026, 7, 1))
    until = moment_after("0045", since)
    assert (since, until) == (utc("2026-07-01 22:30"), utc("2026-07-01 23:45"))
    assert moment_between("0.10", since, until) == utc("2026-07-01 23:10")


def test_a_time_that_came_twice_must_say_which():
    span = utc("2026-10-24 23:30"), utc("2026-10-25 02:30")
    with pytest.raises(Refusal, match="01:30 a or 01:30 b"):
        moment_between("01:30", *span)
    for written, meant in (("01:30 a", "00:30"), ("01:30 b", "01:30")):
        assert moment_between(written, *span) == utc(f"2026-10-25 {meant}")
        assert as_written(utc(f"2026-10-25 {meant}"), span[0]) == written


def test_a_time_that_the_clocks_skipped_is_refused():
    with pytest.raises(Refusal, match="is not between"):
        moment_between("01:30", utc("2026-03-29 00:00"), utc("2026-03-29 03:00"))


def test_more_than_a_day_of_outage_takes_dates():
    since = utc("2026-01-01 10:00")
    until = moment_after("2026-01-02 12:00", since)
    with pytest.raises(Refusal, match="Give the date too"):
        moment_between("11:00", since, until)
    assert moment_between("2026-01-02 11:00", since, until) == utc("2026-01-02 11:00")


@pytest.mark.parametrize("written", ["13pm", "24:00", "12:60", "2026-02-30 10:00", "7", ""])
def test_what_is_no_time_is_refused(written):
    with pytest.raises(Refusal, match="24-hour clock"):
        moment_on(written, date(2026, 1, 1))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((it, "21:05") for it in ("2105", "21h05", "21 05", "21,05", "9:05 PM", "9.05p.m.")),
        *(("905", "09:05"), ("9pm", "21:00"), ("12:10am", "00:10"), ("12 pm", "12:00")),
    ],
)
def test_times_are_read_as_people_write_them(written, meant):
    assert moment_on(written, date(2026, 1, 1)) == utc(f"2026-01-01 {meant}")
