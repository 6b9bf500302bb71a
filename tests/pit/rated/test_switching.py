"""A chip table that is switched to rated play and back."""

import pickle
import re
from datetime import timedelta

from django.utils import timezone

from devices.readings import Button, CardRead
from tables.audit import locking
from tables.audit.archiving import archive_table
from tables.cage.win import takings_between
from tables.core.actor import SYSTEM, Role
from tables.machine.inputs import Linked
from tables.models import Alert, Count, Event, Player, RatedStretch, RatingCard, Sitting
from tables.models.player_limit import Limit
from tables.pit.players.ratings import ratings_between
from tables.pit.tasks import ODDS
from tables.pit.timed_checks import check_tables
from tables.play.store.setup import configure
from tables.play.store.snapshot import read_snapshot
from tables.play.stored_odds import known_odds
from tables.players.cash import cash_of
from tables.players.limits.setting import set_limits
from tables.players.statement import days_played
from tests.audit.archive.test_reaching import bundled
from tests.audit.history import report
from tests.cage.counted_table import PLAYER_LOSES, separate_duties
from tests.pit.rated.switched_table import AT, DAY, SwitchedTable, ada_at_a_table  # noqa: F401
from tests.pit.rated.test_estimated_win import win
from tests.pit.supervisor import Supervisor, text_of


def books(day=DAY):
    (row,) = takings_between(day, day)
    return [each / 100 for each in (row.win, row.dealt_win, row.variance, row.rated_win or 0)]


def seated():
    sittings = read_snapshot("T1").sittings
    return [(it.boxes, it.place, it.player and str(it.player)) for it in sittings]


def play_a_rated_hour(table, clock):
    """Ada buys 200 more, and loses 450."""
    table.to_rated(34_600)
    table.form("buy-in", 1, amount="200")
    clock(1, "14:00")
    table.back(34_850, holds_1="150")


def test_the_day_ties_out_and_a_shortage_before_the_switch_stays_a_variance(table, clock):
    assert "25" in table.to_rated(34_575)
    table.form("buy-in", 1, amount="200")
    table.fill(5_000)
    clock(1, "14:00")
    table.back(39_825, holds_1="150")
    assert table.awaiting == "shuffle"
    table.round(PLAYER_LOSES, {1: 50})
    assert win() == 600
    table.drop(table.close(39_875), 700)
    assert books() == [575, 150, -25, 450]
    assert Alert.objects.filter(kind=Alert.Kind.VARIANCE).count() == 1
    assert list(archive_table("T1", timezone.now() + timedelta(days=1)))


def test_a_players_rating_and_statement_run_on_through_both_switches(table, clock):
    play_a_rated_hour(table, clock)
    table.round(PLAYER_LOSES, {1: 50})
    clock(1, "14:30")
    ada = Player.objects.get(name="Ada")
    (rating,) = ratings_between(DAY, DAY)
    assert (rating.player, rating.minutes, rating.estimated) == (ada, 150, 1)
    assert (rating.hands, rating.actual_win) == (62, 600_00)
    played = days_played(ada, DAY, DAY)[DAY]
    assert (played.buy_ins, played.net, played.minutes) == (700_00, -600_00, 150)


def test_everybody_keeps_their_place_and_an_unnamed_players_cash_runs_on(table):
    table.send("seat_player", box=3, other_boxes=[4])
    table.buy_in(3, 300)
    table.buy_in(1, 100, place=2, player="Ben")
    table.bet(6, 25)
    table.to_rated(34_200, holds_6="75")
    places = [([1], 1, "Ada"), ([1], 2, "Ben"), ([3, 4], 1), ([6], 1, None)]
    assert [it[: len(own)] for it, own in zip(seated(), places, strict=True)] == places
    assert RatingCard.objects.get(sitting__seat__box=6).average_bet == 25_00
    assert table.view(table.seat(6))["seat"]["bets"] == []
    table.form("buy-in", 3, amount="200")
    table.form("buy-in", 1, 2, amount="50")
    table.form("out", 1, 2, chips_out="150")
    before = seated()
    table.back(33_950, holds_1="400", holds_3="500", holds_6="0")
    assert seated() == before
    assert len(before) == 3
    cash = cash_of(Sitting.objects.get(ended_at=None, seat__box=3), DAY)
    assert cash.total("buy_in") == 500_00
    assert sum(Sitting.objects.get(player__name="Ben", rating_cards__chips_out=150_00)
               .entries.values_list("amount", flat=True)) == 50_00  # fmt: skip


def test_those_known_only_by_their_bets_are_kept_and_somebody_who_has_left_is_not(table):
    table.round("TS 9H 9D 7H 9C stand stand QC", {1: 10, 5: 10})
    table.send("cash_out", box=1)
    assert list(table.boss.get(f"{AT}/rated-play").context["form"].playing) == [5]
    table.bet(6, 25)
    assert "required" in table.to_rated(34_600, "refused", holds_6="75")
    table.to_rated(34_620, holds_5="40", holds_6="75")
    assert seated() == [([5], 1, None), ([6], 1, None)]


def test_the_odds_are_worked_out_while_the_tray_is_counted(db, clock):
    table = SwitchedTable()
    table.boss.read(f"{AT}/rated-play")
    assert not known_odds(table.row.rule_set)
    # The work is sent to a child process, so it must survive pickling.
    pickle.loads(pickle.dumps(ODDS.work))(ODDS.jobs().get())
    assert known_odds(table.row.rule_set)


def test_a_limit_counts_both_parts_and_stops_no_switch(table):
    ada = Player.objects.get(name="Ada")
    set_limits(table.pit, ada, {Limit.LOSS_PER_DAY: 300_00})
    table.to_rated(34_600)
    table.back(34_850, holds_1="150")
    assert table.view()["asks_to_stop"]
    assert "limit" in table.refusal("buy_in", box=1, amount="10")
    table.to_rated(34_850, holds_1="150")
    assert seated() == [([1], 1, "Ada")]


def test_the_edge_and_pace_are_the_tables_own(table, clock):
    for minute in range(0, 24, 2):
        clock(1, f"13:{minute:02}")
        table.send("shuffle")
        table.round("TS 9D 9H stand QC")
    table.to_rated(34_600)
    with table.change(SYSTEM) as change:
        configure(change, edge=0, pace=0, min_bet=10_00)
    table.boss.book(f"{AT}/in", box=2, average_bet="25")
    cards = RatingCard.objects.order_by("id")
    assert [(it.pace, it.average_bet, it.chips_in) for it in cards] == [
        (30, 17_00, 400_00),
        (30, 25_00, 0),
    ]
    assert all(500 < it.edge < 2_000 for it in cards)


def test_a_switch_takes_two_people_a_reason_and_a_finished_round(table):
    assert "PIN" in table.to_rated(34_600, "refused", pin="0000")
    assert "required" in table.to_rated(34_600, "refused", reason="")
    assert "not on rated play" in table.turned_away("dealt-play")
    opened = table.boss.typed(f"{AT}/rated-play", chip_50="34600", reason="Dead reader")
    table.boss.book(f"{AT}/halt", reason="A spilt drink")
    assert "halted" in table.turned_away()
    assert "halted" in text_of(table.boss.post(f"{AT}/rated-play", opened))
    table.send("resume", table.pit, reason="Dry")
    table.send("void", table.pit, round=1, reason="Misdeal")
    assert "request waits" in table.turned_away()
    table.send("decline", table.other_pit, request=table.view()["console"]["request"]["request"])
    table.bet(1, 10)
    table.deal("TS")
    assert "Finish or void" in table.turned_away()


def test_a_balance_table_is_not_switched(db, clock):
    table = SwitchedTable(kind="credit")
    assert "rated-play" not in table.boss.read(f"{AT}/")
    assert "Only a chip table" in table.turned_away()


def test_a_page_from_before_a_switch_does_nothing(table):
    switch = table.boss.typed(f"{AT}/rated-play", chip_50="34600", reason="Dead reader")
    table.to_rated(34_600)
    assert table.boss.post(f"{AT}/rated-play", switch).status_code == 422
    rate_in = table.boss.typed(f"{AT}/in", box=2, average_bet="25")
    table.back(34_600, holds_1="400")
    assert table.boss.post(f"{AT}/in", rate_in).status_code == 422
    assert len(seated()) == 1


def test_on_rated_play_the_console_only_calls_and_changes_dealers(table):
    table.to_rated(34_600)
    assert table.awaiting == "rated"
    assert "felt" not in table.view(table.seat(1))
    for type_, fields in (("shuffle", {}), ("buy_in", {"box": 1, "amount": "5"})):
        assert "rated play" in table.refusal(type_, **fields)
    assert "rated play" in table.refusal("void", table.pit, round=1, reason="Misdeal")
    table.read(Button("call"))
    table.send("answer_call", table.pit)
    table.send("tap_out")


def test_cards_read_on_rated_play_are_never_logged_or_dealt_however_late_they_come(table, clock):
    table.to_rated(34_600)
    table.read(CardRead("2D"))
    table.read(Button("shuffle"))
    read_at = timezone.now().timestamp()
    clock(1, "14:00")
    table.back(34_600, holds_1="400")
    table.shuffle_if_due()
    table.bet(1, 10)
    table.read(CardRead("2D"), late_since=read_at)
    assert table.awaiting == "bets"
    assert not read_snapshot("T1").stored.face_down.cards.keys() - {
        it.id for it in read_snapshot("T1").state.cards
    }
    aside = Event.objects.filter(kind="reading_while_rated")
    assert [it for it in aside.values() if "2D" not in str(it)] == list(aside.values())
    assert aside.count() == 3
    table.read(CardRead("3D"))
    assert table.hands() == ["3D"]


def test_a_dead_link_raises_no_alert_until_the_table_is_back(table, clock):
    with table.change(table.agent) as change:
        change.feed(Linked(None))
    standing = Alert.objects.filter(kind=Alert.Kind.DEVICE, closed_at=None)
    clock(1, "13:01")
    check_tables()
    assert standing.exists()
    table.to_rated(34_600)
    check_tables()
    assert not standing.exists()
    table.back(34_600, holds_1="400")
    check_tables()
    assert standing.exists()


def test_a_stretch_runs_over_the_days_end_and_its_lock_and_a_close_ends_it(table, clock):
    table.buy_in(2, 100)
    table.to_rated(34_500)
    table.boss.book(f"{AT}/in", box=3, average_bet="25", cash="100")
    clock(2, "06:05")
    table.boss = Supervisor()
    table.drop(table.hand_over(34_700), 700)
    locking.lock_day(table.auditor, DAY)
    assert books() == [400, 100, 0, 300]
    table.back(34_900, holds_1="0", holds_2="0", holds_3="100")
    table.to_rated(34_900, holds_1="0", holds_2="0", holds_3="100")
    for box in (1, 2, 3):
        table.form("out", box, chips_out="0")
    table.drop(table.close(35_000), 0)
    assert books(DAY + timedelta(1)) == [300, 0, 0, 300]
    assert RatedStretch.objects.count() == 3
    table.open(35_000)
    assert table.awaiting == "bets"


def test_a_bundle_may_begin_on_rated_play(table, clock):
    table.to_rated(34_600)
    clock(2, "07:00")
    table.boss = Supervisor()
    table.back(34_900, holds_1="100")
    table.round(PLAYER_LOSES)
    events, _later_rounds = bundled(DAY + timedelta(1), DAY + timedelta(1))
    assert b"rated_stretch" in events


def test_a_blind_count_that_is_far_out_is_logged_and_switches_nothing(table):
    separate_duties(True)
    assert "34,600" not in table.boss.read(f"{AT}/rated-play")
    table.to_rated(34_600)
    typed = table.boss.typed(f"{AT}/dealt-play", chip_50="3460", holds_1="400")
    assert table.boss.post(f"{AT}/dealt-play", typed).status_code == 422
    assert Event.objects.filter(kind="count_differed").exists()
    assert table.row.is_switched
    assert not RatingCard.objects.filter(chips_out__isnull=False).exists()
    table.back(3_460, holds_1="400", note="Robbed")
    assert RatedStretch.objects.get().win == -31_140_00


def test_a_buy_in_is_mended_until_a_count_has_signed_for_it(table):
    table.to_rated(34_600)
    table.form("buy-in", 1, amount="200")
    table.form("reversal", 1, amount="300", badge=table.other_pit.staff_id)
    table.form("buy-in", 1, amount="50")
    table.spot(34_250)
    sitting = Sitting.objects.get(ended_at=None)
    assert table.boss.get(f"{AT}/sittings/{sitting.id}/reversal").context["form"].entries == {}
    assert RatedStretch.objects.get().win == 0


def test_the_estimate_follows_looks_and_then_the_count(table, clock):
    table.to_rated(34_600)
    table.boss.book(f"{AT}/look", total="34900")
    assert win() == 400
    table.spot(34_800)
    table.form("out", 1, chips_out="100")
    assert win() == 400
    table.back(34_950)
    assert win() == 450


def test_the_reports_say_which_hours_have_no_dealt_win(table, clock):
    play_a_rated_hour(table, clock)
    manager = Supervisor("manager", Role.MANAGER)
    assert "550" in re.search("<h1.*?</section>", manager.read("/manager/?day=2026-03-01"))[0]
    closer = table.close(34_850)
    table.drop(closer, 700)
    note = "T1 has no dealt win from 2026-03-01 13:00 to 14:00"
    auditor = Supervisor("auditor", Role.AUDITOR)
    for name in ("win", "day", "tonight", "demand"):
        assert note in auditor.read(f"/audit/reports/{name}?from={DAY}&to={DAY}")
    assert note in table.boss.read("/pit/win")
    assert "to 14:00: Dead reader" in manager.read("/manager/?day=2026-03-01")
    count = Count.objects.get(is_rated=True)
    assert "from 13:00 to 14:00" in table.boss.read(f"{AT}/counts/{count.id}")
    (day,) = report("day")
    assert [day[it] for it in ("win", "dealt_win", "rated_win", "tray_variance")] == [
        "550.00", "100.00", "450.00", "0.00",
    ]  # fmt: skip
    (row,) = report("win", "stretch")
    assert (row["rated_win"], row["reason"]) == ("450.00", "Dead reader")
    exceptions = auditor.read(f"/audit/reports/exceptions?from={DAY}&to={DAY}")
    for said in ("Switched to rated play", "rated win of", "Switched back", "Dead reader"):
        assert said in exceptions


def test_the_office_changes_a_switched_tables_limits_but_not_its_kind(table):
    table.to_rated(34_600)
    office, page = Supervisor("admin", Role.ADMINISTRATOR), "/office/tables/T1"
    rated = office.typed(f"{page}?kind=rated", game="Pontoon", edge="1", pace="50")
    assert "Close the table" in text_of(office.post(f"{page}?kind=rated", rated))
    edge = table.row.edge
    office.book(page, min_bet="10", decision_seconds="0")
    assert (table.row.is_switched, table.row.min_bet, table.row.edge) == (True, 10_00, edge)
