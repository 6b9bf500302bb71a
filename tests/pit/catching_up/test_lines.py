"""A paper form's lines go into the books as if they had been recorded, and move no tray."""

from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.api.feed.item_makers import items_of
from tables.audit import locking
from tables.core.actor import SYSTEM, Role
from tables.log import events as e
from tables.log.reading import entries_after
from tables.models import Alert, Consent, Event, LedgerEntry, Player, RatingCard, Sitting, Slip
from tables.models.player_limit import Limit
from tables.office.casino_settings import configure_casino
from tables.office.staff import save_staff
from tables.pit.players.ratings import ratings_between
from tables.pit.rated import switch_forms, switching
from tables.pit.today import day_figures
from tables.players import excluding
from tables.players.cash import cash_between
from tables.players.limits.setting import set_limits
from tests.audit.history import report
from tests.audit.proof.tampering import check, undone
from tests.cage.counted_table import PLAYER_LOSES, CountedTable
from tests.dealt_table import PIN, hire
from tests.forms.page_forms import own_form
from tests.pit.catching_up.lost_table import (
    COUNTS,
    FIRST,
    LINES,
    SECOND,
    TIMES,
    books,
    buy_in,
    player,
    slip,
)
from tests.pit.rated.rated_table import RatedTable
from tests.pit.supervisor import Supervisor, text_of

EVERYTHING = player() | buy_in() | slip() | slip(2, serial="7", kind="credit", chip_2500=2000)
#: The first count, the fill less the credit and the buy-in, and the 400 that Ada lost.
TRAY = 35_100 + 3_000 - 1_000 + 400


def alerts(kind):
    return [str(it) for it in Alert.objects.filter(kind=kind, closed_at=None)]


def by_a_supervisor():
    return {"badge": hire("other", Role.PIT).badge, "pin": PIN}


def test_the_ratings_explain_an_outages_win_once_they_are_entered(lost):
    lost.count(TRAY - 300)
    lost.enter(EVERYTHING)
    assert [row["unexplained"] for row in report("win", "stretch")] == ["-300.00"]


def test_the_day_ties_out_though_the_table_dealt_again_before_the_lines_were_typed(lost):
    lost.count(TRAY)
    lost.round(PLAYER_LOSES, {1: 50})
    assert "4 lines are entered" in lost.enter(EVERYTHING)
    assert day_figures(FIRST, ["T1"])["T1"].estimated_win == 550_00
    lost.drop(lost.close(TRAY + 50), 1_000)
    assert books() == [550, 150, 0, 400]
    assert not alerts(Alert.Kind.VARIANCE)
    (rating,) = ratings_between(FIRST, FIRST)
    assert (rating.minutes, rating.actual_win, rating.theoretical_win > 0) == (45, 400_00, True)


def test_each_line_is_logged_now_as_an_exception_with_its_true_time(lost):
    lost.count(TRAY)
    lost.enter(EVERYTHING)
    entry = LedgerEntry.objects.get()
    assert (f"{entry.at:%H:%M}", f"{entry.happened_at:%H:%M}") == ("14:05", "13:10")
    rows = [it for it in report("exceptions") if it["what"].startswith("Entered late")]
    assert {(it["by"], it["approved_by"]) for it in rows} == {("Pit", "Dealer")}
    assert len(rows) == 4
    assert "a buy-in of 1,000.00 at 2026-03-01 13:10" in str(rows)
    assert [(it["number"], it["serial"]) for it in report("slips")] == [(1, "A101"), (2, "7")]


def test_lines_typed_after_the_drop_go_in_their_own_box_and_clear_its_alert(lost, clock):
    lost.count(TRAY)
    closer = lost.hand_over(TRAY)
    lost.drop(closer, 1_000)
    assert alerts(Alert.Kind.VARIANCE)
    clock(1, "18:00")
    lost.enter(EVERYTHING)
    later = lost.close(TRAY)
    lost.drop(later, 0)
    assert (closer.cash_bought, later.cash_bought, later.cash_in) == (1_000_00, 0, 0)
    assert (books(), alerts(Alert.Kind.VARIANCE)) == ([500, 100, 0, 400], [])


def test_cash_counts_on_its_true_gaming_day_and_adds_to_what_was_recorded(lost, clock, ada):
    lost.buy_in(2, 6_000, player="0042")
    clock(2, "07:00")
    lost.count(
        first=29_100,
        last=20_000,
        since="23:30",
        until="06:45",
        times_are_right="2026-03-01 23:30 2026-03-02 06:45",
    )
    typed = buy_in(seat=2, at="05:59", amount=4_500) | buy_in(2, seat=2, at="06:00", amount=4_000)
    lost.enter(typed)
    cash = [(it.day, it.player, it.cash_in // 100) for it in cash_between(FIRST, SECOND)]
    assert cash == [(FIRST, ada, 10_500), (SECOND, ada, 4_000)]
    assert "10500.00 on 2026-03-01. This must be reported." in str(alerts(Alert.Kind.CASH))
    assert lost.close(20_000).cash_in == 14_500_00


def test_an_unnamed_player_who_was_seated_keeps_one_cash_total(lost, clock):
    lost.buy_in(1, 4_000)
    clock(1, "16:00")
    lost.count(first=31_100, last=30_000, since="15:00", until="15:50")
    lost.enter(player(name="", came="15:00", left="15:50") | buy_in(at="15:10"))
    assert [it.cash_in for it in cash_between(FIRST, FIRST)] == [5_000_00]


def test_the_feed_gives_the_true_times(lost):
    lost.count(TRAY)
    lost.enter(player() | buy_in() | slip())
    entries = list(entries_after("T1", 0, e.SittingEnded, e.MoneyMoved, e.SlipWritten))
    stay, cash, fill = items_of(entries)
    times = (stay.sitting.started_at, stay.sitting.ended_at, cash.happened_at, fill.happened_at)
    assert [f"{it:%H:%M}" for it in times] == ["13:05", "13:50", "13:10", "13:30"]
    assert (f"{cash.at:%H:%M}", fill.serial) == ("14:05", "A101")


def test_an_excluded_player_is_recorded_and_alerted_though_the_exclusion_has_since_ended(
    lost, clock, ada
):
    excluding.exclude(lost.pit, ada, kind="self", first_day=FIRST, last_day=FIRST)
    lost.count(TRAY)
    clock(3, "12:00")
    lost.enter(player() | buy_in())
    assert alerts(Alert.Kind.EXCLUDED) == ["Ada King is excluded, and played at seat 1."]
    assert LedgerEntry.objects.get().sitting.player == ada


@pytest.mark.parametrize(
    ("limit", "most", "is_breached"),
    [
        (Limit.BUY_IN_PER_DAY, 999_00, True),
        (Limit.BUY_IN_PER_DAY, 1_000_00, False),
        (Limit.LOSS_PER_DAY, 300_00, True),
        (Limit.LOSS_PER_DAY, 500_00, False),
        (Limit.MINUTES_PER_DAY, 30, True),
    ],
)
def test_a_breached_limit_is_recorded_and_alerted_days_later(
    lost, clock, ada, limit, most, is_breached
):
    set_limits(lost.pit, ada, {limit: most})
    lost.count(TRAY)
    clock(3, "12:00")
    lost.enter(player() | buy_in())
    assert len(alerts(Alert.Kind.LIMIT)) == is_breached
    assert LedgerEntry.objects.count() == 1


def test_a_locked_day_takes_one_consent_for_a_form(lost, clock):
    lost.count(TRAY)
    lost.drop(lost.close(TRAY), 1_000)
    clock(2, "12:00")
    locking.lock_day(lost.auditor, FIRST)
    assert "Enter a paper form" in lost.refused(EVERYTHING)
    locking.consent(lost.auditor, FIRST, "T1", Consent.Change.LATE, "Found in the podium")
    lost.enter(EVERYTHING)
    assert books() == [500, 100, 0, 400]
    assert "Enter a paper form" in lost.refused(buy_in(at="13:11"))


def test_a_page_sent_twice_is_booked_once_and_a_line_typed_twice_is_refused(lost):
    lost.count(TRAY)
    typed = lost.boss.typed(LINES, **EVERYTHING)
    lost.boss.post(LINES, typed)
    events = Event.objects.count()
    assert "sent twice" in text_of(lost.boss.post(LINES, typed, follow=True))
    assert Event.objects.count() == events
    assert "entered already at seat 1" in lost.refused(player(name=""))
    assert "has a rating here" in lost.refused(player(seat=2))
    assert "This is entered already" in lost.refused(buy_in())
    assert "A101 is entered already, as slip 1" in lost.refused(slip(serial="a 101"))


def test_a_page_that_another_supervisor_has_overtaken_does_nothing(lost):
    lost.count(TRAY)
    typed = lost.boss.typed(LINES, **slip(serial="9"))
    lost.enter(slip())
    assert "changed after the page was opened" in text_of(lost.boss.post(LINES, typed))


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({}, "at least one line"),
        (player(came="12:30"), "is not between"),
        (player(left="13:01"), "left before they came"),
        (player(seat=8), "Seat: Ensure"),
        (player(name="9999"), "9999"),
        (player(average_bet=""), "Average bet: This field is required"),
        (player() | buy_in(at="13:51"), "Nobody was at seat 1"),
        (player() | buy_in(amount="0.01"), "hips"),
        (player() | buy_in(paper_number="4"), "cash takes none"),
        (player() | buy_in(amount=90_000), "unusually large"),
        (slip(runner="Cy"), "four different people"),
        (slip(cashier="Pit"), "four different people"),
        (slip(chip_2500=""), "no chips"),
        (slip(serial="--"), "Give the number"),
        (slip() | {"until": "14:03"}, "Give times between"),
        (slip() | {"pin": "0"}, "PIN"),
    ],
)
def test_a_fault_books_no_line_and_loses_none(lost, typed, why):
    lost.count(TRAY)
    assert why in lost.refused(typed)
    assert not Sitting.objects.exists()


def test_front_money_needs_a_name_and_is_taken_once(lost):
    lost.count(TRAY)
    paper = {"buy_in-1-paper_number": "204"} | buy_in()

    def sent(typed):
        typed = lost.boss.typed(LINES, **typed | {"buy_in-1-paper_kind": "front_money"})
        return text_of(lost.boss.post(LINES, typed, follow=True))

    sent(player(name="") | paper)
    assert not LedgerEntry.objects.exists()
    assert "2 lines are entered" in sent(player() | paper)
    sent(paper | {"buy_in-1-at": "13:20"})
    assert (LedgerEntry.objects.get().source, cash_between(FIRST, FIRST)) == ("paper", [])


def test_a_new_player_is_made_only_when_that_is_picked(lost):
    lost.count(TRAY)
    page = lost.boss.post(LINES, lost.boss.typed(LINES, **player(name="Ada Kingg")))
    assert "Make a new player" in text_of(page)
    assert "card 0042" in text_of(page)
    assert Player.objects.count() == 1
    lost.boss.post(LINES, own_form(page) | {"pin": PIN, "player-1-who": "new:Ada Kingg"})
    assert Sitting.objects.get().player.name == "Ada Kingg"


def test_no_line_falls_in_a_time_when_the_table_was_recording(lost, clock):
    lost.round(PLAYER_LOSES, {1: 50})
    clock(1, "14:20")
    lost.buy_in(3, 100)
    clock(1, "14:30")
    lost.spot(lost.expected)
    assert "Round 2 was being recorded" in lost.refused(TIMES | {"until": "14:10"} | slip())
    times = TIMES | {"since": "14:10", "until": "14:25"}
    assert "still recording at 14:20" in lost.refused(times | slip(at="14:15"))


def test_it_takes_two_people_who_both_have_this_table(lost):
    lost.count(TRAY)
    assert "Pit" in lost.refused(player() | {"badge": lost.boss.staff.badge})
    elsewhere = Supervisor("elsewhere")
    save_staff(SYSTEM, elsewhere.staff.id, {"tables": [RatedTable().code]})
    assert "Elsewhere" in lost.refused(player() | {"badge": elsewhere.staff.badge})
    assert elsewhere.get(LINES).status_code == 403
    assert not RatingCard.objects.exists()


def test_where_the_cage_signs_a_cashier_signs_for_slips_and_for_their_voiding(lost):
    lost.count(TRAY)
    configure_casino(SYSTEM, {"cage_signs": True})
    typed = {name: it for name, it in slip().items() if "cashier" not in name}
    cashier = hire("cashier", Role.CAGE)
    assert "required" in lost.refused(typed)
    not_a_cashier = {"cashier_badge": hire("other", Role.PIT).badge, "cashier_pin": PIN}
    answer = lost.boss.post(LINES, lost.boss.typed(LINES, **typed | not_a_cashier))
    assert (answer.status_code, Slip.objects.count()) == (422, 0)
    lost.enter(typed | {"cashier_badge": cashier.badge, "cashier_pin": PIN})
    assert Slip.objects.get().cashier == "Cashier"
    assert "a cashier must witness" in lost.boss.refused("/pit/tables/T1/slips/1", reason="Typo")


def test_mistyped_lines_are_put_right_by_the_usual_pages(lost):
    lost.count(TRAY)
    lost.enter(EVERYTHING | buy_in(amount=100) | slip(chip_2500=500))
    lost.round(PLAYER_LOSES, {1: 50})
    sitting = f"/pit/tables/T1/sittings/{Sitting.objects.get().id}"
    assert f"{sitting}/reversal" in lost.boss.read(LINES)
    assert "Pit" in lost.boss.refused(f"{sitting}/reversal", badge=lost.boss.staff.badge)
    lost.boss.book(f"{sitting}/reversal", amount="1000", **by_a_supervisor())
    lost.boss.book(f"{sitting}/rating", average_bet="75", reason="Misread")
    lost.boss.book("/pit/tables/T1/slips/1", reason="Mistyped")
    lost.enter(slip())
    lost.drop(lost.close(TRAY + 50), 1_000)
    assert books() == [550, 150, 0, 400]
    (cash,) = cash_between(FIRST, FIRST)
    assert cash.cash_in == 1_000_00
    assert cash.entries[0].happened_at == datetime(2026, 3, 1, 13, 10, tzinfo=UTC)


def test_a_rated_table_takes_its_lines_after_a_spot_count(lost, clock, ada):
    clock(1, "12:30")
    rated, lines = RatedTable(), LINES.replace("T1", "R1")
    rated.rate_in(1, 25, player="0042")
    clock(1, "14:05")
    rated.spot(34_000)
    assert "See the lines" in rated.boss.refused(lines, **TIMES | player())
    stranger = player(seat=2, name="", chips_out=0) | buy_in(2, seat=2, amount=300)
    rated.boss.book(lines, **TIMES | stranger | buy_in())
    assert {it.player: it.cash_in for it in cash_between(FIRST, FIRST)} == {
        ada: 1_000_00,
        None: 300_00,
    }
    assert day_figures(FIRST, ["R1"])["R1"].estimated_win == 300_00


def test_a_table_that_was_on_rated_play_when_the_server_was_lost_ties_out(lost, clock, monkeypatch):
    monkeypatch.setattr(switch_forms, "work_out_odds", lambda _rule_set_id: None)
    monkeypatch.setattr(switching, "edge_for_ratings", lambda _rule_set_id: 1_000)
    holds = {"holds_1": "0"}
    lost.boss.book("/pit/tables/T1/rated-play", chip_50="35100", reason="Dead reader", **holds)
    clock(1, "16:00")
    assert "Spot count" in text_of(lost.boss.get(COUNTS, follow=True))
    lost.boss.book("/pit/tables/T1/spot-count", chip_50="39500")
    times = TIMES | {"since": "15:00", "until": "15:55"}
    ada = player(seat=2, came="15:05", left="15:50") | buy_in(seat=2, at="15:10")
    lost.enter(times | ada)
    lost.boss.book("/pit/tables/T1/dealt-play", chip_50="39500", **holds)
    lost.enter(times | slip(at="15:30"))
    lost.drop(lost.close(39_500), 1_000)
    assert books() == [500, 100, 0, 400]


def test_a_bet_behind_has_its_own_rating_and_cash(lost, clock, ada):
    assert "Place, if behind" not in lost.boss.read("/pit/paper-form")
    clock(1, "12:30")
    CountedTable("T2", options={"bets_per_box": 2, "paid_doubles": True})
    clock(1, "14:05")
    assert "Place, if behind" in lost.boss.read("/pit/paper-form")
    counts = COUNTS.replace("T1", "T2")
    lost.boss.book(counts, **lost.counts(first=35_000, last=34_000))
    assert "Nobody was at seat 1 (place 2)" in text_of(
        lost.boss.post(
            f"{counts}/lines", lost.boss.typed(f"{counts}/lines", **player() | buy_in(place=2))
        )
    )
    typed = player(name="") | player(2, place=2) | buy_in(amount=300) | buy_in(2, place=2)
    lost.boss.book(f"{counts}/lines", **typed)
    cash = {it.player: it.cash_in for it in cash_between(FIRST, FIRST)}
    assert cash == {None: 300_00, ada: 1_000_00}


def test_a_ratings_times_are_corrected_by_two_people_within_the_outage(lost, clock, ada):
    set_limits(lost.pit, ada, {Limit.MINUTES_PER_DAY: 30})
    lost.count(TRAY)
    lost.enter(player(left="13:15") | buy_in() | player(2, name="", came="13:50", left="14:00"))
    times = f"/pit/tables/T1/sittings/{Sitting.objects.get(player=ada).id}/times"
    assert times in lost.boss.read(LINES)
    for wrong, why in (
        ({"came": "12:50"}, "Give times between"),
        ({"came": "13:12"}, "buy-ins is outside"),
        ({"left": "13:55"}, "entered already at seat 1"),
        ({"badge": lost.boss.staff.badge}, "Pit"),
    ):
        assert why in lost.boss.refused(times, reason="Misread", **wrong)
    stale = lost.boss.typed(times, reason="Misread", came="13:00")
    lost.boss.book(times, reason="Misread", left="13:45")
    assert "changed after the page was opened" in text_of(lost.boss.post(times, stale))
    (rating,) = (it for it in ratings_between(FIRST, FIRST) if it.player == ada)
    assert (rating.minutes, rating.actual_win) == (40, 400_00)
    assert alerts(Alert.Kind.LIMIT)
    with undone():
        Sitting.objects.filter(player=ada).update(ended_at=datetime(2026, 3, 1, 13, 15, tzinfo=UTC))
        assert check().fault
    lost.drop(lost.close(TRAY), 1_000)
    clock(2, "12:00")
    locking.lock_day(lost.auditor, FIRST)
    assert "Enter a paper form" in lost.boss.refused(times, reason="Misread", left="13:40")


def test_the_page_makes_no_query_for_each_line_entered(lost):
    def queries():
        boss = lost.boss
        with CaptureQueriesContext(connection) as made:
            boss.read(LINES)
        return len(made)

    lost.count(TRAY)
    lost.enter(player() | buy_in() | slip())
    few = queries()
    lost.enter(buy_in(at="13:11") | buy_in(2, at="13:12") | slip(serial="8"))
    assert queries() <= few


def test_times_that_were_recorded_as_they_happened_are_not_corrected(lost):
    rated = RatedTable()
    rated.rate_in(1, 25)
    sitting = f"/pit/tables/R1/sittings/{Sitting.objects.get().id}"
    rated.boss.book(f"{sitting}/out", chips_out="0", average_bet="25")
    assert "and stand" in rated.boss.refused(f"{sitting}/times", reason="Longer", came="13:00")
