"""Reports and the search, where a box has several bets."""

from tables.audit.reports.changed_decisions import TO_WHOM
from tables.audit.reports.report import Period
from tables.forms.fields import today
from tables.models import Sitting
from tables.play.store.change import changing
from tables.play.store.setup import configure
from tests.audit.crowded import bet_three, crowded_table, deal_with_declines, finish
from tests.audit.history import FREE_SPLIT, report, words_of
from tests.audit.reports.test_reports import picked
from tests.dealt_table import DealtTable


def test_a_changed_decision_counts_once_and_each_player_has_their_own_gain(db):
    table = DealtTable("classic", options={"bets_per_box": 3})
    table.send("seat_player", box=1, place=2, player="Ben")
    bet_three(table)
    finish(table, "TS 6H 6D TC KH undo stand next")
    assert picked(report("dealers"), "changed_hands changes_gave") == [(1, "120.00")]
    assert picked(report("dealers", "player"), "player changed_hands changes_gave") == [
        ("Unnamed, T1 box 1 (place 3)", 1, "60.00"),
        ("Ben", 1, "40.00"),
        ("Unnamed, T1 box 1", 1, "20.00"),
    ]
    total = TO_WHOM.total(list(TO_WHOM.rows(Period(today(), today(), None))))
    assert (total["changed_hands"], total["for_player"], total["changes_gave"]) == (1, 1, 12000)


def test_every_bets_markers_are_counted_in_one_round(db):
    table = crowded_table("free_bet")
    bet_three(table)
    finish(table, FREE_SPLIT)
    assert picked(report("markers"), "issued won worth cost") == [(6, 6, "120.00", "120.00")]
    assert picked(report("win"), "rounds dealt_win") == [(1, "-180.00")]


def test_side_bets_on_one_box_count_as_one_larger_bet(db):
    def chance(code, *bets):
        table = DealtTable("free_bet", code, options={"bets_per_box": 3})
        for _round in range(12):
            table.shuffle_if_due()
            for box, place, stake in bets:
                table.send("bet", box=box, place=place, bet="10", side_bets={"any_pair": stake})
            boxes = len({bet[0] for bet in bets})
            finish(table, f"{'TS ' * boxes} 9D {'QH ' * boxes} {'stand ' * boxes} 8C")
            table.send("shuffle")
        (row,) = report("side-bets", tables={code})
        return row["bets"], row["high"]

    alone = chance("TA", (1, 1, 10))
    shared, apart = chance("TB", (1, 1, 5), (1, 2, 5)), chance("TC", (1, 1, 5), (2, 1, 5))
    assert (alone[0], shared[0], apart[0]) == (12, 24, 24)
    assert alone[1] == shared[1] > apart[1]


def test_a_search_finds_a_player_behind_by_their_own_wager(auditor):
    deal_with_declines(crowded_table())
    found = words_of(auditor.get("/audit/?player=Ben&least_stake=40"))
    assert "+30.00 · +40.00 · +60.00" in found
    assert "T1-1" not in words_of(auditor.get("/audit/?player=Ada&least_stake=40"))


def test_the_log_speaks_of_boxes_and_places(db):
    table = crowded_table(kind="credit")
    table.send("seat_player", box=3, place=2, player="Ed")
    ed, di = (Sitting.objects.get(player__name=name).id for name in ("Ed", "Di"))
    table.send("follow", table.seat(2), doubles=True, splits=False)
    with changing("T1", table.pit) as change:
        configure(change, min_bet=1000, players_keep_minimum=True)
    table.bet(2)
    table.send("bet", table.seat(1), box=2, place=2, bet="20")
    table.send("bet", box=2, bet="0")
    said = {row["what"] for by in ("floor", "play") for row in report("log", by)}
    assert said >= {
        f"Sitting {ed} began at seat 3 (place 2)",
        f"Sitting {ed} stands behind box 3, in place 2",
        f"Sitting {di} will follow paid doubles, and decline paid splits",
        "Limits or rules changed. Boxes keeping the old minimum: "
        "1; 1 (place 2); 1 (place 3); 2; 3 (place 2)",
        "Bets on box 2 (place 2): 20.00, from seat 1",
        "Bets behind moved up or went back: box 2 (place 2) cleared",
    }
