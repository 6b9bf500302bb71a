from tables.pit.live.feed import news_between
from tables.pit.live.floor import FloorPage
from tests.cage.counted_table import PLAYER_LOSES, CountedTable


def test_tables_that_need_somebody_come_first_and_closed_ones_fold_away(db, clock):
    tables = {code: CountedTable(code) for code in ("T1", "T2", "T3", "T4", "T10")}
    tables["T1"].close(35_000)
    tables["T3"].spot(34_000)
    tables["T4"].send("call")
    tables["T2"].close(34_000, "Short")
    regions = FloorPage(None).draw()
    assert list(regions["tiles"]) == ["T4", "T3", "T2", "T10"]
    assert list(regions["closed"]) == ["T1"]


def test_only_what_changed_is_sent(table, credit_table):
    page = FloorPage(None)
    before = page.draw()
    assert news_between(before, page.draw()) == {}
    table.round(PLAYER_LOSES, {1: 35})
    table.refusal("hit")
    news = news_between(before, page.draw())
    assert list(news["tiles"]["changed"]) == ["T1"]
    assert "35.00" in news["tiles"]["changed"]["T1"]
    assert len(news["refusals"]["changed"]) == 1


def test_the_rollover_starts_the_figures_afresh_and_calls_for_a_count(table, clock):
    table.round(PLAYER_LOSES, {1: 35})
    page = FloorPage(None)
    assert "Shift count due" not in page.draw()["tiles"]["T1"]
    clock(2, "06:00")
    tile = page.draw()["tiles"]["T1"]
    assert "Shift count due" in tile
    assert ">35.00<" not in tile
    table.hand_over(35_035)
    assert "Shift count due" not in page.draw()["tiles"]["T1"]


def test_more_tables_take_no_more_queries(table, django_assert_max_num_queries):
    for number in range(2, 12):
        CountedTable(f"T{number}")
    with django_assert_max_num_queries(17):
        FloorPage(None).draw()
