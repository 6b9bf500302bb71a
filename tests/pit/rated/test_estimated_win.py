"""The floor's estimated win, and the look at a rated table's tray."""

import re
from datetime import timedelta

import pytest

from tables.cage.estimating.days import rated_days
from tables.cage.estimating.remembered import estimates_on
from tables.cage.fills import request_fill
from tables.cage.win import takings_between
from tables.core.actor import Role
from tables.core.refusal import Refusal
from tables.forms.fields import today
from tables.models import Alert, Count, Table, TrayLook
from tables.pit.swings.alerting import SwingWatch
from tables.pit.today import chart_by_hour, day_figures
from tests.audit.history import report
from tests.cage.counted_table import PLAYER_LOSES, CountedTable, separate_duties
from tests.dealt_table import hire
from tests.pit.rated.rated_table import RatedTable
from tests.pit.test_swings import choose


def win():
    """It is the same on the dashboard, in its chart and in the report."""
    figures = day_figures(today(), Table.objects.values_list("code", flat=True)).values()
    total = sum(each.estimated_win for each in figures)
    assert total == sum(it.bars[1].amount for it in chart_by_hour(today(), None, figures).groups)
    rows = [row for row in report("tonight") if str(row["day"]) == str(today())]
    assert total / 100 == sum(float(row["estimated_win"]) for row in rows)
    return total / 100


def headline(table):
    return re.search(r'"estimated-win" class="(\w*)">(.*?)<', table.boss.read("/pit/")).groups()


@pytest.mark.parametrize(
    "done",
    ["loss fill", "loss look", "look loss fill", "loss look fill", "loss fill in out",
     "in loss look", "in loss out", "in loss fill", "in loss look out", "in loss out look",
     "in loss fill out", "in loss out fill", "in loss look fill out", "in loss fill look",
     "in loss fill look out", "in loss look out fill look", "in look loss fill out",
     "in look loss fill look out", "in shift loss fill", "in loss shift fill out"],
)  # fmt: skip
def test_a_rated_tables_loss_of_60_000_is_in_the_headline_once(db, clock, done):
    clock(1, "07:00")
    table, dealt, tray = RatedTable(opener=100_000), CountedTable(max_bet=200_000), 100_000
    dealt.round(PLAYER_LOSES, {1: 1_662})
    choose(10_000)
    watch, is_lost, is_shown = SwingWatch(), False, False
    for hour, what in enumerate(done.split(), 13):
        clock(1, f"{hour}:00")
        match what:
            case "in":
                ada = table.rate_in(1, 500)
            case "loss":
                tray -= 60_000
            case "look":
                table.look(tray)
            case "shift":
                table.hand_over(tray, "As counted")
            case "out":
                table.rate_out(ada, 60_000)
            case "fill":
                tray += table.fill(60_000).total // 100
        is_shown, is_lost = is_lost, is_lost or what == "loss"
        watch.review()
        assert win() == (-58_338 if is_shown else 1_662)
    assert headline(table) == ("bad", "-$58,338.00")
    assert Alert.objects.filter(kind="swing").count() == 1


def test_the_headline_is_green_only_while_every_look_is_fresh(table, clock):
    def is_trusted():
        is_warned = "It may be far out: 1 tray needs a look." in table.boss.read("/pit/")
        assert headline(table)[0] == ("" if is_warned else "good")
        return not is_warned

    CountedTable(max_bet=200_000).round(PLAYER_LOSES, {1: 1_662})
    assert not is_trusted()
    table.look(35_000)
    clock(1, "08:00")
    assert is_trusted()
    clock(1, "08:01")
    assert not is_trusted()
    table.look(35_000)
    table.fill(100)
    assert not is_trusted()
    table.look(35_100)
    assert is_trusted()
    with table.change() as change:
        request_fill(change, {10_000: 6_000_000})
    assert not is_trusted()


def test_what_only_exchanges_chips_after_a_look_moves_nothing(table):
    ada = table.rate_in(1, 25, cash="1000")
    table.look(36_000)
    assert win() == 2_000
    table.boss.book(f"{ada}/buy-in", amount="1500")
    table.credit(3_000)
    table.fill(3_500)
    table.goodwill(table.dispute(), 100)
    assert win() == 2_000
    assert "Tray seen 0 min ago, before a fill or credit" in table.boss.read(f"{table.address}/")
    table.look(36_000 - 1_500 - 3_000 + 3_500 - 100)
    assert win() == 2_000


def test_a_void_slip_and_a_mended_buy_in_are_followed_back_before_the_look(table):
    ada, slip = table.rate_in(1, 25, cash="1000"), table.fill(5_000)
    table.look(35_000)
    assert win() == -4_000
    table.void_slip(slip)
    assert win() == 1_000
    other = {"badge": hire("other", Role.PIT).badge}
    table.boss.book(f"{ada}/reversal", amount="100", **other)
    assert win() == 100
    table.boss.book(f"{ada}/reversal", **other)
    assert win() == 0


def test_a_fill_suggests_a_loss_until_a_credit_or_a_look_shows_otherwise(table):
    table.credit(table.fill(9_000).total // 100)
    assert win() == 0
    ada = table.rate_in(1, 25)
    table.fill(9_000)
    assert win() == -9_000
    table.credit(4_000)
    assert win() == -5_000
    table.rate_out(ada, 0)
    assert win() == -5_000
    table.look(40_000)
    assert win() == 0


def test_a_larger_tray_of_days_ago_hides_no_loss_from_a_long_report(table, clock):
    table.credit(20_000)
    table.close(15_000)
    clock(3, "07:00")
    table.open(15_000)
    table.fill(5_000)
    days = rated_days(today() - timedelta(days=2), today(), None)
    assert days[today(), "R1"].win == -500_000


def test_a_fill_that_restores_a_counted_tray_is_no_second_loss(table, clock):
    table.rate_in(1, 25)
    clock(1, "14:00")
    table.hand_over(5_000, "A bad run")
    table.fill(30_000)
    assert win() == -30_000


def test_a_rating_adds_only_what_no_look_has_shown(table, clock):
    ada = table.rate_in(1, 25)
    table.look(15_000)
    ben = table.rate_in(2, 25)
    table.rate_out(ben, 1_000)
    assert win() == -21_000
    table.rate_out(ada, 30_000)
    assert win() == -31_000
    table.boss.book(f"{ada}/rating", chips_out="3000", reason="A zero too many")
    assert win() == -21_000


def test_counts_and_the_drop_bring_the_estimate_to_the_counted_win(table, clock):
    ada = table.rate_in(1, 25, cash="1000")
    table.spot(33_000)
    assert win() == -1_000
    clock(1, "14:00")
    first = table.hand_over(32_000)
    table.rate_out(ada, 3_000)
    assert win() == -2_000
    second = table.close(32_500)
    table.open(32_400, "A chip is missing")
    third = table.close(33_000)
    for closer, drop in ((first, 1_050), (second, 0), (third, 0)):
        table.drop(closer, drop)
    assert win() == takings_between(today(), today())[0].win / 100 == -950


def test_a_stay_over_the_days_end_is_not_lost_again_in_the_new_day(table, clock):
    ada = table.rate_in(1, 25)
    table.look(25_000)
    clock(2, "06:10")
    table.boss.force_login(table.boss.staff)
    assert win() == 0
    table.look(20_000)
    assert win() == -5_000
    table.hand_over(20_000)
    table.rate_out(ada, 16_000)
    assert win() == -1_000
    assert [float(row["estimated_win"]) for row in report("tonight")] == [-15_000, -1_000]


def test_a_table_left_uncounted_for_days_is_still_estimated(table, clock):
    table.look(30_000)
    clock(6, "12:00")
    table.look(29_000)
    assert win() == -1_000


def test_an_estimate_is_worked_out_again_only_once_its_table_has_changed(table):
    first = estimates_on(today(), ["R1"])["R1"]
    assert estimates_on(today(), ["R1"])["R1"] is first
    table.look(34_000)
    assert estimates_on(today(), ["R1"])["R1"].win == -100_000


def test_the_pages_say_how_old_the_look_is(table, clock):
    assert "1 tray needs a look." in table.boss.read("/pit/")
    assert "No look at the tray yet" in table.boss.read(f"{table.address}/")
    table.boss.book(f"{table.address}/look", total="34,000")
    clock(1, "07:25")
    page = table.boss.read("/pit/")
    assert "Oldest look: 25 min ago." in page
    assert "Tray seen 25 min ago" in page


def test_a_mistyped_look_is_questioned_and_the_next_replaces_it(table, clock):
    look = f"{table.address}/look"
    clock(1, "07:58")
    assert "large swing" in table.boss.refused(look, total="340000")
    assert not TrayLook.objects.exists()
    table.boss.book(look, total="340000", is_right="34000000 True False")
    clock(1, "08:01")
    table.boss.book(look, total="34000")
    steps = day_figures(today(), ["R1"])["R1"].rated_steps
    assert [step.amount for step in steps if step.amount] == [-100_000]
    for bad in ("", "-5", "lots"):
        assert table.boss.refused(look, total=bad)


def test_a_look_moves_no_book_and_excuses_no_closer(table):
    before = Table.objects.get().tray
    table.look(1_000)
    assert (Table.objects.get().tray, Count.objects.count()) == (before, 1)
    with pytest.raises(Refusal, match="suggest about"):
        table.close(1_000)


def test_a_look_starts_from_the_last_and_never_from_a_figure_that_blind_counts_hide(table):
    look = f"{table.address}/look"
    assert table.boss.typed(look)["total"] == "35,000.00"
    separate_duties(True)
    assert "35,000" not in table.boss.read(look)
    assert "35,000" not in table.boss.refused(look, total="3")
    table.look(34_000)
    assert table.boss.typed(look)["total"] == "34,000.00"
    assert "34,000" not in table.boss.read(f"{table.address}/spot-count")
    separate_duties(False)
    opened_before = table.boss.typed(look)
    table.fill(5_000)
    assert "total" not in table.boss.typed(look)
    assert table.boss.post(look, opened_before).status_code == 422


def test_only_an_open_rated_table_takes_a_look(table):
    table.close(35_000)
    assert "not been opened" in table.boss.refused(f"{table.address}/look", total="5")
    CountedTable()
    assert table.boss.get("/pit/tables/T1/look").status_code == 404
