"""What the dealer is told of players' limits."""

from tables.core.actor import Actor, Role
from tables.surveillance.live import WatchedTable
from tests.dealt_table import DealtTable
from tests.office.visitor import Visitor
from tests.players.limits.guest import THEIR_LIMIT, buy_in, house, limit, play


def test_only_the_dealer_and_the_pit_learn_who_must_stop(chip, ada):
    limit(ada, loss_per_day=100, buy_in_per_day=500)
    buy_in(chip)
    play(chip, 90)
    assert "asks_to_stop" not in chip.view()
    play(chip, 10)
    for viewer in (chip.dealer, chip.pit):
        assert chip.view(viewer)["asks_to_stop"] == ["Quietly ask seat 1 to stop."]
    for viewer in (chip.auditor, chip.agent, chip.seat(2), Actor(Role.SIGN, "")):
        assert "to stop" not in str(chip.view(viewer))
    assert "to stop" not in str(WatchedTable("T1").draw())

    play(chip, 10)
    chip.send("cash_out", box=1)
    assert "asks_to_stop" not in chip.view()


def test_chips_with_no_card_are_asked_for_one(ada):
    table = DealtTable("classic", options={"bets_per_box": 2})
    buy_in(table)
    buy_in(table, box=3, player="")
    house(is_card_only=True)
    play(table, 10)
    table.bet(1, 10)
    table.send("bet", box=1, place=2, bet="10")
    asks = table.view()["asks_to_stop"]
    assert asks == ["Ask seats 1 (place 2), 3 for cards, or to stop."]


def test_a_buy_in_that_will_be_refused_is_not_questioned_or_signed_for(chip, ada):
    def terms(cents, **more):
        asked = {"box": 1, "cents": cents, "paid_with": "cash", **more}
        answer = Visitor.as_(Role.DEALER).get("/tables/T1/dealer/terms", asked).json()
        return answer["refusal"], bool(answer["size"]), bool(answer["identification"])

    buy_in(chip)
    limit(ada, buy_in_per_day=20_500)
    assert terms(2_000_000) == ("", True, True)
    assert terms(2_000_100) == terms(2_000_100, box=2, player="4400") == ("", False, False)
    paper = {"paid_with": "paper", "paper_kind": "front_money", "paper_number": "7"}
    assert terms(2_000_100, **paper)[0] == THEIR_LIMIT

    assert terms(2_000_100, box=2) == ("", True, True)
    house(cash_cap=100_000)
    assert terms(2_000_100, box=2) == terms(2_000_100, box=2, player="Bo") == ("", False, False)
