"""Alerts on a table or a player who is up or down by 1,000."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.core.actor import SYSTEM, Role
from tables.models import Alert, Casino, Player
from tables.office.casino_settings import configure_casino
from tables.pit import alerts
from tables.pit.swings.alerting import SwingWatch
from tables.players.merging import merge
from tables.wording.other_tables import as_told_to
from tables.wording.sentences import say
from tests.cage.counted_table import PLAYER_LOSES, PLAYER_WINS, CountedTable
from tests.pit.rated.rated_table import RatedTable
from tests.pit.supervisor import Supervisor

RAISED = Alert.objects.filter(kind=Alert.Kind.SWING)


def choose(amount):
    configure_casino(SYSTEM, {"large_swing": amount * 100})
    Casino.forget()


@pytest.fixture
def told(db, clock):
    """What stands after a review, and how many alerts there have ever been."""
    watch = SwingWatch()
    choose(1_000)

    def review():
        watch.review()
        return [say(it.message) for it in RAISED.filter(closed_at=None)], RAISED.count()

    return review


def table_with(*names, code="T1"):
    table = CountedTable(code, max_bet=500_000)
    for box, name in enumerate(names, 1):
        table.send("seat_player", box=box, player=name)
    return table


def play(table, result, box=1):
    table.send("shuffle")
    table.shuffle_if_due()
    table.round(PLAYER_WINS if result > 0 else PLAYER_LOSES, {box: abs(result)})


def test_nothing_is_raised_until_an_amount_is_chosen_nor_stands_once_it_is_taken_away(db, clock):
    watch = SwingWatch()
    play(table_with("Ada"), 5_000)
    watch.review()
    assert not RAISED.all()
    for amount, standing in ((1_000, 1), (0, 0)):
        choose(amount)
        watch.review()
        assert RAISED.filter(closed_at=None).count() == standing


def test_a_swing_is_told_once_as_it_hovers_and_again_at_a_further_multiple(told):
    table = table_with("Ada")
    play(table, 995)
    assert told() == ([], 0)
    play(table, 5)
    assert told() == (["Ada has won 1,000.00 at this table today."], 1)
    play(table, -100)
    assert told() == (["Ada has won 900.00 at this table today."], 1)
    alerts.acknowledge(RAISED.get(), table.pit)
    play(table, 200)
    assert told() == ([], 1)
    SwingWatch().review()
    assert told() == ([], 1)
    play(table, 2_000)
    assert told() == (["Ada has won 3,100.00 at this table today."], 2)
    play(table, -1_900)
    assert told() == (["Ada has won 1,200.00 at this table today."], 2)
    play(table, -2_300)
    assert told() == (["Ada has lost 1,100.00 at this table today."], 3)


def test_a_swing_that_has_come_well_back_clears_and_may_cross_again(told):
    table = table_with("Ada")
    for result, standing, ever in ((1_000, 1, 1), (-600, 0, 1), (600, 1, 2)):
        play(table, result)
        said, count = told()
        assert (len(said), count) == (standing, ever)


def test_a_table_that_loses_to_several_is_told_of_until_the_day_ends(told, clock):
    table = table_with("Ada", "Ben")
    play(table, 600)
    play(table, 600, box=2)
    assert told() == (["The table has lost 1,200.00 today."], 1)
    clock(2, "06:00")
    assert told() == ([], 1)


def test_a_correction_that_takes_a_swing_under_the_amount_clears_it(told):
    table = table_with("Ada")
    play(table, 900)
    play(table, 200)
    assert told()[1] == 1
    table.put_right("void", round=2)
    assert told() == ([], 1)
    play(table, 150)
    assert told() == (["Ada has won 1,050.00 at this table today."], 2)


def test_a_person_is_added_up_over_tables_and_merges(told):
    one, other = table_with("Bill"), table_with("William", code="T2")
    play(one, 700)
    play(other, 700)
    assert told() == ([], 0)
    merge(one.pit, *(Player.objects.get(name=name).id for name in ("Bill", "William")))
    assert told() == (["William has won 1,400.00 today, over all tables."], 1)
    assert str(as_told_to(["T2"], RAISED.get().message)).endswith("far up today, over all tables.")


def test_a_rated_loss_is_one_alert_through_the_look_and_the_rating(told):
    choose(10_000)
    table = RatedTable(opener=100_000)
    sitting = table.rate_in(1, 500)
    table.look(40_000)
    assert told() == (["The table has lost an estimated 60,000.00 today."], 1)
    table.rate_out(sitting, 60_000)
    won = "The unnamed player at seat 1 has won an estimated 60,000.00 at this table today."
    assert told() == ([won], 1)
    assert "Large swing" in table.boss.read("/pit/")


def test_a_mistyped_look_takes_its_alert_with_it(told):
    table = RatedTable()
    table.look(33_900)
    assert told()[1] == 1
    table.look(34_300)
    assert told() == ([], 1)


def test_a_review_takes_no_query_for_each_table(told):
    def queries():
        for table in tables:
            play(table, 5)
        for table in rated:
            table.look(35_000)
        with CaptureQueriesContext(connection) as taken:
            SwingWatch().review()
        return len([query for query in taken if "tables_casino" not in query["sql"]])

    tables, rated = [table_with("Ada")], [RatedTable()]
    few = queries()
    tables += [table_with(f"Guest {n}", code=f"T{n}") for n in range(2, 5)]
    rated += [RatedTable(f"R{n}") for n in range(2, 5)]
    assert queries() == few


def test_the_amount_is_chosen_in_the_settings_where_empty_is_off(db):
    office = Supervisor("admin", Role.ADMINISTRATOR)
    assert office.typed("/office/settings")["large_swing"] == ""
    for typed, stored in (("10,000", 1_000_000), ("", 0)):
        office.book("/office/settings", large_swing=typed)
        assert Casino.objects.get().large_swing == stored
    assert "above zero" in office.refused("/office/settings", large_swing="0")


def test_the_largest_swing_is_shown_first(told):
    for code, result in (("T1", 1_000), ("T2", -3_000), ("T3", 2_000)):
        play(table_with(f"At {code}", code=code), result)
        told()
    swings = [it.table_id for it in alerts.standing(None) if it.kind == Alert.Kind.SWING]
    assert swings == ["T2", "T3", "T1"]
