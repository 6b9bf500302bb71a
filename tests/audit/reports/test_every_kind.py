"""Nothing is logged that no report shows, or that a report shows by its internal name."""

import re

from tables.audit.reports.catalogue import REPORTS
from tables.core.actor import SYSTEM, Role
from tables.models import Event, RuleSet
from tables.office.casino_settings import configure_casino
from tables.office.rule_sets import versions
from tables.office.staff import save_staff
from tests.audit.history import WIN, report
from tests.dealt_table import acting, hire, signed
from tests.forms.test_stale_pages import Floor
from tests.office.visitor import Visitor


def test_every_event_of_a_busy_floor_is_in_the_log_report_in_plain_words(clock):
    clock("2026-03-01 12:00")
    floor = Floor(lambda day, time: clock(f"2026-03-0{day} {time}"))
    paper = {"paid_with": "paper", "paper_kind": "front_money", "paper_number": "9"}
    floor.buy_in(3, 100, player="Bo", **paper, **signed(floor.pit))
    floor.refusal("seat_player", box=4, player="Zed Zero")
    floor.correct()
    floor.tie_bo()
    floor.change_the_game()
    save_staff(SYSTEM, hire("counter", Role.COUNT_ROOM).id, {"tables": ["T1"]})
    save_staff(SYSTEM, hire("counter", Role.COUNT_ROOM).id, {"tables": [], "role": Role.CAGE})
    configure_casino(SYSTEM, {"shifts": [{"name": "All", "starts": "06:00"}], "cage_signs": True})
    options = {"paytables": {"any_pair": {"pair": 15}}, "dealer_hits_soft_17": False}
    rule_set = RuleSet(name="Generous", game="free_bet", options=options)
    versions.decline(floor.pit, versions.save_or_propose(acting(floor.signer), rule_set))

    rows = [row for by in REPORTS["log"].layouts for row in report("log", by)]
    assert len(rows) == Event.objects.count()
    words = " | ".join(row[column] for row in rows for column in ("what", "before", "after"))
    assert re.findall(r"\w+_\w+|None", words) == []
    assert "tables: all" in words
    assert "Any Pair's odds for “Pair”: 15" in words


def test_the_play_log_gives_each_events_round(free_bet):
    free_bet.round(WIN)
    free_bet.round(WIN)
    rows = report("log", "play")
    assert [row["round"] for row in rows if row["what"].startswith("Card Q")] == [1, 2]
    assert all(row["round"] for row in rows)
    free_bet.bet()
    assert report("log", "play")[-1]["round"] == 3
    page = Visitor.as_(Role.AUDITOR).get("/audit/reports/log?by=play").content.decode()
    assert set(re.findall(r'href="/audit/rounds/T1/(\d)"', page)) == {"1", "2"}
