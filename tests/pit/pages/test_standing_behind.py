"""Somebody who stands behind a box is a person of their own, at every door of the pit."""

import pytest

from tables.cage.debts import settle_debt
from tables.cage.win import takings_between
from tables.core.refusal import Refusal
from tables.log.events import PlayerMoved
from tables.log.reading import entries_of_kind
from tables.models import BalanceSlip, Player, Sitting, Wager
from tables.pit.live.table import TablePage
from tables.pit.live.tile import tile_of
from tables.pit.markers import markers_between
from tables.pit.players.ratings import ratings_between
from tables.play.store.snapshot import read_snapshot
from tables.players.merging import merge
from tables.wording.events import sentence_of
from tests.machine.edits import bet
from tests.pit.pages.test_seats import DAY, cash_today, verifies
from tests.pit.supervisor import Supervisor
from tests.play.store.test_alert_facts import standing

SEAT = "/pit/tables/T1/seat"


def page_of(table, action, place=2):
    sitting = Sitting.objects.filter(table=table.code, place=place).latest("id")
    return f"/pit/tables/{table.code}/sittings/{sitting.id}/{action}"


def who_is_at(table):
    sittings = read_snapshot(table.code).sittings
    return [
        (it.home_box, it.place, it.player and it.player.name, it.balance / 100) for it in sittings
    ]


def exclude(boss, name):
    page = f"/pit/players/{Player.objects.get(name=name).id}/exclude"
    boss.book(page, kind="self", last_day="2026-03-10", reason="Asked us to")


@pytest.fixture
def people(db):
    return {name: Player.objects.create(name=name) for name in ("Ada", "Ben", "Émile Durand")}


def test_the_pit_seats_names_and_frees_the_one_behind(crowded, boss, people):
    boss.book(SEAT, box=3, place=3)
    boss.book(SEAT, box=3, place=2)
    boss.book(SEAT, box=3, place=1)
    boss.book(SEAT, box=3, place=3, player="Ada")
    assert "Seat 3 (place 2), from" in boss.read(page_of(crowded, "player"))
    boss.book(page_of(crowded, "player"), player="Ben")
    assert who_is_at(crowded) == [(3, 1, None, 0), (3, 2, "Ben", 0), (3, 3, "Ada", 0)]
    lines = TablePage("T1").draw()["players"].values()
    assert [it.split("<b>")[1].split("</b>")[0] for it in lines] == [
        "3",
        "3 (place 2)",
        "3 (place 3)",
    ]
    boss.book(page_of(crowded, "leave"))
    assert who_is_at(crowded) == [(3, 1, None, 0), (3, 3, "Ada", 0)]


def test_a_page_is_stale_only_if_its_own_place_has_changed(crowded, boss, people):
    second, third = (boss.typed(SEAT, box=3, place=place, player="Ada") for place in (2, 3))
    crowded.buy_in(3, 100, place=2)
    assert "who is at seat 3 (place 2)" in boss.post(SEAT, second).content.decode()
    assert boss.post(SEAT, third).status_code == 302


def test_a_place_that_the_table_does_not_have_is_never_taken_for_the_seat(table, boss):
    assert boss.post(SEAT, boss.typed(SEAT, box=3, place=2)).status_code == 422
    assert who_is_at(table) == []


def test_a_move_and_the_cage_take_the_balance_behind(crowded, crowded_credit, boss):
    credit = crowded_credit
    for place, amount in (1, 100), (2, 200), (3, 300):
        credit.buy_in(2, amount, place=place)
    crowded.send("seat_player", box=4, player="Ada")
    with pytest.raises(Refusal) as refused:
        credit.close(35_600)
    assert "seat 2, 2 (place 2), 2 (place 3)." in str(refused.value)
    said = boss.book(page_of(credit, "move"), to="T1", box=4, place=3)
    assert "The player is at T1, seat 4 (place 3)." in said
    moved = next(iter(entries_of_kind(PlayerMoved))).event
    assert sentence_of(moved).endswith("from T3 to T1, seat 4 (place 3)")
    assert "<dd>2 (place 3)</dd>" in boss.book(page_of(credit, "leave", place=3))
    assert BalanceSlip.objects.get().amount == 30_000
    assert who_is_at(credit) == [(2, 1, None, 100)]
    assert who_is_at(crowded) == [(4, 1, "Ada", 0), (4, 3, "", 0)]
    assert "Seat 4 (place 3) of T1 is taken" in boss.refused(
        page_of(credit, "move", place=1), to="T1", box=4, place=3
    )
    assert verifies(crowded, credit)


def test_somebody_who_stands_takes_a_free_seat_at_the_same_table(crowded_credit, boss):
    credit = crowded_credit
    credit.buy_in(2, 100)
    credit.buy_in(2, 200, place=2, player="Ada")
    move = page_of(credit, "move")
    assert "Seat 2 of T3 is taken" in boss.refused(move, to="T3", box=2, place=1)
    boss.book(page_of(credit, "leave", place=1))
    boss.book(move, to="T3", box=2, place=1)
    assert who_is_at(credit) == [(2, 1, "Ada", 200)]
    assert credit.view()["console"]["notices"] == []
    assert ("Ada", 200, 0) in cash_today()
    assert [it.event.to_table for it in entries_of_kind(PlayerMoved)] == ["T3"]
    assert verifies(credit)


@pytest.mark.parametrize("name", ["Ada", "Ben"], ids=["herself", "merged"])
def test_nobody_is_given_a_second_place_on_a_box(crowded, crowded_credit, boss, people, name):
    crowded.send("seat_player", box=6, player=name)
    crowded.send("seat_player", box=1, player="Ada")
    crowded_credit.send("seat_player", box=1, player=name)
    merge(crowded.pit, people["Ben"].id, people["Ada"].id)
    assert "one place on box 1" in boss.refused(SEAT, box=1, place=2, player=name)
    move = page_of(crowded_credit, "move", place=1)
    assert "one place on box 1" in boss.refused(move, to="T1", box=1, place=2)
    crowded.buy_in(1, 100, place=2)
    assert "another place on box 1" in boss.refused(page_of(crowded, "player"), player=name)
    boss.book(page_of(crowded, "leave"))
    boss.book(page_of(crowded, "player"), player=name)
    assert cash_today() == [("Ada", 100, 0)]


def test_a_seat_that_bets_behind_is_not_tied_to_that_box_s_player(crowded, boss):
    crowded.send("seat_player", box=1, player="Ada")
    crowded.send("seat_player", box=5)
    crowded.bet(1)
    crowded.send("bet", box=1, place=2, seat=5, bet="10")
    assert "another place on box 1" in boss.refused(page_of(crowded, "player", 1), player="Ada")


@pytest.mark.parametrize("steps", ["", "TS 9D"])
def test_nor_does_the_dealer_name_it_so(crowded, steps):
    crowded.send("seat_player", box=1, player="Ada")
    crowded.send("seat_player", box=5)
    crowded.bet(1)
    crowded.send("bet", box=1, place=2, seat=5, bet="10")
    if steps:
        crowded.deal(steps)
    for door, fields in ("seat_player", {}), ("buy_in", {"amount": "50"}):
        assert "one place on box 1" in crowded.refusal(door, box=5, player="Ada", **fields)
    crowded.send("seat_player", box=5, player="Ben")
    front, behind = TablePage("T1").draw()["players"].values()
    assert "betting on 1 (place 2)" in behind
    assert "betting on" not in front


def test_two_on_a_box_who_are_merged_play_on_as_one_person(crowded_credit, people):
    table = crowded_credit
    for place, name in (1, "Ada"), (2, "Ben"):
        table.buy_in(1, 1_000, place=place, player=name)
    merge(table.pit, people["Ben"].id, people["Ada"].id)
    for place in (1, 2):
        table.buy_in(1, 600, place=place, player="Ada")
        table.send("bet", box=1, place=place, bet=str(10 * place))
    table.deal("TS 9D QH stand 8C next")
    assert cash_today() == [("Ada", 3_200, 0)]
    assert len(standing("cash")) == 1
    (ada,) = ratings_between(DAY, DAY)
    assert (ada.hands, ada.actual_win) == (2, -3_000)


def test_somebody_left_standing_by_a_change_of_rules_can_be_sent_to_the_cage(
    crowded_credit, table, boss
):
    crowded_credit.buy_in(1, 100, place=3)
    boss.book("/pit/tables/T3/limits", rule_set_id=table.row.rule_set_id)
    assert read_snapshot("T3").state.rules.bets_per_box == 1
    assert "<dd>1 (place 3)</dd>" in boss.book(page_of(crowded_credit, "leave", place=3))


def test_an_excluded_person_is_stopped_behind_a_box(crowded, crowded_credit, boss, people):
    credit, name = crowded_credit, "Émile Durand"
    credit.buy_in(1, 100)
    credit.buy_in(2, 100, player=name)
    credit.buy_in(3, 100, place=2, player=name)
    for box in (1, 3):
        credit.buy_in(box, 100)
        credit.bet(box)
    exclude(boss, name)
    assert sorted(standing("excluded")) == [
        f"{name} is excluded, and is at seat {seat}." for seat in ("2", "3 (place 2)")
    ]
    for door in ("seat_player", {}), ("buy_in", {"amount": "50"}):
        assert "cannot be seated" in crowded.refusal(
            door[0], box=1, place=2, player=name, **door[1]
        )
    assert "is excluded" in boss.refused(SEAT, box=1, place=2, player=name)
    assert "is excluded" in boss.refused(page_of(credit, "move"), to="T1", box=1, place=2)
    for by, fields in (
        (None, {"box": 3}),
        (None, {"box": 1, "seat": 2}),
        (credit.seat(2), {"box": 1}),
    ):
        assert "cannot" in credit.refusal("bet", by, place=2, bet="10", **fields)
    credit.bet(3, 20)
    credit.send("cash_out", box=3, place=2)


@pytest.fixture(params=["crowded", "crowded_credit"])
def ben_s_table(request, people):
    """Ben sits at 5 and stands behind box 2. The bet behind box 1 is seat 6's."""
    table = request.getfixturevalue(request.param)
    for box, place, name in (1, 1, ""), (2, 1, ""), (6, 1, ""), (5, 1, "Ben"), (2, 2, "Ben"):
        table.buy_in(box, 100, place=place, player=name)
    for box in (1, 2):
        table.bet(box)
    table.send("bet", box=1, place=2, seat=6, bet="20")
    return table


TO_BEN = [
    bet(1, 20) | {"place": 2, "seat": 5},
    bet(1, 20) | {"place": 3, "seat": 5},
    bet(2, 20) | {"place": 2},
]
DEAL, FINISH = "TS TH 9D", "QH QS stand stand 8C next"


def test_the_dealer_gives_an_excluded_seat_no_bet_behind(ben_s_table, boss):
    exclude(boss, "Ben")
    assert "has been told" in ben_s_table.refusal("bet", box=1, place=3, seat=5, bet="20")
    assert "Ben is excluded, and cannot be seated." in standing("excluded")


@pytest.mark.parametrize("steps", [DEAL, f"{DEAL} {FINISH}"], ids=["in play", "paid"])
def test_no_correction_gives_an_excluded_person_a_bet_behind(ben_s_table, boss, steps):
    table, asked = ben_s_table, {"round": 1, "reason": "Seen"}
    table.deal(steps)
    table.send("correct", table.pit, edits=TO_BEN[:1], **asked)
    exclude(boss, "Ben")
    request = table.view()["console"]["request"]["request"]
    assert "cannot be given a bet" in table.refusal("approve", table.other_pit, request=request)
    table.send("decline", table.pit, request=request)
    for edit in TO_BEN:
        assert "cannot be given a bet" in table.refusal("correct", table.pit, edits=[edit], **asked)
    assert "Ben is excluded, and cannot be seated." in standing("excluded")


def test_a_round_from_before_the_exclusion_is_still_put_right(ben_s_table, clock):
    ben_s_table.deal(f"{DEAL} {FINISH}")
    clock(2, "12:00")
    exclude(Supervisor("next day"), "Ben")
    ben_s_table.put_right("correct", round=1, edits=TO_BEN[:1])
    assert Wager.objects.get(place=2).sitting.player.name == "Ben"


@pytest.mark.parametrize(("amount", "due"), [(20, "20.00"), (25, "25.00")])
def test_a_request_says_whose_balance_a_bet_s_new_player_changes(ben_s_table, amount, due):
    table = ben_s_table
    table.deal(f"{DEAL} {FINISH}")
    edit = bet(1, amount) | {"place": 2, "seat": 5}
    table.send("correct", table.pit, round=1, edits=[edit], reason="Seen")
    (asked,) = (" ".join(it.split()) for it in standing("approval"))
    assert f"Box 1 (place 2): 20.00, from seat 6 → {due}, from seat 5" in asked
    # At a chip table the right person has had the chips.
    in_chips = ["1 (place 2) is due 5.00 more"] * (amount > 20)
    booked = [f"5 is due {due} more", "6 is due 20.00 less"]
    said = asked.partition(". Reason")[0].split("; Box ")[1:]
    assert said == (booked if table.row.is_credit else in_chips)


def test_whoever_turns_out_to_be_excluded_is_named_by_their_place(crowded, boss, people):
    exclude(boss, "Émile Durand")
    crowded.send("seat_player", box=1, place=3, player="Ben")
    merge(crowded.pit, people["Ben"].id, people["Émile Durand"].id)
    for box in (2, 3):
        crowded.buy_in(box, 100, place=2)
        if box == 3:
            crowded.send("cash_out", box=3, place=2)
        boss.book(page_of(crowded, "player"), player="Émile Durand")
    assert [it.partition(", and ")[2] for it in standing("excluded")] == [
        "is at seat 1 (place 3).",
        "is at seat 2 (place 2).",
        "played at seat 3 (place 2).",
    ]


def test_cash_behind_is_apart_from_the_seat_s_and_adds_up_under_a_name(crowded, boss):
    crowded.buy_in(1, 2_000)
    crowded.buy_in(1, 2_000, place=2)
    assert standing() == []
    crowded.buy_in(1, 1_500, place=2)
    (alert,) = standing("cash")
    assert "seat 1 (place 2): cash in of 3,500.00" in alert
    assert "Unnamed, seat 1 (place 2)" in boss.read("/pit/cash")
    crowded.buy_in(2, 6_000, player="Ada")
    crowded.buy_in(3, 3_000, place=3, player="Ada")
    assert cash_today() == [("Ada", 9_000, 0), ("None", 3_500, 0), ("None", 2_000, 0)]
    assert [("Ada: cash in of 9,000.00" in it) for it in standing("cash")] == [False, True]
    assert ["9,000.00" in it for it in standing("identify")] == [True]


def test_a_tile_counts_boxes_and_every_place_s_stakes_and_markers(crowded):
    crowded.send("seat_player", box=5, place=2)
    for box in (1, 2):
        for place in (1, 2, 3):
            crowded.send("bet", box=box, place=place, bet=str(10 * place))
    assert tile_of(read_snapshot("T1")).boxes_taken == 2
    crowded.deal("8S AH 6D 8H KH split 3C double")
    tile = tile_of(read_snapshot("T1"))
    # Box 2's three blackjacks have been paid.
    assert (tile.boxes_taken, tile.staked, tile.markers) == (2, 6_000, 6)
    (account,) = markers_between(DAY, DAY)
    assert (account.on_felt, account.worth) == (6, 12_000)


@pytest.mark.parametrize("kind", ["crowded", "crowded_credit"])
def test_the_count_and_the_win_tie_out_through_a_void_and_a_correction(request, kind):
    table = request.getfixturevalue(kind)
    for place in (1, 2, 3):
        table.buy_in(1, 200, place=place)
    for steps in ("TS 9D QH stand 8C", "8S 9D 8H split TC stand TD stand 8C", "TS 9D 7H stand QC"):
        for place in (1, 2, 3):
            table.send("bet", box=1, place=place, bet=str(10 * place))
        table.deal(f"{steps} next")
    for place in (1, 2, 3):
        table.send("cash_out", box=1, place=place)
    table.put_right("void", round=1)
    table.put_right("correct", round=2, edits=[bet(1, 0) | {"place": 2}])
    assert standing("owed") == table.row.is_credit * [
        f"After round {number} was put right, the player of seat {seat} owes {amount}.00."
        for number, seat, amount in ((1, "1", 10), (2, "1 (place 2)", 60), (1, "1 (place 3)", 30))
    ]
    for sitting in Sitting.objects.exclude(owed=0):
        with table.change() as change:
            settle_debt(change, sitting.id, abs(sitting.owed))
    # The house lost 10 and 30 twice in round 2, and won 60 in round 3.
    table.drop(table.close(35_000 - 600 - 20), 600)
    (row,) = takings_between(DAY, DAY)
    assert (row.win, row.dealt_win, row.variance) == (-2_000, -2_000, 0)
    assert verifies(table)


def test_an_excluded_player_cannot_bring_back_a_bet_behind(crowded_credit, boss, people):
    credit, seat = crowded_credit, crowded_credit.seat(2)
    credit.buy_in(1, 100)
    credit.buy_in(2, 100, player="Ben")
    credit.bet(1)
    credit.send("bet", seat, box=1, place=2, bet="10")
    credit.deal("next TS 9D TH stand 9C next")
    credit.bet(1)
    credit.send("rebet", seat)
    exclude(boss, "Ben")
    refusals = [credit.refusal("rebet", seat, times=2)]
    credit.send("clear_bets", seat)
    refusals += [credit.refusal(route, seat) for route in ("rebet", "undo")]
    assert refusals == [credit.refusal("bet", seat, box=1, place=2, bet="10")] * 3
    assert "cannot" in refusals[0]
