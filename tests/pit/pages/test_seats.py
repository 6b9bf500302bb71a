"""Paper, moving a player, tying a seat afterwards, and a balance left behind."""

from datetime import date

import pytest

from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import verify
from tables.cage.win import takings_between
from tables.core.actor import Role
from tables.models import Alert, BalanceSlip, Event, Player, Sitting
from tables.pit.players.ratings import ratings_between
from tables.players.cash import cash_between
from tables.wording.sentences import say
from tests.cage.counted_table import PLAYER_LOSES, CountedTable
from tests.dealt_table import signed
from tests.pit.supervisor import Supervisor

DAY = date(2026, 3, 1)
PAPER = {
    "paid_with": "paper",
    "paper_kind": "front_money",
    "paper_number": "L-204",
    "player": "Ada",
}


def page_of(table, action):
    sitting = Sitting.objects.filter(table=table.code).latest("id")
    return f"/pit/tables/{table.code}/sittings/{sitting.id}/{action}"


def cash_today():
    days = cash_between(DAY, DAY)
    return [(str(each.player), each.cash_in // 100, each.cash_out // 100) for each in days]


def verifies(*tables):
    return all(verify(Trail(log=table.code)).fault is None for table in tables)


def test_paper_is_part_of_the_drop_and_is_nobodys_cash(table, boss):
    table.buy_in(1, 5_000, **PAPER, **signed(table.pit))
    table.buy_in(1, 200)
    closer = table.close(29_800)
    sheet = boss.book(f"/pit/tables/T1/counts/{closer.id}", amount="200", paper="5,000")
    assert "Front money L204" in sheet
    (row,) = takings_between(DAY, DAY)
    assert (row.drop, row.paper, row.variance) == (520_000, 500_000, 0)
    assert cash_today() == [("Ada", 200, 0)]
    assert not Alert.objects.exists()
    assert verifies(table)


def test_cash_that_was_entered_as_paper_shows_in_the_box(table):
    table.buy_in(1, 9_000, **PAPER, **signed(table.pit))
    table.drop(table.close(26_000), 9_000)
    assert "9,000.00 in cash and 0.00 in paper" in say(Alert.objects.get().message)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        (PAPER | {"paper_number": "l 204"}, "taken at T1"),
        (PAPER | {"paper_number": " - "}, "kind and number"),
        ({"paid_with": "paper"}, "kind and number"),
        (PAPER | {"paid_with": "cash", "paper_number": "7"}, "kind and number"),
    ],
)
def test_paper_has_a_kind_and_a_number_and_is_used_once(table, credit_table, fields, reason):
    table.buy_in(1, 100, **PAPER, **signed(table.pit))
    assert reason in credit_table.refusal(
        "buy_in", box=1, amount="100", **fields, **signed(table.pit)
    )


def test_coupons_may_share_a_number(table):
    for box in (1, 2):
        table.buy_in(box, 10, **PAPER | {"paper_kind": "coupon"})
    assert table.expected == 34_980


def test_a_balance_moves_with_its_unnamed_player_and_is_counted_as_cash_once(credit_table, boss):
    other = CountedTable("T2", kind="credit")
    credit_table.buy_in(1, 2_900)
    credit_table.round(PLAYER_LOSES)
    move = page_of(credit_table, "move")
    typed = boss.typed(move, to="T2", box=5)
    assert [boss.post(move, typed).status_code for _tap in range(2)] == [302, 302]
    assert (other.balance(5), credit_table.view()["console"]["players"]) == ("2890.00", [])
    assert (credit_table.expected, other.expected) == (32_110, 37_890)
    other.buy_in(5, 2_900)
    other.round(PLAYER_LOSES, {5: 10})
    assert cash_today() == [(str(Player.objects.get()), 5_800, 0)]
    assert [each.hands for each in ratings_between(DAY, DAY)] == [2]
    assert Event.objects.filter(kind="player_moved").count() == 2
    assert verifies(credit_table, other)


def test_a_move_happens_at_both_tables_or_at_neither(table, credit_table, boss):
    table.send("seat_player", box=2)
    credit_table.buy_in(1, 100, player="Ada")
    move = page_of(credit_table, "move")
    assert "is taken" in boss.refused(move, to="T1", box=2)
    boss.book("/pit/tables/T1/halt", reason="A spill")
    assert "closed or halted" in boss.refused(move, to="T1", box=3)
    assert credit_table.balance(1) == "100.00"
    boss.book("/pit/tables/T1/resume", reason="Dry")
    boss.book(move, to="T1", box=3)
    assert cash_today() == [("Ada", 100, 100)]
    assert verifies(table, credit_table)


@pytest.mark.parametrize("has_left", [False, True])
def test_a_seat_is_tied_to_the_right_player_afterwards(table, credit_table, boss, has_left):
    credit_table.buy_in(1, 6_000, player="Ada")
    table.buy_in(1, 6_000, player="Bo")
    table.round(PLAYER_LOSES)
    if has_left:
        table.send("cash_out", box=1)
    assert "Give a reason" in boss.refused(page_of(table, "player"), player="ada")
    boss.book(page_of(table, "player"), player="ada", reason="Wrong card")
    assert cash_today() == [("Ada", 12_000, 0)]
    assert [each.player.name for each in ratings_between(DAY, DAY)] == ["Ada"]
    assert "must be reported" in say(Alert.objects.latest("id").message)
    assert verifies(table)
    Sitting.objects.filter(table="T1").update(player=Player.objects.get(name="Bo"))
    assert not verifies(table)


def test_a_balance_sent_to_the_cage_gets_a_numbered_slip_however_it_is_sent(credit_table, boss):
    credit_table.buy_in(1, 800, player="Ada")
    assert "Balance slip 1" in boss.book(page_of(credit_table, "leave"))
    credit_table.buy_in(1, 50)
    credit_table.send("send_to_cage", credit_table.pit, box=1)
    assert list(BalanceSlip.objects.values_list("number", "amount")) == [(1, 80_000), (2, 5_000)]
    assert "Balance slip 2" in Supervisor("cashier", Role.CAGE).read("/pit/cage")
    assert verifies(credit_table)


def test_paper_that_was_miskeyed_and_reversed_can_be_entered_again(table):
    table.buy_in(1, 500, **PAPER, **signed(table.pit))
    table.send("reverse_buy_in", box=1, amount="500", **signed(table.pit))
    table.buy_in(1, 5_000, **PAPER, **signed(table.pit))
    closer = table.close(30_000)
    assert (closer.paper_in, len(closer.paper_buy_ins)) == (500_000, 1)
