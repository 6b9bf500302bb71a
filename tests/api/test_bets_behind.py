"""What another system is told of bets behind."""

from tables.models import Sitting
from tests.api.system import System
from tests.audit.crowded import crowded_table, deal_with_declines
from tests.audit.history import put_right


def sittings(*names):
    return [Sitting.objects.get(player__name=name).id for name in names]


def test_a_round_names_each_bets_sitting_and_keeps_boxes_for_the_fronts(db):
    deal_with_declines(crowded_table())
    (item,) = (it for it in System().news() if it["type"] == "round")
    ada, ben, cy = sittings("Ada", "Ben", "Cy")
    assert (item["sitting_by_box"], item["house_win_change"]) == ({"1": ada}, "-130.00")
    assert item["sittings_behind"] == [
        {"box": 1, "place": 2, "sitting_id": ben},
        {"box": 1, "place": 3, "sitting_id": cy},
    ]
    assert [it["declined"] for it in item["round"]["boxes"][0]["behind"]] == [[0], [1]]


def test_each_stay_has_its_place_and_only_its_own_money(db):
    deal_with_declines(table := crowded_table())
    for place in (1, 2, 3):
        table.send("cash_out", box=1, place=place)
    stays = [it["sitting"] for it in System().news() if it["type"] == "sitting"]
    assert [(it["seat"], it["place"], it["rating"]["actual_win"]) for it in stays] == [
        (1, 1, "-30.00"), (1, 2, "-40.00"), (1, 3, "-60.00"),
    ]  # fmt: skip


def test_a_correction_rates_afresh_whoever_it_takes_a_bet_from(db):
    deal_with_declines(table := crowded_table())
    table.send("cash_out", box=1, place=2)
    put_right(table, "correct", round=1, edits=[{"edit": "bet", "box": 1, "place": 2, "bet": "0"}])
    (item,) = (it for it in System().news() if it["type"] == "correction")
    assert [(it["player"], it["rating"]) for it in item["sittings"]] == [("Ben", None)]
    assert item["sittings_behind"] == [{"box": 1, "place": 2, "sitting_id": sittings("Cy")[0]}]
