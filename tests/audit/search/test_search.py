import re

import pytest

from tables.audit.search import criteria, paging
from tables.core.actor import Role
from tables.models import Player, Round
from tables.play.store.change import changing
from tables.play.store.setup import set_dealer
from tests.audit.history import FREE_SPLIT, WIN, put_right, set_up_casino, words_of
from tests.dealt_table import DealtTable, hire
from tests.office.visitor import Visitor


def found(visitor, query=""):
    answer = visitor.get(f"/audit/?{query}", follow=True)
    assert answer.status_code == 200, answer.context["form"].errors
    return re.findall(r'data-round="(.*?)"', answer.content.decode())


@pytest.mark.parametrize("few", [0, criteria.FEW], ids=["common", "rare"])
def test_each_criterion_finds_its_rounds_and_no_others(auditor, clock, monkeypatch, few):
    monkeypatch.setattr(criteria, "FEW", few)
    clock("2026-03-30 10:00")
    one, two, relief = DealtTable(), DealtTable("classic", "T2"), hire("relief", Role.DEALER)
    one.round(WIN)
    clock("2026-03-31 15:00")
    Player.objects.create(name="Ada Lovelace", card_number="0042")
    one.send("seat_player", box=2, player="0042")
    one.bet(2, 20, any_pair=5)
    one.deal(f"{FREE_SPLIT} next")
    with changing("T2", two.pit) as change:
        set_dealer(change, relief)
    clock("2026-04-01 05:59")
    two.round("TS 9D 7H QC stand", {1: 500})
    clock("2026-04-01 06:00")
    two.round("TS 9D QH 8C stand")
    put_right(two, "void", round=2)

    expected = {
        "": ["T2-2", "T2-1", "T1-2", "T1-1"],
        "table=t1": ["T1-2", "T1-1"],
        "day=2026-03-31": ["T2-1", "T1-2"],
        "day=31 March 2026": ["T2-1", "T1-2"],
        "day=2026-03-29": [],
        "from=2026-03-31": ["T2-2", "T2-1", "T1-2"],
        "to=2026-03-30": ["T1-1"],
        "shift=Swing": ["T1-2"],
        f"dealer={relief.id}": ["T2-2", "T2-1"],
        "player=lovelace": ["T1-2"],
        "player=0042": ["T1-2"],
        "player=%25": [],
        "table=T2&shoe=2": ["T2-2"],
        "round=1": ["T2-1", "T1-1"],
        "round=t2-1": ["T2-1"],
        "least_stake=500": ["T2-1"],
        "most_stake=5": ["T1-2"],
        "least_payout=55": ["T1-2"],
        "least_payout=55.01": [],
        "most_payout=10": ["T1-1"],
        "side_bet=any": ["T1-2"],
        "side_bet=any_pair&least_stake=20": [],
        "markers=2": ["T1-2"],
        "markers=3": [],
        "exception=void": ["T2-2"],
        "exception=any&table=T1": ["T1-2", "T1-1"],
    }
    assert {query: found(auditor, query) for query in expected} == expected


@pytest.mark.parametrize("typed", ["21:40", "2140", "21.40", "9:40 pm", "9:40PM"])
def test_a_time_is_the_casinos_and_marks_the_nearest_round(auditor, clock, typed):
    set_up_casino(time_zone="America/Los_Angeles")
    table = DealtTable()
    for time in ("21:29", "21:31", "21:41", "21:50", "21:51"):
        clock(f"2026-03-31 {time}")
        table.round(WIN)
        table.send("shuffle")

    query = f"table=T1&day=2026-03-31&around={typed}"
    assert found(auditor, query) == ["T1-4", "T1-3", "T1-2"]
    page = auditor.get(f"/audit/?{query}")
    assert page.context["nearest"].name == "T1-3"
    assert "21:41:00" in words_of(page)


def test_a_time_alone_is_its_last_coming_and_the_address_says_which(auditor, clock):
    clock("2026-04-01 02:00")
    DealtTable().round(WIN)
    clock("2026-04-01 09:00")
    assert auditor.get("/audit/?table=&around=02:00").url == "/audit/?day=2026-03-31&around=02%3A00"
    assert found(auditor, "around=2") == ["T1-1"]
    assert auditor.get("/audit/?day=yesterday").url == "/audit/?day=2026-03-31"


def test_a_time_that_comes_twice_when_the_clocks_go_back_finds_both(auditor, clock):
    set_up_casino(time_zone="Europe/London")
    table = DealtTable()
    for fold in (0, 1):
        clock("2026-10-25 01:30", fold)
        table.round(WIN)
    assert found(auditor, "day=2026-10-24&around=01:30") == ["T1-2", "T1-1"]


def test_a_round_keeps_its_gaming_day_when_the_rollover_hour_changes(auditor, clock):
    clock("2026-04-01 05:00")
    DealtTable().round(WIN)
    set_up_casino(day_starts="04:00")
    assert found(auditor, "day=2026-03-31") == ["T1-1"]
    assert found(auditor, "day=2026-04-01") == []


def test_pages_neither_skip_nor_repeat_rounds_begun_at_one_moment(auditor, clock, monkeypatch):
    monkeypatch.setattr(paging, "PAGE", 2)
    clock("2026-03-31 12:00")
    table = DealtTable()
    for _round in range(5):
        table.round(WIN)

    def turn(query, rel):
        link = re.search(rf'rel="{rel}" href="\?(.*?)"', auditor.get(f"/audit/?{query}").text)
        return link and link[1].replace("&amp;", "&")

    second = turn("table=T1", "next")
    third = turn(second, "next")
    pages = [found(auditor, query) for query in ("table=T1", second, third)]
    assert pages == [["T1-5", "T1-4"], ["T1-3", "T1-2"], ["T1-1"]]
    assert turn(third, "next") is None
    assert found(auditor, turn(third, "prev")) == pages[1]


def test_a_round_in_play_is_not_listed(auditor, classic):
    classic.bet()
    classic.deal("TS 9D QH 8C")
    assert found(auditor) == []


def test_the_pit_finds_only_the_rounds_of_its_tables(free_bet, classic):
    free_bet.round(WIN)
    classic.round("TS 9D QH 8C stand")
    pit = Visitor.as_(Role.PIT)
    pit.staff.tables.set(["T2"])
    assert found(pit) == ["T2-1"]
    assert pit.get("/audit/?round=T1-1").status_code == 400
    assert pit.get("/audit/rounds/T2/1").status_code == 200
    for path in ("rounds/T1/1", "rounds/T1/1.pdf", "exports/", "reports/win"):
        assert pit.get(f"/audit/{path}").status_code == 403


def test_a_search_that_makes_no_sense_says_why(auditor, free_bet):
    reasons = {
        "table=T9": "There is no table T9.",
        "day=01/02/2026": "Write the day like",
        "day=9999-12-31": "Give a year from 1970 to 2999",
        "around=25:00": "Write the time like",
        "round=soon": "Write the round like",
        f"round={'9' * 30}": "Write the round like",
        "from=2026-02-02&to=2026-02-01": "This is before the first day.",
        "day=2026-02-02&to=2026-02-03": "not both",
        "least_stake=1,00": "is not an amount",
        "least_stake=10&most_stake=5": "This is less than the least.",
        "player=a%00b": "Null characters",
    }
    for query, reason in reasons.items():
        answer = auditor.get(f"/audit/?{query}")
        assert answer.status_code == 400, query
        assert reason in words_of(answer)


def test_a_search_that_stops_short_says_so_and_can_be_finished(auditor, clock, monkeypatch):
    monkeypatch.setattr(criteria, "FEW", 0)
    monkeypatch.setattr(paging, "AT_A_GLANCE", 1)
    table = DealtTable()
    for minute, stake in enumerate((50, 10, 10, 50)):
        clock(f"2026-03-31 12:0{minute}")
        table.round(WIN, {1: stake})
    oldest = Round.objects.get(number=1).id

    assert found(auditor, "least_stake=50") == ["T1-4"]
    assert found(auditor, "least_stake=50&thorough=1") == ["T1-4", "T1-1"]
    assert found(auditor, f"least_stake=50&after={oldest}&thorough=1") == ["T1-4"]
    for query in ("least_stake=50", f"least_stake=50&after={oldest}"):
        page = auditor.get(f"/audit/?{query}")
        assert "Searched as far as 2026-03-31 12:02" in words_of(page)
        assert "No round matches" not in words_of(page)
        assert f'href="?{query}&thorough=1"' in page.text.replace("&amp;", "&")
    for query in ("table=T1", "least_stake=50&thorough=1", "least_stake=999"):
        assert "Searched as far" not in words_of(auditor.get(f"/audit/?{query}"))


def test_a_shift_is_still_found_by_the_name_that_it_had(auditor, clock):
    clock("2026-03-01 12:00")
    DealtTable().round(WIN)
    set_up_casino(shifts=[{"name": "Early", "starts": "06:00"}])
    assert (found(auditor, "shift=Day"), found(auditor, "shift=Early")) == (["T1-1"], [])
    assert auditor.get("/audit/?shift=%00").status_code == 400
