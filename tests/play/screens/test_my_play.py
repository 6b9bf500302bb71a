"""What a seat is told of its player's limits, and what it may do about them."""

import json
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.access.actors import cookie_name
from tables.access.tokens import issue_token
from tables.core.actor import SYSTEM, Actor, Role
from tables.log.appending import log_in_office
from tables.models import Casino, Player, PlayerLimit, Sitting
from tables.models.player_limit import Limit
from tables.play.screen_data import Views
from tables.play.screen_data.limit_notice import notice_of
from tables.play.screens.my_play import MOST_CHANGES
from tables.play.store.limit_watch import review_seats_of
from tables.play.store.snapshot import read_snapshot
from tables.players.limits.cautions import Caution
from tables.players.limits.setting import limits_of, set_limits
from tables.players.limits.standing import Gauge
from tests.dealt_table import DealtTable

A_LOSS, A_WIN = "TS TD 8S TC stand", "TS TD KS 8C stand"
NOTHING_PRIVATE = {"sitting": None, "this_sitting": None, "gauges": []}
NOTHING_PRIVATE |= {"player": None, "today": None, "own_limits": []}


class Screen:
    """A paired seat, asking as its page does."""

    def __init__(self, table, box):
        self.address, self.client = f"/tables/{table.code}/seat/{box}", Client()
        with transaction.atomic():
            secret = issue_token(SYSTEM, Role.SEAT, "seat", table.code, box)
        self.client.cookies[cookie_name(Role.SEAT, table.code, box)] = secret

    def my_play(self):
        return self.client.get(f"{self.address}/my-play").json()

    def tighten(self, figure, limit="loss_per_day", shown=None):
        shown = shown or self.my_play()
        asked = {"sitting": shown["sitting"], "player": shown["player"] or 0}
        return self.post(json.dumps(asked | {"limit": limit, "figure": figure}))

    def post(self, body):
        return self.client.post(f"{self.address}/limits", body, "application/json")


@transaction.atomic
def house_chooses(**settings):
    casino = Casino.lock()
    vars(casino).update(settings)
    casino.save()
    log_in_office(SYSTEM)
    Casino.forget()


def credit_table(code):
    return DealtTable(code=code, kind="credit", options={"continuous_shuffler": True})


@pytest.fixture
def table(db):
    table = credit_table("T1")
    table.send("buy_in", box=1, amount="500", player="Ada Lovelace")
    return table


@pytest.fixture
def screen(table):
    return Screen(table, 1)


def ada():
    return Player.objects.get(name="Ada Lovelace")


def notice_at(table, box):
    return table.view(table.seat(box))["seat"].get("limit_notice")


def test_my_play_has_this_sitting_and_the_day_over_all_tables(table, screen):
    elsewhere = credit_table("T2")
    elsewhere.send("buy_in", box=3, amount="100", player="ADA  LOVELACE")
    elsewhere.round(A_WIN, {3: 25})
    table.send("buy_in", box=2, amount="100", player="Charles Babbage")
    table.round("TS TH TD 8S 8H TC stand stand", {1: 40, 2: 70})
    with transaction.atomic():
        Sitting.objects.filter(table="T1").update(started_at=timezone.now() - timedelta(days=2))
        log_in_office(SYSTEM)

    before, mine, after = timezone.now(), screen.my_play(), timezone.now()

    casino = Casino.current()
    into_the_day = [at - casino.day_begins(casino.gaming_day(at)) for at in (before, after)]
    least, most = sorted(it // timedelta(minutes=1) for it in into_the_day)
    assert (mine["this_sitting"]["net"], mine["today"]["net"]) == ("-40.00", "-15.00")
    assert mine["this_sitting"]["minutes"] // 60 == 48
    assert least <= mine["today"]["minutes"] <= most
    assert mine["gauges"] == []


def test_my_play_has_what_is_used_and_left_and_a_loosening_that_waits(table, screen):
    set_limits(table.pit, ada(), {Limit.LOSS_PER_DAY: 100_00})
    starts_at = set_limits(table.pit, ada(), {Limit.LOSS_PER_DAY: 300_00}).pending[
        Limit.LOSS_PER_DAY
    ][1]
    table.round(A_LOSS, {1: 30})
    table.bet(1, 20, by=table.seat(1))

    mine = screen.my_play()

    [gauge] = mine["gauges"]
    assert [Decimal(gauge[it]) for it in ("most", "used", "at_risk", "left")] == [100, 30, 20, 50]
    [own] = [it for it in mine["own_limits"] if it["figure"]]
    assert own["loosening"] == {"figure": "300.00", "starts_at": starts_at.timestamp()}


def test_an_empty_seat_and_a_claimed_box_get_only_the_help_message(table, screen):
    house_chooses(help_message="Call 1800 858 858")
    assert screen.tighten(10).status_code == 204
    table.round(A_LOSS)
    table.send("claim_box", table.seat(1), box=2)

    for box in (2, 5):
        other = Screen(table, box)
        assert other.my_play().items() >= NOTHING_PRIVATE.items()
        assert other.my_play()["help_message"] == "Call 1800 858 858"
        assert other.tighten(5, shown=screen.my_play()).status_code == 409
        assert notice_at(table, box) is None
    assert notice_at(table, 1)["must_stop"]


def test_an_unnamed_player_sees_the_sitting_and_the_houses_rules_and_sets_nothing(table):
    house_chooses(break_after_minutes=180)
    table.send("buy_in", box=2, amount="100")
    screen = Screen(table, 2)

    mine = screen.my_play()

    assert [it["limit"] for it in mine["gauges"]] == ["break"]
    assert (mine["this_sitting"]["net"], mine["today"], mine["own_limits"]) == ("0.00", None, [])
    assert screen.tighten(50).status_code == 409


def test_a_seat_reaches_no_other_seat(table, screen):
    table.send("buy_in", box=2, amount="100", player="Charles Babbage")
    neighbour, adas = Screen(table, 2), screen.my_play()

    assert neighbour.tighten(50, shown=adas).status_code == 409
    neighbour.client.cookies[cookie_name(Role.SEAT, "T1", 1)] = neighbour.client.cookies[
        cookie_name(Role.SEAT, "T1", 2)
    ].value
    neighbour.address = screen.address
    assert neighbour.client.get(f"{screen.address}/my-play").status_code == 403
    assert neighbour.tighten(50, shown=adas).status_code == 403
    assert not PlayerLimit.objects.exists()


def test_a_tighter_limit_holds_at_once_and_a_looser_is_refused(table, screen):
    assert screen.tighten(50).status_code == 204
    assert screen.tighten(120, "minutes_per_day").status_code == 204
    assert screen.tighten(40).status_code == 204
    looser = screen.tighten(41)

    assert looser.status_code == 409
    assert "ask a supervisor and then wait 24 h" in looser.json()["error"]
    own = limits_of(ada())
    assert (own.in_force, own.pending) == ({"loss_per_day": 40_00, "minutes_per_day": 120}, {})
    assert "My play" in table.refusal("bet", table.seat(1), box=1, bet="45")


def test_asking_for_the_present_limit_cancels_a_loosening(table, screen):
    screen.tighten(50)
    set_limits(table.pit, ada(), {Limit.LOSS_PER_DAY: None})

    assert screen.tighten(50).status_code == 204
    assert limits_of(ada()).pending == {}


def test_a_late_request_lands_on_no_later_guest(table, screen):
    shown = screen.my_play()
    table.send("cash_out", box=1)
    table.send("buy_in", box=1, amount="100", player="Charles Babbage")

    assert screen.tighten(50, shown=shown).status_code == 409
    assert screen.tighten(50, shown=shown | {"sitting": shown["sitting"] + 1}).status_code == 409
    assert not PlayerLimit.objects.exists()


@pytest.mark.parametrize(
    ("limit", "figure", "status"),
    [
        ("loss_per_day", 0, 409),
        ("minutes_per_day", 1441, 409),
        ("cash_cap", 50, 409),
        ("loss_per_day", None, 400),
        ("loss_per_day", -5, 400),
        ("loss_per_day", 10**30, 400),
        ("loss_per_day", "NaN", 400),
        ("luck", 50, 400),
    ],
)
def test_a_bad_request_is_told_why(screen, limit, figure, status):
    answer = screen.tighten(figure, limit)

    assert (answer.status_code, bool(answer.json()["error"])) == (status, True)
    assert not PlayerLimit.objects.exists()


def test_a_seat_that_hammers_writes_nothing_and_takes_no_lock(table, screen, monkeypatch):
    shown = screen.my_play()
    for figure in range(100, 100 - MOST_CHANGES, -1):
        assert screen.tighten(figure, shown=shown).status_code == 204

    with monkeypatch.context() as patched, CaptureQueriesContext(connection) as queries:
        patched.delattr(Casino, "lock")
        answers = [screen.tighten(it, shown=shown).status_code for it in (figure, 500, 0, 5)]

    assert answers == [204, 409, 409, 429]
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    table.send("cash_out", box=1)
    table.send("buy_in", box=1, amount="100", player="Charles Babbage")
    assert screen.tighten(5).status_code == 204


@pytest.mark.parametrize("kind", ["credit", "chip"])
def test_only_their_own_seat_is_warned_and_only_while_they_sit(db, kind):
    table = DealtTable(kind=kind, options={"continuous_shuffler": True})
    table.send("buy_in", box=1, amount="500", player="Ada Lovelace")
    table.send("buy_in", box=2, amount="500")
    set_limits(table.pit, ada(), {Limit.LOSS_PER_DAY: 100_00})
    review_seats_of(ada())
    table.round(A_LOSS, {1: 75})
    assert notice_at(table, 1) is None

    table.round(A_LOSS, {1: 5})
    assert notice_at(table, 1)["text"].startswith("You are close to a limit.")
    for viewer in (table.seat(2), table.seat(3), Actor(Role.SIGN, "sign")):
        assert "loss_per_day" not in json.dumps(table.view(viewer))

    table.round(A_LOSS, {1: 20})
    assert notice_at(table, 1)["text"].endswith("You can finish this round, and cash out.")
    table.send("cash_out", box=1)
    table.send("buy_in", box=1, amount="100")
    assert notice_at(table, 1) is None


def test_a_notice_costs_a_view_no_query(table, screen, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr("tables.models.casino.CACHE_SECONDS", 3600)
    table.round(A_LOSS)
    screen.tighten(10)
    snapshot = read_snapshot("T1")

    with django_assert_num_queries(0):
        assert Views(snapshot).of(table.seat(1)).seat.limit_notice.is_reached


@pytest.mark.parametrize(
    ("limit", "says"),
    [
        (Limit.BREAK, "leave the table for 20 min"),
        (Limit.BUY_IN_PER_DAY, "limit on buy-ins. You can play on"),
        (Limit.CASH_CAP, "limit on cash. You can play on"),
        (Limit.CARD_ONLY, "by card"),
        (Limit.HOURS_A_WEEK, "You can finish this round, and cash out"),
    ],
)
def test_a_limit_that_is_reached_says_what_they_can_still_do(db, limit, says):
    house_chooses(break_minutes=20)
    assert says in notice_of(Caution.of([Gauge(limit, most=1, used=1)])).text


def test_the_help_message_comes_in_the_seats_language(screen):
    house_chooses(help_message="Ring us", help_translations={"es": "Llámenos"})
    answer = screen.client.get(f"{screen.address}/my-play?language=es").json()
    assert (answer["help_message"], screen.my_play()["help_message"]) == ("Llámenos", "Ring us")
