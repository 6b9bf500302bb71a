"""An alert says what is true of its fact, and ends when that has passed."""
# ruff: noqa: F811

from datetime import date

import pytest

from tables.cage import fills
from tables.cage.debts import settle_debt
from tables.core.actor import Role
from tables.models import Alert, Player, Sitting
from tables.pit.players.seats import tie
from tables.pit.tasks import review_alerts
from tables.players import excluding, merging
from tables.wording.sentences import say
from tests.cage.counted_table import PLAYER_LOSES, PLAYER_WINS, CountedTable, chips
from tests.dealt_table import PIN, acting, hire
from tests.machine.edits import approved, bet, card
from tests.pit.conftest import clock, credit_table, table  # noqa: F401

LOG, REPORT = " Enter it in the cash log.", " This must be reported."


def standing(kind=None):
    alerts = Alert.objects.filter(closed_at=None).order_by("id")
    return [say(alert.message) for alert in alerts if kind in (None, alert.kind)]


def reverse(table, amount, box=1):
    signed = {"badge": hire("pit", Role.PIT).badge, "pin": PIN}
    table.send("reverse_buy_in", box=box, amount=str(amount), **signed)


@pytest.mark.parametrize(
    ("amount", "said"),
    [
        (3_500, "3,500.00 today." + LOG),
        (9_500, "9,500.00 today, just under the reporting limit." + LOG),
        (12_000, "12,000.00 today." + REPORT + LOG),
    ],
)
def test_one_buy_in_says_all_that_it_calls_for(table, amount, said):
    table.buy_in(1, amount, player="Ada")
    assert standing("cash") == [f"Ada: cash in of {said}"]


def test_a_reversal_takes_back_what_was_said_at_every_table(table, credit_table):
    credit_table.buy_in(1, 6_000, player="Ada")
    table.buy_in(1, 4_500, player="Ada")
    assert standing("cash") == ["Ada: cash in of 10,500.00 today." + REPORT + LOG]
    reverse(credit_table, 6_000)
    assert standing() == ["Ada: cash in of 4,500.00 today." + LOG]
    reverse(table, 4_500)
    assert standing() == []


def test_cash_alerts_follow_a_merge_undone_a_seat_given_away_and_the_day(table, clock):
    for box, name in ((1, "Ada"), (2, "Bo"), (3, "Cy")):
        table.buy_in(box, 2_000, player=name)
    ada, bo, cy = Player.objects.order_by("name")
    merged = merging.merge(table.pit, ada.id, bo.id)
    assert len(standing()) == 1
    merging.undo_merge(table.pit, merged.id, "Sisters")
    review_alerts()
    assert standing() == []
    for player, alerts in ((ada, 1), (cy, 0), (bo, 1)):
        with table.change() as change:
            tie(change, Sitting.objects.latest("id").id, player, "Swapped")
        assert len(standing()) == alerts
    clock(2, "09:00")
    review_alerts()
    assert standing() == ["Bo: cash in of 4,000.00 on 2026-03-01." + LOG]


def test_a_debt_is_told_as_it_stands_until_it_is_settled(credit_table):
    credit_table.buy_in(1, 10)
    credit_table.round(PLAYER_WINS, bets={1: 10})
    credit_table.send("cash_out", box=1)
    credit_table.put_right("correct", round=1, edits=[card("change", 2, "6H")])
    assert standing() == ["After round 1 was put right, the player of seat 1 owes 20.00."]
    with credit_table.change() as change:
        settle_debt(change, Sitting.objects.get().id, 2000)
    assert standing() == []


def test_a_drop_entered_again_replaces_what_was_said_of_the_last(table):
    table.buy_in(1, 500)
    closer = table.close(34_500)
    table.drop(closer, 400)
    table.drop(closer, 450, "Recount")
    (said,) = standing()
    assert said.endswith("is 450.00. Its buy-ins came to 500.00.")
    table.drop(closer, 500, "A note was stuck")
    assert standing() == []


def test_a_short_credit_passes_when_its_slip_is_voided(table):
    cashier = hire("cashier", Role.CAGE)
    with table.change() as change:
        slip = fills.send_credit(change, chips(500), table.signer, "Runner")
    with table.change(acting(cashier)) as change:
        fills.receive_credit(change, slip.number, 100, "Short")
    assert len(standing()) == 1
    table.void_slip(slip, cashier)
    assert standing() == []


def test_a_large_bet_and_payout_pass_when_corrected_but_not_a_bet_that_they_hid(db, clock):
    table = CountedTable(max_bet=500_000)
    table.round("AS 7D KH", bets={1: 2000})
    table.round(PLAYER_LOSES, bets={1: 1500})
    assert len(standing()) == 2
    table.put_right("correct", round=1, edits=[bet(1, 20)])
    assert standing() == ["Box 1 bet 1,500.00."]
    table.put_right("correct", round=2, edits=[bet(1, 15)])
    assert standing() == []


@pytest.mark.parametrize("is_put_right", [True, False])
def test_an_impossible_card_passes_only_if_it_is_put_right(table, is_put_right):
    table.round("TS TS TS stand TS")
    table.bet(1)
    table.deal("TS TS TS")
    if is_put_right:
        approved(table, card("change", 2, "9H"))
    else:
        table.send("call")
        table.send("void", table.pit, reason="Seven tens")
    review_alerts()
    assert bool(standing("impossible_card")) != is_put_right


def test_a_stop_and_a_request_to_lift_pass_with_their_exclusion(table, clock):
    day = date(2026, 3, 1)
    eve = Player.objects.create(name="Eve")
    exclusion = excluding.exclude(table.pit, eve, kind="house", first_day=day, last_day=day)
    table.refusal("buy_in", box=1, amount="5", player="Eve")
    excluding.ask_to_lift(table.pit, exclusion.id, "Served")
    for day, alerts in ((1, 2), (3, 0)):
        clock(day, "12:00")
        review_alerts()
        assert len(standing()) == alerts
