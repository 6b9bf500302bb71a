"""What the felt says of each bet on a shared box."""

import pytest

from tests.dealt_table import DealtTable

PAID = {"bets_per_box": 3, "paid_doubles": True, "double_for_less": True}


def shared_box(game="free_bet", **options):
    table = DealtTable(game, options=PAID | options)
    for place, amount in enumerate(("10", "20", "30"), start=1):
        table.send("bet", box=1, place=place, bet=amount)
    return table


def behind(table, field):
    """By place and hand."""
    (box,) = table.view()["felt"]["boxes"]
    stakes = ((bet["place"], own) for bet in box["behind"] for own in bet["stakes"])
    return {(place, own["hand"]): own[field] for place, own in stakes if field in own}


@pytest.mark.parametrize("front", [{}, {"amount": "4"}])
def test_a_declined_double_is_marked_on_that_bet_alone(db, front):
    table = shared_box()
    table.deal("5S 9D 3H")
    table.send("double", declined=[3], **front)
    assert behind(table, "declined_double") == {(3, 1): True}


def test_nobody_has_declined_a_free_double(db):
    table = shared_box()
    table.deal("5S 9D 6H double")
    assert behind(table, "declined_double") == {}


def test_following_on_a_free_hand_is_not_taken_for_declining(db):
    table = shared_box()
    table.deal("4S 9D 4H split TS stand 3H")
    table.send("double", declined=[3])
    assert behind(table, "stake") == {
        (2, 1): "20.00",
        (2, 2): "20.00",
        (3, 1): "30.00",
        (3, 2): "0.00",
    }
    assert behind(table, "declined_double") == {(3, 2): True}


def test_even_money_is_noted_on_the_bet_that_took_it(db):
    table = shared_box()
    table.deal("AS AD KS")
    table.send("insure", box=1, place=2, even_money=True)
    assert behind(table, "note") == {(2, 1): "Even money"}
    assert "note" not in table.view()["felt"]["boxes"][0]["hands"][0]
