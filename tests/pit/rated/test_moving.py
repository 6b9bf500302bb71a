"""A player moves between a rated table and one of any kind, and the ratings add up."""

import pytest

from tables.audit.proof.verify import all_logs
from tables.models import Alert, Player, Sitting
from tables.pit.players.rating_cards import latest_card
from tests.audit.history import report
from tests.audit.proof.tampering import check
from tests.cage.counted_table import CountedTable
from tests.pit.rated.rated_table import RatedTable


def figures_at(code):
    card = latest_card(Sitting.objects.get(table=code).id)
    return card.average_bet // 100, card.chips_in // 100, card.chips_out and card.chips_out // 100


def seated():
    return list(Sitting.objects.filter(ended_at=None).values_list("table", "seat__box"))


def verifies():
    return not any(check(log).fault for log in all_logs())


@pytest.mark.parametrize(("kind", "box"), [("rated", 12), ("chip", 3), ("credit", 3)])
def test_a_player_leaves_a_rated_table_with_their_chips_and_cash(table, kind, box):
    there = RatedTable("T2") if kind == "rated" else CountedTable("T2", kind=kind)
    move = f"{table.rate_in(9, 25, cash='2,000')}/move"
    assert move in table.boss.read(f"{table.address}/")
    assert "required" in table.boss.refused(move, to="T2", box=box)
    table.boss.book(move, to="T2", box=box, chips="1,500")
    assert (seated(), figures_at("R1")) == ([("T2", box)], (25, 0, 1_500))
    assert kind != "rated" or figures_at("T2") == (25, 1_500, None)
    there.send("buy_in", there.pit if kind == "rated" else None, box=box, amount="2000")
    assert [row["cash_in"] for row in report("cash")] == ["4000.00"]
    assert verifies()


@pytest.mark.parametrize(("kind", "typed"), [("chip", {"chips": "300"}), ("credit", {})])
def test_a_player_from_a_dealt_table_is_rated_in_with_what_they_bring(table, kind, typed):
    CountedTable(kind=kind).buy_in(1, 300, player="0042")
    move = f"/pit/tables/T1/sittings/{Sitting.objects.get().id}/move"
    assert "average bet at R1" in table.boss.refused(move, to="R1", box=12, **typed)
    table.boss.book(move, to="R1", box=12, average_bet="50", **typed)
    assert (seated(), figures_at("R1")) == ([("R1", 12)], (50, 300, None))
    assert verifies()


def test_an_excluded_player_is_not_moved_on(table):
    RatedTable("R2")
    move = f"{table.rate_in(1, 25, player='0042')}/move"
    Player.objects.get().exclusions.create(kind="self", first_day="2020-01-01")
    assert table.boss.refused(move, to="R2", box=1, chips="0")
    assert (seated(), figures_at("R1")) == ([("R1", 1)], (25, 0, None))
    assert Alert.objects.filter(kind="excluded").exists()
