"""The assessor follows the tables: finished shoes, corrections, namings and merges."""

import json
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from casino.commands import assess
from tables.blackjack.assessing.verdict import read_verdict
from tables.core.actor import Role
from tables.jobs.worker import run_due_jobs
from tables.models import Assessment, Bookmark, Player, Round, ShoeVisit, Sitting
from tables.pit.players.ratings import ratings_between
from tables.pit.players.seats import tie
from tables.play.store.change import changing
from tables.players.merging import merge, undo_merge
from tables.surveillance import assessor, due, tasks
from tables.surveillance.assessor import catch_up
from tests.audit.history import WIN, change_card, put_right, report, set_up_casino
from tests.office.visitor import Visitor, text_of

STANDS_ON_12 = "TS 9D 2H stand 8C"
EVER = date(2000, 1, 1), date(2100, 1, 1)


@pytest.fixture
def table(free_bet):
    set_up_casino(assesses_play=True)
    free_bet.send("seat_player", box=1, player="Ada")
    return free_bet


def finish_shoe(table):
    table.send("shuffle")
    table.shuffle_if_due()
    return catch_up()


def worths():
    rows = Assessment.objects.all()
    return {str(row.player or "unnamed"): read_verdict(row.figures).worth for row in rows}


def hands():
    return {name: worth.hands for name, worth in worths().items()}


def test_nothing_is_worked_out_from_a_shoe_that_is_still_in_use(table):
    table.round(STANDS_ON_12)
    assert (catch_up(), ShoeVisit.objects.count()) == (0, 0)
    assert ratings_between(*EVER)[0].mistakes is None
    assert (finish_shoe(table), hands()) == (1, {"Ada": 1})
    assert catch_up() == 0


def test_a_shoe_that_runs_out_waits_for_its_last_round(table):
    table.bet()
    table.deal("TS 9D")
    table.send("shuffle", ran_out=True)
    assert catch_up() == 0
    table.deal("2H stand 8C next")
    assert (catch_up(), hands()) == (1, {"Ada": 1})


def test_a_rating_gains_the_cost_of_mistakes_and_keeps_the_old_figure(table):
    table.round(STANDS_ON_12, {1: 100})
    plain = ratings_between(*EVER)[0].theoretical_win
    finish_shoe(table)
    (rating,) = ratings_between(*EVER)
    assert rating.mistakes == pytest.approx(2250, abs=250)
    assert (rating.theoretical_win, rating.adjusted_win) == (plain, plain + rating.mistakes)
    assert rating.luck == 10_000 - rating.adjusted_win
    assert report("ratings", "play")[0]["adjusted_win"] == f"{rating.adjusted_win / 100:.2f}"
    page = text_of(Visitor.as_(Role.PIT).get(f"/pit/players/{rating.player.id}"))
    assert "Stands on hard 12 against 9, where best play hits" in page


def test_insurance_is_in_the_adjusted_win_once(table):
    table.bet(1, 100)
    table.deal("TS AD QH")
    table.send("insure", box=1, amount="50")
    table.deal("next stand 8C next")
    finish_shoe(table)
    (rating,), worth = ratings_between(*EVER), worths()["Ada"]
    assert rating.adjusted_win == pytest.approx(worth.at_best + worth.mistakes, abs=1)


def test_a_correction_and_a_void_are_followed(table):
    table.round(STANDS_ON_12)
    table.round(WIN)
    finish_shoe(table)
    assert worths()["Ada"].mistakes > 0
    change_card(table, 1, 2, "9H")
    catch_up()
    assert (worths()["Ada"].mistakes, hands()) == (0, {"Ada": 2})
    put_right(table, "void", round=2)
    catch_up()
    assert hands() == {"Ada": 1}


def test_a_merge_and_its_undoing_are_followed(table):
    table.send("seat_player", box=2, player="Bo")
    table.round("TS TH 9D QH QS stand stand 8C", {1: 10, 2: 10})
    finish_shoe(table)
    link = merge(table.pit, *Player.objects.order_by("-name").values_list("id", flat=True))
    catch_up()
    assert (hands(), ShoeVisit.objects.count()) == ({"Ada": 2}, 1)
    undo_merge(table.pit, link.id, "Twins")
    catch_up()
    assert hands() == {"Ada": 1, "Bo": 1}


@pytest.mark.parametrize("has_left", [False, True])
def test_an_unnamed_sitting_is_judged_alone_until_it_is_named(table, watcher, has_left):
    table.send("buy_in", box=2, amount="100")
    table.round(WIN, {2: 10})
    finish_shoe(table)
    sitting, bo = Sitting.objects.get(player=None), Player.objects.create(name="Bo")
    watcher.post(f"/surveillance/sittings/{sitting.id}", {"text": "Red cap"})
    assert hands() == {"unnamed": 1}
    if has_left:
        table.send("cash_out", box=2)
    with changing(table.code, table.pit) as change:
        tie(change, sitting.id, bo, "")
    catch_up()
    assert hands() == {"Bo": 1}
    assert "Red cap" in text_of(watcher.get(f"/surveillance/players/{bo.id}"))


def test_past_history_gives_what_assess_gives_for_its_export(table, monkeypatch, tmp_path, capfd):
    for module in (due, assessor):
        monkeypatch.setattr(module, "SHOES_AT_ONCE", 2)
    monkeypatch.setattr(assessor, "LONG_REST", assessor.NO_REST)
    monkeypatch.setattr("os.nice", lambda _by: 0)
    for bet in (10, 20, 30):
        table.round(STANDS_ON_12, {1: bet})
        table.round(WIN, {1: 50})
        table.send("shuffle")
        table.shuffle_if_due()
    assert catch_up() == 3
    first = Assessment.objects.get().figures
    call_command("reassess")
    assert (Assessment.objects.get().figures, ShoeVisit.objects.count()) == (first, 3)
    call_command("export", "--output", tmp_path / "rounds.jsonl")
    capfd.readouterr()
    assess.main([str(tmp_path / "rounds.jsonl"), "--format", "json"])
    (row,) = json.loads(capfd.readouterr().out)
    assert row["player"] == Player.objects.get().id
    assert row["house_edge"] == round(read_verdict(first).house_edge, 6)


def test_work_that_another_process_did_meanwhile_is_not_done_over(table):
    table.round(WIN)
    table.send("shuffle")
    overtaken = list(due.work_due())
    table.shuffle_if_due()
    table.round(WIN)
    finish_shoe(table)
    for each in overtaken:
        assessor._do(each)
    assert (Bookmark.objects.get(log="T1").shoe, hands()) == (2, {"Ada": 2})


def test_a_damaged_round_holds_up_no_other(table, caplog):
    table.round(WIN)
    table.round(WIN)
    Round.objects.filter(number=1).update(record="{")
    finish_shoe(table)
    assert (hands(), "T1-1 cannot be assessed" in caplog.text) == ({"Ada": 1}, True)


def test_a_casino_that_has_not_asked_for_it_sees_and_runs_nothing(free_bet):
    free_bet.send("seat_player", box=1, player="Ada")
    free_bet.round(WIN)
    free_bet.send("shuffle")
    tasks.assess_finished_shoes()
    assert not tasks.ASSESS.jobs()
    assert "djusted" not in text_of(Visitor.as_(Role.PIT).get("/pit/players/"))
    with pytest.raises(CommandError, match="settings"):
        call_command("reassess")
    set_up_casino(assesses_play=True)
    tasks.assess_finished_shoes()
    tasks.assess_finished_shoes()
    assert tasks.ASSESS.jobs().count() == 1
    run_due_jobs()
    assert not tasks.ASSESS.jobs()
    assert not any(due.work_due())
