"""What a limit refuses at a table, and what it must let through."""

import pytest

from tables.core.actor import SYSTEM
from tables.models import Alert, LedgerEntry, Sitting
from tables.pit.alerts import acknowledge
from tables.play.store.limit_watch import review_all_seats
from tables.play.store.snapshot import read_snapshot
from tables.players import merging, records
from tables.players.limits.standing import standing_of
from tables.wording.sentences import say
from tests.audit.proof.tampering import check
from tests.dealt_table import DealtTable, signed
from tests.pit.rated.rated_table import RatedTable
from tests.pit.supervisor import Supervisor
from tests.players.limits.guest import THEIR_LIMIT, WINS, alerts, buy_in, house, limit, play, used

pytestmark = pytest.mark.database
OVER = "That bet is more than your limit has left. See My play, in the Menu."
REACHED = "You have reached a limit"
MUST_STOP = "Ada Núñez, at seat 1, must stop, because of their limit on a day's loss. Ask them to."


def cautions(table):
    found = read_snapshot(table.code).stored.cautions.values()
    return [(str(it.limit), it.is_reached) for it in found]


def seat_bets(table, amount, box=1, **more):
    return table.attempt("bet", table.seat(box), box=box, bet=str(amount), **more)


def test_a_bet_may_take_all_that_is_left_and_no_more(credit, ada):
    limit(ada, loss_per_day=100)
    buy_in(credit)
    play(credit, 60)
    assert seat_bets(credit, 45)[1:3] == (409, OVER)
    assert seat_bets(credit, 35, side_bets={"perfect_pairs": "10"}).error == OVER
    assert credit.refusal("bet", box=1, bet="45") == THEIR_LIMIT
    assert seat_bets(credit, 25).status == seat_bets(credit, 40).status == 200
    assert credit.refusal("bet", credit.seat(1), box=2, bet="5") == OVER
    assert credit.refusal("rebet", credit.seat(1), times=2) == OVER
    assert not alerts("limit")


def test_a_win_offsets_a_loss(credit, ada):
    limit(ada, loss_per_day=100)
    buy_in(credit)
    play(credit, 50, WINS)
    assert used(ada) == -50
    assert [seat_bets(credit, it).status for it in (155, 150)] == [409, 200]


def test_bets_that_are_down_or_in_play_elsewhere_are_not_left_to_spend(credit, ada):
    other = DealtTable("classic", "C2", kind="credit")
    limit(ada, loss_per_day=100)
    buy_in(credit)
    buy_in(other, player="ADA  NUNEZ")
    credit.bet(1, 70)
    assert seat_bets(other, 35).error == OVER
    credit.deal("TS TD")
    assert seat_bets(other, 35).error == OVER
    assert seat_bets(other, 30).status == 200
    assert standing_of(ada)[0][2:4] == (0, 10_000)


def test_a_stake_in_play_as_the_day_ends_is_not_left_to_spend(server, credit, ada):
    limit(ada, loss_per_day=100)
    buy_in(credit)
    credit.bet(1, 70)
    credit.deal("TS 9D")
    server.wait(hours=10)
    assert standing_of(ada)[0].left == 3_000


def test_a_bet_can_be_lowered_but_not_brought_back_after_a_tightening(credit, ada):
    buy_in(credit)
    seat_bets(credit, 100)
    limit(ada, loss_per_day=20)
    assert seat_bets(credit, 50).status == 200
    assert credit.refusal("undo", credit.seat(1)) == OVER


def test_a_round_finishes_with_its_splits_and_doubles_and_they_can_cash_out(credit, chip, ada):
    limit(ada, loss_per_day=50)
    buy_in(credit)
    credit.bet(1, 50)
    credit.deal("8S AD 8H 9C")
    credit.send("insure", box=1, amount="25")
    credit.deal("next")
    if credit.awaiting == "peek":
        credit.deal("next")
    credit.round("split 3C double 2D TC stand", bets={})
    assert used(ada) == 175
    assert REACHED in seat_bets(credit, 5).error
    assert credit.refusal("buy_in", box=1, amount="5") == THEIR_LIMIT
    assert chip.refusal("seat_player", box=1, player="4400") == THEIR_LIMIT
    credit.send("cash_out", box=1)
    assert not Sitting.objects.filter(ended_at=None).exists()
    assert alerts("limit")[0] == MUST_STOP
    assert "was refused, because of their limit on a day's loss" in alerts("limit")[-1]


def test_a_buy_in_limit_stops_only_buy_ins_and_a_reversal_gives_it_back(credit, chip, ada):
    limit(ada, buy_in_per_day=500)
    buy_in(credit, 300, paid_with="chips")
    assert chip.refusal("buy_in", box=1, amount="205", player="4400") == THEIR_LIMIT
    buy_in(chip, 200)
    assert seat_bets(credit, 300).status == 200
    chip.send("seat_player", box=5, player="4400")
    entry = LedgerEntry.objects.get(table="T1").id
    chip.send("reverse_buy_in", entry=entry, **signed(chip.pit))
    assert used(ada) == 300


def test_at_a_chip_table_the_bet_is_recorded_and_the_alert_stands_until_they_are_asked(chip, ada):
    limit(ada, loss_per_day=100)
    buy_in(chip)
    play(chip, 75)
    assert cautions(chip) == []
    play(chip, 5)
    assert cautions(chip) == [("loss_per_day", False)]
    assert alerts("limit_near") == [
        "Ada Núñez, at seat 1, has used most of their limit on a day's loss."
    ]
    play(chip, 50)
    assert (cautions(chip), alerts("limit_near")) == ([("loss_per_day", True)], [])
    acknowledge(Alert.objects.get(kind="limit"), chip.pit)
    assert alerts("limit") == []
    play(chip, 200, WINS)
    review_all_seats()
    assert (used(ada), cautions(chip), alerts("limit")) == (-70, [], [MUST_STOP])


def test_the_pit_is_told_again_if_they_stay(server, chip, ada):
    limit(ada, loss_per_day=10)
    buy_in(chip)
    play(chip, 10)
    acknowledge(Alert.objects.get(kind="limit"), chip.pit)
    for minutes, expected in ((9, []), (2, [MUST_STOP])):
        server.wait(minutes=minutes)
        review_all_seats()
        assert alerts("limit") == expected


def test_somebody_named_after_sitting_down_is_recorded_and_stopped(chip, ada):
    limit(ada, loss_per_day=10)
    buy_in(chip, player="")
    play(chip, 10)
    chip.send("seat_player", box=1, player="4400")
    assert alerts("limit") == [MUST_STOP]


def test_a_merge_brings_the_loss_and_the_caution_together(credit, chip, ada):
    limit(ada, loss_per_day=100)
    twin = records.save_player(SYSTEM, None, {"name": "Adelaide Ruiz"})
    buy_in(credit, player="Adelaide Ruiz")
    play(credit, 100)
    merging.merge(SYSTEM, twin.id, ada.id)
    assert REACHED in seat_bets(credit, 5).error
    review_all_seats()
    assert cautions(credit) == [("loss_per_day", True)]


def test_each_period_begins_afresh(server, credit, ada):
    limit(ada, loss_per_day=100, loss_per_week=150, loss_per_month=170)
    buy_in(credit)
    play(credit, 100)
    left = []
    for later in ({"hours": 9, "minutes": 59}, {"minutes": 1}, {"days": 3}, {"days": 25}):
        server.wait(**later)
        left.append([it.left // 100 for it in standing_of(ada)])
    assert left == [[0, 50, 70], [100, 50, 70], [100, 150, 70], [100, 150, 170]]


def test_a_rated_tables_loss_is_an_estimate(ada):
    limit(ada, loss_per_day=500)
    table = RatedTable()
    sitting = table.rate_in(1, 25, player="4400", chips_in="200")
    assert standing_of(ada)[0].is_estimate
    table.boss.book(f"{sitting}/buy-in", amount="300")
    assert used(ada) == 200
    assert "Take no money." in table.boss.refused(f"{sitting}/buy-in", amount="100")
    assert (used(ada), alerts("limit")) == (200, [])
    limit(ada, loss_per_day=200)
    review_all_seats()
    assert alerts("limit") == [MUST_STOP]
    assert "a day's loss" in table.boss.refused(f"{sitting}/buy-in", amount="100")
    table.boss.book(f"{sitting}/out", chips_out="350")
    assert used(ada) == 150


def test_a_move_is_a_seating(credit, chip, ada):
    buy_in(credit)
    play(credit, 100)
    limit(ada, loss_per_day=100)
    address = f"/pit/tables/C1/sittings/{Sitting.objects.get().id}/move"
    boss = Supervisor()
    answer = boss.post(address, boss.typed(address, to="T1", box=2))
    assert "was refused" in str(answer.context["form"].errors)
    assert credit.balance(1) == "400.00"


def test_the_cash_cap_counts_only_cash_and_holds_for_the_unnamed(credit, chip):
    house(cash_cap=50_000)
    buy_in(chip, 400)
    buy_in(credit, 400, paid_with="chips")
    assert credit.refusal("buy_in", box=1, amount="105") == THEIR_LIMIT
    assert "cash for a day" in chip.refusal("buy_in", box=3, amount="505")
    buy_in(chip, 500, box=3, player="")
    assert chip.refusal("buy_in", box=3, amount="5") == THEIR_LIMIT


def test_play_by_card_only(credit, chip):
    buy_in(credit, box=2, player="Bo Lind")
    house(is_card_only=True)
    for who in ("", "Cy Young", "Bo Lind"):
        assert "card only" in chip.refusal("buy_in", box=1, amount="100", player=who)
    assert "card only" in seat_bets(credit, 5, box=2).error
    credit.send("cash_out", box=2)
    buy_in(chip, player="4400")
    play(chip, 10)
    assert alerts("limit") == []
    play(chip, 10, box=4)
    assert alerts("limit") == ["Box 4 is being played with no card. Ask for one."]


def test_an_ended_sittings_total_follows_a_void_and_is_held_to_its_wagers(chip, ada):
    limit(ada, loss_per_day=100)
    buy_in(chip)
    play(chip, 30)
    play(chip, 20)
    chip.send("cash_out", box=1)
    chip.send("void", chip.pit, round=1, reason="Misdeal")
    chip.send("approve", chip.other_pit, request=chip.view()["console"]["request"]["request"])
    assert (used(ada), Sitting.objects.get().losses) == (20, {"2026-04-02": 2_000})
    assert check().fault is None
    Sitting.objects.update(losses={"2026-04-02": 500})
    assert "losses" in say(check().fault)


def test_a_buy_in_that_names_a_sitting_counts_what_it_has_bought(chip, ada):
    limit(ada, buy_in_per_day=500)
    buy_in(chip, 400, player="")
    assert chip.refusal("buy_in", box=1, amount="105", player="4400") == THEIR_LIMIT
    buy_in(chip, 100, player="4400")
