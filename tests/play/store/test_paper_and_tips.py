"""A dealer alone neither empties a balance nor makes money from paper."""

import pytest

from tables.core.actor import SYSTEM, Role
from tables.core.refusal import Refusal
from tables.models import Casino, LedgerEntry, Player, Sitting, Staff
from tables.office.casino_settings import configure_casino
from tables.players.records import save_player
from tests.audit.history import report
from tests.audit.proof.tampering import check
from tests.cage.counted_table import CountedTable
from tests.dealt_table import PIN, hire, signed
from tests.office.visitor import Visitor
from tests.pit.supervisor import Supervisor


@pytest.fixture
def table(db):
    table = CountedTable(kind="credit")
    table.buy_in(1, 500, player="Ada King")
    return table


def paper(kind, amount=50_000, box=1):
    number = str(LedgerEntry.objects.count())
    details = {"paid_with": "paper", "paper_kind": kind, "paper_number": number}
    return {"box": box, "amount": str(amount), **details}


def take(**kinds):
    configure_casino(SYSTEM, kinds)
    Casino.forget()


def the_dealers_other_account():
    twin = hire("twin", Role.PIT)
    Staff.objects.filter(id=twin.id).update(name="Dealer")
    return {"badge": twin.badge, "pin": PIN}


def test_only_the_seat_or_a_supervisor_tips_from_a_balance(table):
    tip = {"box": 1, "amount": "100"}
    for sender in (table.dealer, table.console):
        assert "supervisor's badge" in table.refusal("tip", sender, **tip)
    assert table.refusal("tip", **tip, **signed(table.dealer))
    assert table.refusal("tip", **tip, **signed(table.pit) | {"pin": "0000"})
    assert table.balance(1) == "500.00"
    table.send("tip", table.seat(1), **tip)
    table.send("tip", table.console, **tip, **signed(table.pit))
    table.send("tip", table.other_pit, **tip)
    assert table.balance(1) == "200.00"
    rows = [row for row in report("exceptions") if "Tip" in str(row)]
    assert {(row["by"], row["approved_by"]) for row in rows} == {
        ("Dealer", "Pit"),
        ("Supervisor", ""),
    }
    assert not check().fault


def test_a_seat_cannot_try_pins(table):
    table.send("tip", table.seat(1), box=1, amount="5", **signed(table.pit) | {"pin": "0000"})
    assert Staff.objects.get(username="pit").wrong_pins == 0


def test_a_balance_cannot_be_bet_for_the_dealer(table):
    assert "balance" in table.refusal("bet", box=1, bet="5", for_dealer="400")


@pytest.mark.parametrize("kind", ["loan", "front_money"])
def test_a_loan_or_front_money_takes_a_supervisor_and_shows_on_the_players_page(table, kind):
    take(takes_loan=True)
    assert "supervisor's badge" in table.refusal("buy_in", table.console, **paper(kind))
    assert table.refusal("buy_in", **paper(kind), **signed(table.dealer))
    assert table.balance(1) == "500.00"
    table.send("buy_in", table.console, **paper(kind), **signed(table.pit))
    table.send("buy_in", **paper(kind, 7_000), **signed(table.pit))
    table.send("reverse_buy_in", box=1, amount="7000", **signed(table.pit))
    page = Supervisor().read(f"/pit/players/{Player.objects.get().id}")
    assert ("50,000.00" in page, "7,000.00" in page) == (True, False)
    assert not check().fault


@pytest.mark.parametrize("command", ["tip", "buy_in"])
def test_the_supervisor_is_not_the_dealer_under_another_account(table, command):
    fields = paper("front_money", 100) if command == "buy_in" else {"box": 1, "amount": "100"}
    assert "two people" in table.refusal(command, **fields, **the_dealers_other_account())


def test_front_money_is_a_named_players_and_stays_so(table):
    unnamed = save_player(SYSTEM, None, {"description": "Red hat"})
    for who in ("", f"@{unnamed.id}"):
        asked = paper("front_money", box=2) | signed(table.pit)
        assert "named player" in table.refusal("buy_in", player=who, **asked)
    table.send("buy_in", **paper("front_money"), **signed(table.pit))
    sitting = Sitting.objects.get()
    tie = f"/pit/tables/T1/sittings/{sitting.id}/player"
    assert "named player" in Supervisor().refused(tie, description="Tall", reason="Not hers")
    with pytest.raises(Refusal, match="named player"):
        save_player(SYSTEM, sitting.player_id, {"name": "", "description": "Tall"})


def test_a_new_casino_makes_no_loans_and_each_kind_is_a_setting(table):
    assert "does not take" in table.refusal("buy_in", **paper("loan"), **signed(table.pit))
    Visitor.as_(Role.ADMINISTRATOR).save("/office/settings", takes_loan=True, takes_coupon=False)
    Casino.forget()
    table.send("buy_in", **paper("loan"), **signed(table.pit))
    assert "does not take" in table.refusal("buy_in", **paper("coupon", 5))


def test_coupons_beyond_a_large_buy_in_take_a_supervisor_however_they_are_split(table):
    assert "supervisor's badge" in table.refusal("buy_in", **paper("coupon"))
    for box in (1, 2):
        table.send("buy_in", **paper("coupon", 2_500, box))
    assert "supervisor's badge" in table.refusal("buy_in", **paper("coupon", 5, 3))
    table.send("buy_in", **paper("coupon", 5, 3), **signed(table.pit))
    table.spot(35_000)
    table.send("buy_in", **paper("coupon", 5, 3))
