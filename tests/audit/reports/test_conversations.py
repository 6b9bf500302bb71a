from datetime import date

import pytest

from tables.core.actor import SYSTEM, Role
from tables.incidents.writing import Addition, open_incident
from tables.models import Incident, Player
from tables.players.merging import merge
from tests.api.system import System
from tests.audit.history import LOSS, WIN, report
from tests.dealt_table import DealtTable
from tests.queries import queries_of

pytestmark = pytest.mark.database
FIGURES = ("visits", "minutes", "buy_ins", "staked", "net")


def figures(row, side):
    return tuple(row[f"{name}_{side}"] and float(row[f"{name}_{side}"]) for name in FIGURES)


def talk(table, player, kind=Incident.Kind.CONVERSATION):
    open_incident(table.pit, kind, Addition("Spoke", player=player), table_code=table.code)


@pytest.fixture
def table(clock):
    """Ada is spoken to on 1 April. Each visit is ten minutes, a buy-in of 500 and one round."""

    def visit(table, day, name, bet, steps=LOSS):
        clock(f"2026-{day} 20:00")
        table.send("buy_in", box=1, amount="500", player=name)
        table.round(steps, {1: bet})
        clock(f"2026-{day} 20:10")
        table.send("cash_out", box=1)

    clock("2026-03-01 12:00")
    table, other = DealtTable(kind="credit"), DealtTable(code="T2", kind="credit")
    visit(table, "03-01", "Ada", 400)
    visit(table, "03-02", "Ada", 100)
    visit(other, "03-31", "Lady King", 200)
    visit(table, "04-01", "Ada", 300)
    ada, king = (Player.objects.get(name=name) for name in ("Ada", "Lady King"))
    talk(table, ada)
    talk(table, ada, Incident.Kind.DISPUTE)
    merge(SYSTEM, ada.id, king.id)
    visit(table, "04-02", "Ada", 10, WIN)
    visit(table, "04-03", "Bo", 70)
    visit(other, "05-01", "Ada", 20)
    visit(table, "05-02", "Ada", 40)
    return table


def test_thirty_days_each_side_are_counted_over_tables_and_merges(table):
    (row,) = report("conversations")

    assert (row["player"], row["day"], row["days"]) == ("Lady King", "2026-04-01", 30)
    assert figures(row, "before") == (2, 20, 1000, 300, -300)
    assert figures(row, "that_day") == (1, 10, 500, 300, -300)
    assert figures(row, "after") == (2, 20, 1000, 30, -10)
    assert not report("conversations", first_day=date(2026, 4, 2))


def test_the_spans_are_as_many_whole_days_as_have_passed(table, clock):
    clock("2026-04-03 05:59")
    (row,) = report("conversations")
    assert (row["days"], figures(row, "before"), row["net_that_day"]) == (0, (None,) * 5, "-300.00")

    clock("2026-04-03 06:00")
    (row,) = report("conversations")
    assert (row["days"], row["net_before"], row["net_after"]) == (1, "-200.00", "10.00")


def test_a_reader_of_some_tables_has_only_their_play_and_another_system_nothing(table):
    (row,) = System(Role.AUDITOR, "T1").get("/api/reports/conversations")
    (whole,) = System().get("/api/reports/conversations?table=T1")
    system = System(Role.PROGRAM, grants=["reports"])

    assert (row["net_before"], row["net_after"], row["only_tables"]) == ("-100.00", "10.00", "T1")
    assert (whole["net_before"], whole["only_tables"]) == ("-300.00", "")
    assert System(Role.AUDITOR, "T2").get("/api/reports/conversations") == []
    assert system.ask("get", "/api/reports/conversations")[0] == 403


def test_more_conversations_take_no_more_queries_and_one_with_nobody_has_no_figures(table):
    def queries():
        return report("conversations"), queries_of(lambda: report("conversations"))

    (first,), few = queries()
    for player in (*Player.objects.all(), None):
        talk(table, player)
    rows, many = queries()

    assert many == few
    assert rows[0] == first
    assert [row["net_that_day"] for row in rows[1:]].count("-40.00") == 2
    assert rows[-1]["days"] is None
