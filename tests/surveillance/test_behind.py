"""People who bet behind, from the table to their ratings, cases and the live floor."""

from datetime import date
from io import BytesIO

import pytest
from django.utils.html import strip_tags
from pypdf import PdfReader

from tables.models import Assessment, Player, ShoeVisit, Sitting
from tables.pit.players.ratings import ratings_between, ratings_by_sitting
from tables.players.merging import merge, undo_merge
from tables.summaries.results.figures import figures_of
from tables.summaries.results.reading import shifts_between
from tables.surveillance.assessor import catch_up
from tables.surveillance.due import work_due
from tests.audit.history import put_right
from tests.dealt_table import DealtTable
from tests.office.visitor import text_of

EVER = date(2000, 1, 1), date(2100, 1, 1)
STANDS_ON_12 = "TS 9D 2H stand 8C"


def crowded(game="free_bet"):
    """Ada plays box 1, and Bo stands behind her."""
    table = DealtTable(game, options={"bets_per_box": 3})
    table.send("seat_player", box=1, player="Ada")
    table.send("seat_player", box=1, place=2, player="Bo")
    return table


def play(table, steps, bets):
    """`bets` are by box and place."""
    table.shuffle_if_due()
    for (box, place), amount in bets.items():
        table.send("bet", box=box, place=place, bet=str(amount))
    table.deal(steps)
    while table.awaiting in ("turn", "pay"):
        table.send("next")


def finish_shoe(table):
    if table.awaiting != "shuffle":
        table.send("shuffle")
    table.shuffle_if_due()
    catch_up()


def ratings():
    return {str(rating.player): rating for rating in ratings_between(*EVER)}


def managers_mistakes():
    return figures_of(shifts_between(*EVER)).mistakes


def test_a_poor_front_costs_those_behind_and_it_is_no_mistake_of_theirs(watcher):
    table = crowded()
    play(table, STANDS_ON_12, {(1, 1): 10, (1, 2): 100})
    finish_shoe(table)
    ada, bo = ratings()["Ada"], ratings()["Bo"]
    assert (ada.mistakes, ada.played_by_others) == (pytest.approx(225, abs=25), 0)
    assert (bo.mistakes, bo.timing) == (0, 0)
    assert bo.played_by_others == pytest.approx(10 * ada.mistakes, abs=5)
    assert bo.adjusted_win == bo.theoretical_win + bo.played_by_others
    assert managers_mistakes() == ada.mistakes + bo.played_by_others

    address = f"/surveillance/players/{bo.player.id}"
    (sheet,) = PdfReader(BytesIO(watcher.get(f"{address}.pdf").content)).pages
    for text in (text_of(watcher.get(address)), " ".join(sheet.extract_text().split())):
        assert "Only behind" in text
        assert f"others played those cost the player about ${bo.played_by_others / 100:.2f}" in text
        assert "habits" not in text
    assert "behind" not in text_of(watcher.get(f"/surveillance/players/{ada.player.id}"))


def test_overlapping_sittings_are_one_visit_and_each_keeps_its_own_bets(watcher):
    table = crowded()
    table.send("seat_player", box=2, player="Bo")
    play(table, "TS TH 9D 2H QS stand stand 8C", {(1, 1): 10, (1, 2): 100, (2, 1): 20})
    finish_shoe(table)
    (visit,) = ShoeVisit.objects.filter(assessment__player__name="Bo")
    bos = (it for it in ratings_by_sitting(*EVER) if it.player == visit.assessment.player)
    assert {it.sittings[0].place: it.adjustment > 0 for it in bos} == {1: False, 2: True}


def test_a_merge_of_two_people_behind_is_followed_when_it_is_undone(watcher):
    table = crowded()
    table.send("seat_player", box=1, place=3, player="Cy")
    play(table, STANDS_ON_12, {(1, 1): 10, (1, 2): 20, (1, 3): 30})
    finish_shoe(table)
    apart = {name: rating.played_by_others for name, rating in ratings().items()}
    link = merge(table.pit, *(Player.objects.get(name=name).id for name in ("Bo", "Cy")))
    catch_up()
    assert ShoeVisit.objects.count() == 2
    undo_merge(table.pit, link.id, "Twins")
    catch_up()
    assert {name: rating.played_by_others for name, rating in ratings().items()} == apart
    assert ShoeVisit.objects.count() == 3


def test_bets_behind_are_priced_again_when_a_hole_card_finding_comes_or_goes(watcher):
    table = crowded("classic")

    def stands_on_12_against_a_hidden_16(times):
        for _ in range(times):
            play(table, "TS 9D 2H 7C stand next KS", {(1, 1): 10, (1, 2): 100})
        finish_shoe(table)
        assert not any(work_due())
        return dict(Assessment.objects.values_list("player__name", "flags"))

    assert stands_on_12_against_a_hidden_16(1) == {"Ada": "", "Bo": ""}
    blind = ratings()["Bo"].played_by_others
    stands_on_12_against_a_hidden_16(6)
    assert stands_on_12_against_a_hidden_16(6) == {"Ada": "hole_card", "Bo": ""}
    ada, bo = ratings()["Ada"], ratings()["Bo"]
    assert bo.played_by_others == pytest.approx(10 * ada.adjustment, abs=10)
    assert bo.played_by_others < 0 < blind
    # The manager's figure does not betray the finding.
    assert managers_mistakes() == pytest.approx(13 * 1.1 * blind, abs=20)
    for number in range(2, 14):
        put_right(table, "void", round=number)
    catch_up()
    assert ratings()["Bo"].played_by_others == blind


def test_the_floor_and_the_watch_list_say_where_somebody_stands(watcher):
    table = crowded()
    table.send("buy_in", box=1, place=3, amount="100")
    bo = Player.objects.get(name="Bo")
    watcher.post(f"/surveillance/players/{bo.id}/watch")
    floor = text_of(watcher.get("/surveillance/floor"))
    assert "T1, seat 1 (place 2)" in floor
    assert "1 Ada 1 (place 2) Bo Watched 1 (place 3) Unnamed" in " ".join(strip_tags(floor).split())
    case = text_of(watcher.get(f"/surveillance/players/{bo.id}"))
    assert "Seated now at T1, seat 1 (place 2)" in case
    unnamed = watcher.get(f"/surveillance/sittings/{Sitting.objects.get(place=3).id}")
    assert "Unnamed, T1 seat 1 (place 3)" in text_of(unnamed)


def test_the_findings_qualify_their_bound_only_where_people_bet_behind(watcher):
    assert "behind a counter" not in text_of(watcher.get("/surveillance/"))
    crowded()
    assert "behind a counter" in text_of(watcher.get("/surveillance/"))
