"""One person's cash must not pass unseen as that of several unnamed lines."""

import pytest

from tables.core.actor import SYSTEM
from tables.models import Alert, Sitting
from tables.pit.players import seats
from tables.play.store.alert_facts import review_standing
from tables.play.store.change import changing
from tests.pit.catching_up.lost_table import buy_in, player

FIRST_LINE = player(name="", left="13:20") | buy_in(amount=2_900)


def second_line(amount=2_900, seat=1, **columns):
    columns = {"name": "", "came": "13:20"} | columns
    return player(2, seat=seat, **columns) | buy_in(2, seat=seat, at="13:45", amount=amount)


def said():
    return " ".join(map(str, Alert.objects.filter(kind=Alert.Kind.CASH, closed_at=None)))


@pytest.mark.parametrize(
    ("second", "is_alerted"),
    [
        ({}, True),
        ({"came": "13:35"}, True),
        ({"came": "13:36"}, False),
        ({"amount": 100}, False),
        ({"seat": 2}, False),
        ({"name": "0042"}, False),
    ],
)
def test_unnamed_lines_in_turn_that_together_pass_a_limit_are_alerted(lost, second, is_alerted):
    lost.count(30_000)
    lost.enter(FIRST_LINE | second_line(**second))
    review_standing()
    assert ("in turn at seat 1" in said()) == is_alerted


def test_the_alert_spans_two_forms_and_gives_way_to_the_persons_own(lost, ada):
    lost.count(30_000)
    lost.enter(second_line())
    lost.enter(FIRST_LINE)
    assert "5800.00 between them" in said()
    for sitting in Sitting.objects.all():
        with changing("T1", SYSTEM) as change:
            seats.tie(change, sitting.id, ada, "It was her.")
    assert "in turn" not in said()
    assert "Enter it in the cash log" in said()


def test_cash_that_was_recorded_before_the_outage_counts_too(lost, clock):
    lost.buy_in(1, 2_900)
    clock(1, "16:00")
    lost.count(first=32_200, last=30_000, since="15:00", until="15:50")
    stayed = player(name="", came="15:00", left="15:10")
    lost.enter(stayed | player(2, name="", came="15:10", left="15:50") | buy_in(at="15:20"))
    assert "3900.00 between them" in said()
