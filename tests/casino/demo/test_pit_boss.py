from datetime import date

from casino.demo import pit_boss
from tables.cage.win import takings_between
from tables.models import Count, Round, Slip
from tests.cage.counted_table import PLAYER_LOSES, CountedTable


def test_the_robots_keep_books_with_no_variance_over_a_rollover_and_a_second_demo(db, clock):
    table = CountedTable(opener=None)
    pit_boss.open_for_play("T1", is_robots=True)
    table.buy_in(1, 500)
    for dealt in range(30):
        clock(1 if dealt < 6 else 2, "12:00")
        for _asked_again in range(2):
            pit_boss.between_rounds("T1", dealt)
        table.round(PLAYER_LOSES)
        table.send("shuffle")
    pit_boss.close_for_the_day("T1")
    pit_boss.open_for_play("T1", is_robots=True)
    pit_boss.close_for_the_day("T1")
    rows = takings_between(date(2026, 3, 1), date(2026, 3, 2))
    assert [(row.win, row.variance) for row in rows] == [(6_000, 0), (24_000, 0)]
    assert sorted(Slip.objects.values_list("kind", flat=True)) == ["credit", "fill"]
    assert Count.objects.filter(kind="spot").count() == 1
    assert Round.objects.values("dealer").distinct().count() == 2
