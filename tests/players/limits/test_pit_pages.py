"""A player's limits on the pit's pages."""

import re

import pytest

from tables.core.actor import SYSTEM
from tables.models import PlayerLimit, Sitting
from tables.office.staff import save_staff
from tables.play.store.limit_watch import review_all_seats
from tables.players.limits.setting import limits_of
from tables.players.records import save_player
from tests.pit.rated.rated_table import RatedTable
from tests.pit.supervisor import Supervisor, text_of
from tests.players.limits.guest import WINS, buy_in, house, in_force, limit, play


@pytest.fixture
def boss(ada):
    return Supervisor()


@pytest.fixture
def form(ada):
    return f"/pit/players/{ada.id}/limits"


def words(page):
    return " ".join(re.sub(r"<[^>]*>", " ", page).split())


def test_a_player_with_no_limits_has_one_link(boss, ada):
    house(most_hours_a_day=12)
    assert re.findall(r"(?i)limit\S*|most time", words(boss.read(f"/pit/players/{ada.id}"))) == [
        "Limits…"
    ]


def test_limits_are_set_loosened_withdrawn_and_removed(boss, ada, form, server):
    page = boss.book(form, loss_per_day="500", minutes_per_day="150")
    assert "Loss in a day: 500.00 holds now. Time in 24 hours: 2 h 30 min holds now." in page
    page = boss.book(form, loss_per_day="800", minutes_per_day="")
    assert "500.00 still holds. Rises to 800.00 on 2026-04-03 20:00." in page

    server.wait(hours=1)
    assert "Nothing was changed." in boss.book(form)
    page = boss.book(form, withdraw_loss_per_day="on", loss_per_week="900")
    assert ("Rises to" in page, "Ends on 2026-04-03 20:00." in page) == (False, True)
    server.wait(hours=30)
    assert in_force(ada) == {"loss_per_day": 500, "loss_per_week": 900}


@pytest.mark.parametrize(
    "typed",
    [
        {"loss_per_day": "0"},
        {"loss_per_day": "-5"},
        {"minutes_per_day": "1.5"},
        {"minutes_per_day": "1441"},
        {"minutes_per_day": "2"},
        {"minutes_per_day": "0 h"},
        {"minutes_per_day": "two hours"},
    ],
)
def test_a_bad_figure_sets_nothing(boss, form, typed):
    boss.refused(form, loss_per_week="100", **typed)
    assert not PlayerLimit.objects.exists()


@pytest.mark.parametrize("was", [None, 500])
def test_a_stale_page_sent_twice_does_not_undo_a_tightening(boss, ada, form, was):
    limit(ada, loss_per_day=was)
    typed = {"loss_per_day": ""} | boss.typed(form, minutes_per_day="100")
    limit(ada, loss_per_day=100)
    answer = boss.post(form, typed)
    assert "this changed after the page was opened: loss in a day" in text_of(answer)
    again = {it.name: it.value() or "" for it in answer.context["form"]}
    assert boss.post(form, again).status_code == 302
    assert in_force(ada) == {"loss_per_day": 100, "minutes_per_day": 1}
    assert not limits_of(ada).pending


def test_a_field_that_is_not_sent_removes_nothing(boss, ada, form):
    limit(ada, loss_per_day=100)
    boss.book(form, loss_per_day=None, loss_per_week="300")
    assert not limits_of(ada).pending


def test_what_is_used_is_kept_from_a_supervisor_of_some_tables(boss, ada, form, credit, chip):
    limit(ada, loss_per_day=100)
    buy_in(credit)
    play(credit, 15, WINS)
    assert "Loss in a day 100.00 15.00 ahead 115.00" in words(boss.read(form))
    play(credit, 100)
    credit.bet(1, 5)
    pages = (form, f"/pit/players/{ada.id}")
    for page in pages:
        assert "100.00 85.00 and 5.00 in play 10.00 Nearly reached" in words(boss.read(page))
    save_staff(SYSTEM, boss.staff.id, {"tables": ["T1"]})
    boss.force_login(boss.staff)
    for page in map(words, map(boss.read, pages)):
        assert "Loss in a day 100.00 Nearly reached" in page
        assert "85.00" not in page


def test_every_form_that_seats_or_sells_names_the_limit(boss, ada, chip, credit):
    rated = RatedTable()
    limit(ada, buy_in_per_day=600)
    seat = rated.rate_in(1, 10, player="4400", cash="100")
    buy_in(chip)
    buy_ins = "was refused, because of their limit on a day's buy-ins."
    assert buy_ins in boss.refused(f"{seat}/buy-in", amount="50000")
    rate_in = {"box": 2, "player": "4400", "average_bet": "10"}
    assert buy_ins in boss.refused(f"{rated.address}/in", cash="5", **rate_in)

    play(chip, 50)
    limit(ada, loss_per_day=50)
    loss = "was refused, because of their limit on a day's loss."
    move = f"/pit/tables/T1/sittings/{Sitting.objects.get(table='T1').id}/move"
    assert loss in boss.refused("/pit/tables/C1/seat", box=1, player="4400")
    assert loss in boss.refused(f"{rated.address}/in", **rate_in)
    assert loss in boss.refused(move, to="C1", box=1)
    assert loss in boss.refused(f"{seat}/move", to="C1", box=1, chips="100")


def test_the_tables_pages_show_who_must_stop(boss, ada, chip):
    rated = RatedTable()
    rated.rate_in(1, 10, player="4400")
    assert "estimate." not in boss.read(f"{rated.address}/")
    limit(ada, loss_per_day=50)
    buy_in(chip)
    pages = ("/pit/tables/T1/", f"{rated.address}/")
    assert not any("Must stop" in boss.read(page) for page in pages)
    assert "Their loss here is an estimate." in boss.read(pages[1])
    play(chip, 50)
    review_all_seats()
    assert all("Must stop Loss in a day" in words(boss.read(page)) for page in pages)


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [("2h", 120), ("2 Hours", 120), ("1,5 h", 90), ("1:30", 90), ("1h30", 90), ("5 min", 5)],
)
def test_a_time_is_typed_as_it_is_said(boss, ada, form, typed, minutes):
    boss.book(form, minutes_per_day=typed)
    assert [*limits_of(ada).in_force.values()] == [minutes]
    assert "Nothing was changed." in boss.book(form)


def test_a_merge_warns_that_undoing_it_leaves_the_limits(boss, ada):
    other = save_player(SYSTEM, None, {"name": "Augusta King"})
    merge, warning = f"/pit/players/{other.id}/merge/{ada.id}", "stay on both if it is undone"
    assert warning not in boss.read(merge)
    limit(ada, loss_per_day=100)
    assert warning in boss.read(merge)


def test_the_pit_can_tell_a_player_when_their_break_ends(boss, ada, credit, server):
    house(break_after_minutes=60)
    buy_in(credit)
    server.wait(minutes=60)
    page = f"/pit/players/{ada.id}"
    assert "The break ends" not in boss.read(page)
    credit.send("cash_out", box=1)
    server.wait(minutes=14)
    assert "The break ends at 21:15." in boss.read(page)
    server.wait(minutes=1)
    assert "The break ends" not in boss.read(page)
