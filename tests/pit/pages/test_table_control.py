import json

from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import verify
from tables.models import Alert, Event, RuleSet, Sitting
from tests.cage.counted_table import PLAYER_WINS
from tests.pit.supervisor import Supervisor

LIMITS = "/pit/tables/T1/limits"


def test_limits_and_rules_wait_for_the_end_of_the_round_and_are_logged(table, boss):
    classic = RuleSet.objects.create(name="Classic", game="classic")
    table.bet(1, 10)
    assert "below the minimum" in boss.refused(LIMITS, min_bet="1,000")
    assert "waits for the end of the round" in boss.book(LIMITS, max_bet="1,000")
    table.deal(PLAYER_WINS)
    boss.book(LIMITS, rule_set_id=classic.id)
    assert (table.row.max_bet, table.view()["game"]) == (50_000, "free_bet")
    table.deal("next")
    assert verify(Trail(log="T1")).fault is None
    logged = json.loads(Event.objects.get(kind="table_configured").text)
    assert (logged["by"], logged["data"]["after"]["max_bet"]) == ("Pit", 100_000)
    assert (table.view()["game"], table.awaiting) == ("classic", "shuffle")


def test_a_halted_table_waits_until_the_pit_lets_it_go_on(table, boss):
    boss.book("/pit/tables/T1/halt", reason="A spilt drink")
    assert table.awaiting == "supervisor"
    boss.book("/pit/tables/T1/resume", reason="Wiped up")
    assert table.awaiting == "bets"


def test_a_void_waits_for_a_second_person_unless_the_dealer_called(table, boss):
    table.round(PLAYER_WINS)
    assert "once a second person approves" in boss.book("/pit/tables/T1/rounds/1/void", reason="X")
    approve = f"/pit/tables/T1/requests/{table.view()['console']['request']['request']}/approve"
    assert approve in boss.read("/pit/")
    assert "two people" in boss.tap(approve)
    assert Supervisor("supervisor").tap(approve) == "Approved."
    table.round(PLAYER_WINS)
    table.send("call")
    assert "The round is void." in boss.book("/pit/tables/T1/rounds/2/void", reason="Misdeal")
    assert table.expected == 35_000


def test_answering_a_call_tells_the_dealer_who_is_coming(table, boss):
    table.send("call")
    acknowledge = f"/pit/alerts/{Alert.objects.get().id}/acknowledge"
    boss.tap(acknowledge)
    assert table.view()["console"]["call"] == Alert.objects.get().closed_by == "Pit"
    assert Supervisor("supervisor").tap(acknowledge) == "Pit has seen to that."


def test_an_abandoned_balance_goes_to_the_cage_and_never_a_newcomers(credit_table, boss):
    credit_table.buy_in(2, 100)
    leave = f"/pit/tables/T3/sittings/{Sitting.objects.get().id}/leave"
    assert "Send seat 2's 100.00 to the cage" in boss.book(leave)
    credit_table.buy_in(2, 50)
    assert "already left" in boss.refused(leave)
    assert (credit_table.expected, credit_table.balance(2)) == (34_900, "50.00")


def test_a_debt_is_settled_once_in_chips_and_the_books_still_verify(credit_table, boss):
    table = credit_table
    table.buy_in(1, 100)
    table.round(PLAYER_WINS, {1: 30})
    table.send("cash_out", box=1)
    table.put_right("void", round=1)
    settle = f"/pit/tables/T3/sittings/{Sitting.objects.get().id}/settle/3000"
    assert settle in boss.read("/pit/tables/T3/")
    assert [boss.tap(settle) for _tap in range(2)] == [
        "Settled in chips.",
        "That amount is no longer owed.",
    ]
    table.void_slip(table.fill(500))
    table.drop(table.close(34_900), 100)
    (row,) = boss.get("/pit/win?by=shift").context["rows"]
    assert (row.shift, row.win, row.adjustments, row.variance) == ("Day", 0, 0, 0)
    table.open(34_800, "Short")
    assert verify(Trail(log="T3")).fault is None
