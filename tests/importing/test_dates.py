"""An exclusion's last day, in the spellings that files have."""

from datetime import date

import pytest

from tables.models import Exclusion
from tests.importing.files import bring_in, left_open, said

pytestmark = pytest.mark.django_db


def listing(*days):
    rows = (f"{number};Guest {number};yes;{day}" for number, day in enumerate(days))
    return "\n".join(["card;name;excluded;excluded until", *rows])


def last_days():
    return list(Exclusion.objects.order_by("id").values_list("last_day", flat=True))


def test_every_usual_spelling_is_read():
    spellings = [
        "2067-12-31", "31/12/2067", "12/31/2067", "31.12.2067", "31. 12. 2067", "31-Dec-67",
        "31/12/67", "12/31/67", "61362", "61362.5", "20671231", "2067/12/31", "31DEC2067",
        "December 31st, 2067", "Saturday, 31 December 2067", "31. Dezember 2067", "31 déc. 2067",
        "31 de diciembre de 2067", "2067年12月31日", "2067-12-31T23:59:59+01:00",
        "12/31/2067 12:00:00 AM", "31.12.2067 00:00",
    ]  # fmt: skip
    assert not bring_in("players", listing(*spellings)).faults
    assert last_days() == [date(2067, 12, 31)] * len(spellings)


def test_words_and_days_that_mean_for_good():
    bring_in("players", listing("Lifetime", "PERMANENT", "indefinite", "31/12/9999", "n/a", ""))
    assert last_days() == [None] * 6


@pytest.mark.parametrize(
    "text", ["no", "3 years", "2067", "12/2067", "Dec 2067", "31/31/2067", "1.5", "010267"]
)
def test_what_is_not_one_day_is_never_guessed_at(text):
    assert "is not a day" in said(bring_in("players", listing(text)).faults)[2]


@pytest.mark.parametrize(
    ("other", "day"), [("31/12/2067", date(2067, 2, 1)), ("12/31/2067", date(2067, 1, 2))]
)
def test_a_later_row_settles_the_order(other, day):
    bring_in("players", listing("01/02/2067", "2067-05-06", other))
    assert last_days()[0] == day


@pytest.mark.parametrize("others", [["03/04/2067", "05/05/2067"], ["31/12/2067", "12/31/2067"]])
def test_otherwise_it_asks_once(others):
    plan = bring_in("players", listing("01/02/2067", *others))
    assert said(plan.faults) == {
        2: "“01/02/2067” under “excluded until” could be 2 January 2067 or 1 February 2067. "
        "Give the order."
    }
    assert (left_open(plan), last_days()) == ([("dates", "")], [])


@pytest.mark.parametrize(
    ("order", "text", "day"),
    [
        ("dmy", "01/02/2067", date(2067, 2, 1)),
        ("mdy", "01/02/2067", date(2067, 1, 2)),
        ("ymd", "67/01/02", date(2067, 1, 2)),
    ],
)
def test_the_answer_gives_the_order(order, text, day):
    bring_in("players", listing(text, "31-Dec-67"), dates=order)
    assert last_days() == [day, date(2067, 12, 31)]


def test_a_day_that_belies_the_answer_is_a_fault():
    plan = bring_in("players", listing("01/02/2067", "12/31/2067"), dates="dmy")
    assert "not a day in the order that was given" in said(plan.faults)[3]
