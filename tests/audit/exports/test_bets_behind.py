import json

import msgspec
import pytest

from tables.blackjack.rules.roundfile import RoundLine, settle
from tables.core.refusal import Refusal
from tables.models import Player, Wager
from tests.audit.crowded import bet_three, crowded_table, deal_with_declines, finish
from tests.audit.history import FREE_SPLIT, WIN, csv_rows, excel_rows, put_right, written


def lines():
    return [
        msgspec.json.decode(it, type=RoundLine) for it in written("rounds", "jsonl").splitlines()
    ]


def ids_of(*names):
    return [Player.objects.get(name=name).id for name in names]


def test_a_line_has_each_places_player_declines_and_result(db):
    deal_with_declines(crowded_table())
    (line,) = lines()
    (box,), (result,) = line.boxes, line.result.boxes
    assert [it.player for it in (box, *box.behind)] == ids_of("Ada", "Ben", "Cy")
    assert [it.declined for it in box.behind] == [[0], [1]]
    assert ([it.net for it in result.behind], result.net) == ([40, 60], 130)
    assert settle(line) == line.result


def test_markers_and_side_bets_are_each_bets_own(db):
    table = crowded_table("free_bet")
    bet_three(table, any_pair="2")
    finish(table, FREE_SPLIT)
    (line,) = lines()
    behind = [(it.markers, it.side_bets, it.net) for it in line.result.boxes[0].behind]
    assert behind == [(2, {"any_pair": 22}, 82), (2, {"any_pair": 22}, 112)]
    assert settle(line) == line.result


def test_a_bet_that_a_correction_moved_up_keeps_its_player_and_its_decline(db):
    table = crowded_table()
    deal_with_declines(table)
    put_right(table, "correct", round=1, edits=[{"edit": "bet", "box": 1, "place": 2, "bet": "0"}])
    (line,) = lines()
    (behind,) = line.boxes[0].behind
    assert (behind.bet, [behind.player], behind.declined) == (30, ids_of("Cy"), [1])
    assert settle(line) == line.result


def test_settle_refuses_a_line_whose_stored_payouts_were_shifted_between_places(db):
    deal_with_declines(crowded_table())
    Wager.objects.filter(place=2).update(net=5000)
    Wager.objects.filter(place=3, hand_number=1).update(net=2000)
    with pytest.raises(Refusal, match="box 1 place 2 net"):
        settle(lines()[0])


def test_a_spreadsheet_has_a_row_for_each_places_wager(db):
    deal_with_declines(crowded_table())
    rows = csv_rows(written("wagers", "csv"))
    assert [(it["place"], it["player"], it["hand"], it["stake"]) for it in rows] == [
        ("1", "Ada", "1", "20.00"), ("1", "Ada", "2", "10.00"), ("2", "Ben", "1", "40.00"),
        ("3", "Cy", "1", "30.00"), ("3", "Cy", "2", "30.00"),
    ]  # fmt: skip
    assert list(rows[0])[-2:] == ["sitting_id", "place"]
    assert [it["Place"].value for it in excel_rows(written("wagers", "xlsx"))] == [1, 1, 2, 3, 3]


def test_a_casino_with_no_bets_behind_has_no_word_of_them_in_its_files(free_bet):
    free_bet.round(WIN)
    assert "place" not in csv_rows(written("wagers", "csv"))[0]
    line = json.loads(written("rounds", "jsonl"))
    assert "behind" not in {*line["boxes"][0], *line["result"]["boxes"][0]}
    assert "bets_per_box" not in line["rules"]
