from datetime import date

import pytest

from tables.models import Player, Sitting
from tables.pit.players.ratings import (
    combined,
    ratings_between,
    ratings_by_sitting,
    ratings_of_stays,
)
from tables.play.stored_odds import cached_odds
from tables.players.merging import merge
from tests.audit.history import set_up_casino
from tests.cage.counted_table import PLAYER_LOSES, PLAYER_WINS, CountedTable

DAY = date(2026, 3, 1)


def test_a_rating_adds_up_each_original_stake_at_its_own_edge(db, clock):
    table = CountedTable(options={"paid_doubles": True})
    table.send("seat_player", box=1, player="Ada")
    table.round("TS 6D 2H double 9C TD 2C", {1: 100})
    table.bet(1, 300, any_pair=20)
    table.deal("TS AD QH")
    table.send("insure", box=1, amount="150")
    table.deal("next stand 8C next")
    clock(1, "12:30")
    (rating,) = ratings_between(DAY, DAY)
    odds = cached_odds(table.row.rule_set)
    theoretical = (
        40_000 * odds.house_edge
        + 2_000 * odds.side_bets["any_pair"].edge
        + 15_000 * odds.insurance_edge
    )
    assert (rating.player.name, rating.minutes, rating.hands) == ("Ada", 30, 2)
    assert (rating.average_bet, rating.actual_win) == (20_000, -20_000 - 30_000 + 2_000 + 15_000)
    assert rating.theoretical_win == pytest.approx(theoretical, abs=0.5)


def test_even_money_is_rated_as_insurance_and_a_double_for_less_as_its_bet(db, clock):
    table = CountedTable(options={"paid_doubles": True, "double_for_less": True})
    table.send("seat_player", box=1, player="Ada")
    table.bet(1, 200)
    table.deal("AS AD QH")
    table.send("insure", box=1, even_money=True)
    table.deal("next next")
    table.bet(1, 100)
    table.deal("TS 6D 2H")
    table.send("double", amount="25")
    table.deal("9C TD 2C next")
    (rating,) = ratings_between(DAY, DAY)
    odds = cached_odds(table.row.rule_set)
    assert (rating.bets, rating.actual_win) == (30_000, -20_000 - 12_500)
    theoretical = 30_000 * odds.house_edge + 10_000 * odds.insurance_edge
    assert rating.theoretical_win == pytest.approx(theoretical, abs=0.5)


def test_voids_and_corrections_put_a_rating_right(table):
    table.send("seat_player", box=1, player="Ada")
    table.round(PLAYER_WINS)
    table.round(PLAYER_LOSES)
    table.put_right("void", round=1)
    table.put_right("correct", round=2, edits=[{"edit": "bet", "box": 1, "bet": "50"}])
    (rating,) = ratings_between(DAY, DAY)
    assert (rating.hands, rating.average_bet, rating.actual_win) == (1, 5_000, 5_000)


def test_a_named_player_is_rated_across_tables_and_an_unnamed_one_by_sitting(table, credit_table):
    for each in (table, credit_table):
        each.buy_in(1, 100, player="Ada")
        each.buy_in(2, 100)
        each.round("TS TH 9D 7H 7S stand stand QC", {1: 20, 2: 10})
    rated = [(each.player and each.player.name, each.hands) for each in ratings_between(DAY, DAY)]
    assert rated == [("Ada", 2), (None, 1), (None, 1)]
    assert [each.hands for each in ratings_between(DAY, DAY, {"T1"})] == [1, 1]


def test_a_day_on_which_the_clocks_go_forward_is_rated_at_23_hours(table, clock):
    set_up_casino(time_zone="America/New_York")
    table.send("seat_player", box=1, player="Ada")
    clock(7, "17:00")
    table.round(PLAYER_WINS)
    clock(9, "12:00")
    (rating,) = ratings_between(date(2026, 3, 7), date(2026, 3, 7))
    assert rating.minutes == 23 * 60


def test_a_bet_behind_is_rated_on_its_own_stakes(crowded, boss):
    crowded.send("seat_player", box=1, player="Ada")
    crowded.send("seat_player", box=1, place=2, player="Ben")
    crowded.send("seat_player", box=1, place=3)
    crowded.bet(1, 100)
    crowded.send("bet", box=1, place=2, bet="40", side_bets={"any_pair": "5"})
    crowded.send("bet", box=1, place=3, bet="20")
    crowded.deal("TS 6D TH")
    crowded.send("split", declined=[3])
    crowded.deal("9C stand 9D stand TD 2C next")
    ada, ben, unnamed = ratings_by_sitting(DAY, DAY)[::-1]
    figures = [(it.hands, it.average_bet, it.actual_win) for it in (ada, ben, unnamed)]
    assert figures == [(1, 10_000, -20_000), (1, 4_000, -8_000 - 5_500), (1, 2_000, -2_000)]
    odds = cached_odds(crowded.row.rule_set)
    theoretical = 4_000 * odds.house_edge + 500 * odds.side_bets["any_pair"].edge
    assert ben.theoretical_win == pytest.approx(theoretical, abs=0.5)
    for page in ("/pit/players/", "/audit/reports/ratings?day=2026-03-01"):
        assert "Unnamed, T1 seat 1 (place 3)" in boss.read(page)


def test_a_seated_player_s_bet_behind_is_rated_in_their_one_sitting(crowded):
    crowded.send("seat_player", box=2, player="Ada")
    crowded.bet(1, 10)
    crowded.send("bet", box=1, place=2, seat=2, bet="50")
    crowded.round("TS TH 9D QH 7S stand stand 9C", {2: 30})
    (ada,) = ratings_between(DAY, DAY)
    assert (len(ada.sittings), ada.hands, ada.average_bet, ada.actual_win) == (1, 2, 4_000, -2_000)


@pytest.mark.parametrize("behind_as", ["Ada", "Lady Lovelace"])
def test_time_in_several_places_at_one_table_counts_once(crowded, clock, behind_as):
    crowded.send("seat_player", box=1, player="Ada")
    crowded.send("seat_player", box=4, place=2, player="Ada")  # She never bets there.
    clock(1, "12:10")
    crowded.send("seat_player", box=2, place=2, player=behind_as)
    clock(1, "12:20")
    crowded.send("seat_player", box=3, place=2, player="Ada")
    for box in (1, 2, 3):
        crowded.bet(box)
    for box in (2, 3):
        crowded.send("bet", box=box, place=2, bet="10")
    crowded.deal("TS TH TD 9D QH QS QD stand stand stand 8C next")
    if behind_as != "Ada":
        merge(crowded.pit, *Player.objects.order_by("-id").values_list("id", flat=True))
    as_they_left = {}
    for time, box, place in ("12:25", 4, 2), ("12:30", 2, 2), ("13:00", 1, 1), ("13:15", 3, 2):
        clock(1, time)
        id_ = Sitting.objects.get(seat__box=box).id
        crowded.send("cash_out", box=box, place=place)
        as_they_left |= {at: it.minutes for at, it in ratings_of_stays([id_]).items()}
    assert list(as_they_left.values()) == [20, 40, 15]
    by_sitting = ratings_by_sitting(DAY, DAY, player=Player.objects.get(name="Ada"))
    assert {it.sittings[0].id: it.minutes for it in by_sitting} == as_they_left
    for ada in (combined(by_sitting), *ratings_between(DAY, DAY)):
        assert (ada.minutes, ada.hands) == (75, 3)
