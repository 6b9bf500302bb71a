"""A table with no reader or console keeps the same books, and its ratings are estimates."""

from datetime import date
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.core.management.base import CommandError

from devices.readings import CardRead
from tables.audit import locking
from tables.audit.proof.verify import all_logs
from tables.core.actor import Role
from tables.core.refusal import Refusal
from tables.models import Alert, Event, LedgerEntry, Player, RatingCard, RuleSet, Sitting
from tables.pit.timed_checks import check_tables
from tests.audit.history import report, words_of
from tests.audit.proof.tampering import check, drop_triggers
from tests.cage.counted_table import PLAYER_LOSES, CountedTable
from tests.dealt_table import PIN, acting, hire
from tests.office.visitor import Visitor
from tests.pit.supervisor import Supervisor, text_of


def faults():
    return [fault for log in all_logs() if (fault := check(log).fault)]


def play_two_hours(table, clock):
    """Ada bets 25 a spin, buys 500, brings 100 and takes away 350."""
    ada = table.rate_in(11, 10, player="0042", cash="300", chips_in="100")
    clock(1, "08:00")
    table.boss.book(f"{ada}/rating", average_bet="25")
    table.boss.book(f"{ada}/buy-in", amount="200")
    clock(1, "09:00")
    table.boss.book(f"{ada}/out", chips_out="350")
    return ada


def test_the_theoretical_win_is_bet_times_hours_times_pace_times_edge(table, clock):
    play_two_hours(table, clock)
    (row,) = report("ratings")
    wanted = {"player": "Ada King", "minutes": 120, "hands": 80, "basis": "Estimate"}
    assert row.items() >= wanted.items()
    assert (row["average_bet"], row["theoretical_win"], row["actual_win"]) == (
        "25.00",
        "54.00",
        "250.00",
    )
    assert "Estimate" in table.boss.read(f"/pit/players/{Player.objects.get().id}")
    assert faults() == []


def test_a_stay_over_the_rollover_is_shared_between_its_days(table, clock):
    clock(2, "05:00")
    table.boss = Supervisor()
    ada = table.rate_in(1, 25, player="0042", cash="300")
    clock(2, "09:00")
    table.boss.book(f"{ada}/out", chips_out="0")
    days = [date(2026, 3, 1), date(2026, 3, 2)]
    rows = [report("ratings", first_day=day, last_day=day)[0] for day in days]
    assert [(it["theoretical_win"], it["actual_win"]) for it in rows] == [
        ("27.00", "0.00"),
        ("81.00", "300.00"),
    ]


def test_it_has_a_counted_win_and_no_dealt_win_or_variance(table, clock):
    play_two_hours(table, clock)
    table.fill(10_000)
    table.credit(50_000)
    table.fill(48_000)
    table.drop(table.close(43_700), 500)
    blackjack = CountedTable()
    blackjack.round(PLAYER_LOSES)
    blackjack.drop(blackjack.close(35_005, "Five short"), 0)

    for by in ("day", "shift", "table"):
        figures = [
            [row[key] for key in ("win", "rated_win", "dealt_win", "variance")]
            for row in report("win", by)
        ]
        assert figures[0] == ["1200.00", "1200.00", None, None]
        assert (figures[1][0], figures[1][2:]) == ("5.00", ["10.00", "-5.00"])
    assert not Alert.objects.filter(table="R1").exists()
    assert "Of which rated win" in table.boss.read("/pit/win")
    assert faults() == []


def test_its_opener_must_still_match_its_last_closer(table):
    table.close(36_000)
    with pytest.raises(Refusal):
        table.open(35_000)


def test_its_cash_adds_up_with_other_tables_and_no_low_tray_is_guessed(table):
    CountedTable().buy_in(1, 6_000, player="0042")
    table.rate_in(1, 100, player="0042", cash="34,000", is_right="3400000 True True")
    check_tables()
    assert [(row["cash_in"], row["duty"]) for row in report("cash")] == [("40000.00", "Report")]
    assert {it.kind for it in Alert.objects.filter(table="R1")} == {"cash", "identify"}


def test_an_excluded_player_a_taken_seat_and_a_wild_bet_are_refused_whole(table):
    table.rate_in(1, 25)
    Player.objects.get().exclusions.create(kind="self", first_day="2020-01-01")
    door = f"{table.address}/in"
    assert "xclu" in table.boss.refused(door, box=2, player="0042", average_bet="5", cash="100")
    assert "taken" in table.boss.refused(door, box=1, average_bet="5")
    assert "at most" in table.boss.refused(door, box=2, average_bet="25,000")
    assert (Sitting.objects.count(), RatingCard.objects.count()) == (1, 1)
    assert Alert.objects.get().kind == "excluded"


def test_it_does_not_close_on_a_player_who_is_still_in(table):
    table.rate_in(9, 25)
    with pytest.raises(Refusal, match="Rate them out"):
        table.close(35_000)


def test_no_card_or_bet_is_recorded_at_it(table):
    for type_, fields in (
        ("shuffle", {}),
        ("bet", {"box": 1, "bet": "5"}),
        ("card", {"card": "AS"}),
    ):
        assert "supervisor keeps the record" in table.refusal(type_, **fields)
    table.agent, table.spool, table.readings, table.clock = table.dealer, uuid4(), 0, 0
    table.read(CardRead("AS"))
    assert not Event.objects.filter(kind="card").exists()


def test_a_wrong_buy_in_is_reversed_by_two_supervisors(table):
    seat = table.rate_in(12, 25, cash="5,000")
    typed = {"entry": LedgerEntry.objects.get().id, "pin": PIN, "badge": table.boss.staff.badge}
    alone = table.boss.post(f"{seat}/reversal", table.boss.typed(f"{seat}/reversal", **typed))
    assert alone.status_code == 422
    table.boss.book(f"{seat}/reversal", **typed | {"badge": hire("other", Role.PIT).badge})
    assert report("cash", "person") == []
    assert faults() == []


def test_a_finished_rating_changes_only_with_a_reason_and_a_locked_one_with_consent(table, clock):
    ada = play_two_hours(table, clock)
    assert "required" in table.boss.refused(f"{ada}/rating", average_bet="50")
    table.boss.book(f"{ada}/rating", average_bet="50", reason="Misjudged")
    (row,) = [row for row in report("exceptions") if row["reason"]]
    assert ("25.00" in row["before"], "50.00" in row["after"]) == (True, True)
    table.drop(table.close(35_000), 500)
    clock(2, "12:00")
    table.boss = Supervisor()
    locking.lock_day(acting(hire("auditor", Role.AUDITOR)), date(2026, 3, 1))
    assert "locked" in table.boss.refused(f"{ada}/rating", average_bet="75", reason="A friend")


@pytest.mark.parametrize("form", ["rating", "buy-in", "reversal", "out", "in"])
def test_a_page_that_was_overtaken_does_nothing(table, form):
    seat = table.rate_in(1, 25, cash="100")
    address = f"{table.address}/in" if form == "in" else f"{seat}/{form}"
    typed = {"amount": "100", "chips_out": "0", "average_bet": "5", "box": 1}
    typed["entry"] = LedgerEntry.objects.get().id
    stale = table.boss.typed(address, **typed, badge=hire("other", Role.PIT).badge)
    table.boss.book(f"{seat}/{'buy-in' if form == 'reversal' else 'out'}", **typed)
    events = Event.objects.count()
    answer = table.boss.post(address, stale | {"reason": "Why"})
    assert "changed after the page was opened" in text_of(answer)
    assert Event.objects.count() == events


def test_verify_catches_a_rating_that_was_raised_in_the_database(table, clock):
    play_two_hours(table, clock)
    drop_triggers()
    RatingCard.objects.update(average_bet=50_000)
    assert "average bet" in str(faults())


def test_it_is_wired_later_and_keeps_its_past(table, clock):
    play_two_hours(table, clock)
    table.drop(table.close(34_800), 500)
    rule_set = RuleSet.objects.create(name="Free Bet", game="free_bet")
    admin = Visitor.as_(Role.ADMINISTRATOR)
    admin.save("/office/tables/R1?kind=chip", kind="chip", rule_set=rule_set.id, box_count=7)
    table.open(34_800)
    table.send("shuffle")
    table.send("next")
    table.round(PLAYER_LOSES)
    table.drop(table.close(34_810), 0)
    (row,) = report("win")
    figures = [row[key] for key in ("win", "rated_win", "dealt_win", "variance")]
    assert figures == ["310.00", "300.00", "10.00", "0.00"]
    assert report("ratings")[0]["theoretical_win"] == "54.00"
    assert faults() == []


def test_the_office_adds_one_with_no_rule_set(db):
    typed = {"code": "r2", "game": "Baccarat", "edge": "1,06 %", "pace": "70", "box_count": "14"}
    admin = Visitor.as_(Role.ADMINISTRATOR)
    admin.save("/office/tables/new?kind=rated", **typed)
    assert "Baccarat · 1.06%" in text_of(admin.get("/office/"))
    assert admin.fill("/office/tables/R2")["edge"] == "1.06%"
    assert "R2" not in text_of(admin.get("/office/screens/"))


def test_the_dashboard_and_reports_filter_by_pit(table, capsysbinary):
    CountedTable("T7", pit="South")
    for page in ("/pit/", "/pit/win", "/audit/reports/win"):
        reader = Visitor.as_(Role.AUDITOR) if "audit" in page else table.boss
        words = words_of(reader.get(f"{page}?pit=South")).replace("Any R1 T7", "")
        assert ("T7" in words, "R1" in words) == (True, False), page
    call_command("report", "win", "--pit", "north", "--format", "csv")
    assert [line[:4] for line in capsysbinary.readouterr().out.splitlines()[1:]] == [b'"R1"']
    with pytest.raises(CommandError, match="no such pit"):
        call_command("report", "win", "--pit", "East")


def test_a_casino_with_one_dealt_table_is_shown_none_of_this(db):
    CountedTable().round(PLAYER_LOSES)
    pages = {
        Role.PIT: ["/pit/", "/pit/win"],
        Role.AUDITOR: ["/audit/", "/audit/reports/win", "/audit/reports/ratings"],
        Role.ADMINISTRATOR: ["/office/tables/T1"],
    }
    for role, addresses in pages.items():
        for text in (text_of(Visitor.as_(role).get(address)) for address in addresses):
            assert [
                it for it in ("rated", 'name="pit"', "All pits", "Basis", " id<") if it in text
            ] == []
