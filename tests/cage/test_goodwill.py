"""A goodwill payment leaves the tray, and changes neither the win nor anybody's play."""

from datetime import date

import pytest

from tables.audit import locking
from tables.cage import goodwill, periods, win
from tables.core.actor import Role
from tables.core.refusal import Refusal
from tables.incidents.writing import Addition, add_note, open_incident
from tables.models import Count, Event, Goodwill, Incident, LedgerEntry, Player
from tables.office.casino_settings import configure_casino
from tables.players import excluding, merging
from tests.api.system import System
from tests.audit.archive.test_reaching import bundled
from tests.audit.history import report
from tests.audit.proof.tampering import check
from tests.cage.counted_table import PLAYER_LOSES, CountedTable
from tests.dealt_table import hire
from tests.pit.rated.rated_table import RatedTable
from tests.pit.supervisor import Supervisor

pytestmark = pytest.mark.database
DAY, PAY = date(2026, 3, 1), "/pit/incidents/1/goodwill"


def books(day=DAY):
    (row,) = win.takings_between(day, day)
    return row.win, row.dealt_win, row.variance, row.goodwill, row.adjustments


@pytest.mark.parametrize("kind", ["chip", "credit"])
def test_the_tray_is_right_and_the_win_is_what_was_dealt(db, clock, kind):
    table = CountedTable(kind=kind)
    table.buy_in(1, 100, player="Ada")
    table.round(PLAYER_LOSES, bets={1: 10})
    table.send("cash_out", box=1)
    tray, entries, ratings = table.expected, LedgerEntry.objects.count(), report("ratings")
    table.goodwill(table.dispute(player=Player.objects.get()), 25)
    assert table.expected == tray - 25
    closer = table.close(tray - 25)
    table.drop(closer, 100)
    assert (closer.variance, books()) == (0, (1_000, 1_000, 0, 2_500, 0))
    assert (LedgerEntry.objects.count(), report("ratings")) == (entries, ratings)
    for by in ("day", "shift", "table", "month"):
        assert [row["goodwill"] for row in report("win", by)] == ["25.00"]
    assert [check(log).fault for log in ("T1", "office")] == [None, None]
    events, _later = bundled(DAY, DAY)
    assert b"goodwill_paid" in events
    assert b"she stood" not in events


def test_a_rated_tables_estimate_and_win_allow_for_it(db, clock):
    table = RatedTable()
    table.goodwill(table.dispute(), 25)
    assert periods.estimated_tray(Count.objects.get()) == 3_497_500
    table.drop(table.close(34_975), 0)
    assert books() == (0, None, None, 2_500, 0)
    assert check("R1").fault is None


def test_the_win_report_has_no_column_until_there_is_a_payment(table):
    assert "goodwill" not in report("win")[0]


def test_chips_given_back_go_in_the_books_of_that_day(table, clock):
    dispute = table.dispute()
    payment = table.goodwill(dispute, 50)
    clock(2, "12:00")
    table.drop(table.hand_over(34_950), 0)
    locking.lock_day(table.auditor, DAY)
    with pytest.raises(Refusal, match=r"Only 50\.00 has been paid"):
        table.goodwill(dispute, 55, goodwill.take_back)
    table.goodwill(dispute, 20, goodwill.take_back)
    with pytest.raises(Refusal, match="given back"):
        table.void_goodwill(payment)
    table.drop(table.close(34_970), 0)
    assert (books(), books(date(2026, 3, 2))) == ((0, 0, 0, 5_000, 0), (0, 0, 0, -2_000, 0))
    assert (dispute.goodwill, check().fault) == (3_000, None)


def test_a_void_before_a_count_puts_the_expected_figure_back(table):
    payment = table.goodwill(table.dispute(), 50)
    table.void_goodwill(payment)
    with pytest.raises(Refusal, match="already voided"):
        table.void_goodwill(payment)
    table.drop(table.close(35_000), 0)
    assert (books(), check().fault) == ((0, 0, 0, 0, 0), None)


def test_a_void_explains_a_locked_days_variance_only_by_consent(table, clock):
    payment = table.goodwill(table.dispute(), 50)
    clock(2, "12:00")
    table.drop(table.hand_over(35_000, "Over"), 0)
    locking.lock_day(table.auditor, DAY)
    assert books() == (5_000, 0, 5_000, 5_000, 0)
    with pytest.raises(Refusal, match="is locked"):
        table.void_goodwill(payment)
    locking.consent(table.auditor, DAY, "T1", "goodwill", "Never paid")
    table.void_goodwill(payment)
    assert (table.expected, books(), check().fault) == (35_000, (0, 0, 0, 0, 0), None)


def test_each_is_an_exception_with_both_names_and_is_in_the_feed(table):
    dispute = table.dispute()
    table.goodwill(dispute, 50)
    table.void_goodwill(table.goodwill(dispute, 20, goodwill.take_back))
    listed = [it for it in report("exceptions") if "incident" in it["what"]]
    assert [(it["what"], it["by"], it["approved_by"]) for it in listed] == [
        ("Goodwill of 50.00 paid, for incident 1", "Pit", "Dealer"),
        ("Goodwill of 20.00 given back, for incident 1", "Pit", "Dealer"),
        ("A goodwill payment for incident 1 voided", "Pit", "Dealer"),
    ]
    items = [it for it in System().news() if it["type"] == "goodwill"]
    assert [it["amount_change"] for it in items] == ["50.00", "-20.00", "20.00"]


def test_nobody_is_their_own_witness(table, boss):
    dispute = table.dispute()
    payment = table.goodwill(dispute, 50)
    assert "Pit" in boss.refused(PAY, amount="5", badge=boss.staff.badge)
    assert "Pit" in boss.refused(PAY, amount="5", way="back", badge=boss.staff.badge)
    sheet = f"/pit/tables/T1/goodwill/{payment.id}"
    assert "Pit" in boss.refused(sheet, reason="Mine", badge=boss.staff.badge)
    assert "PIN" in boss.refused(PAY, amount="5", pin="0000")
    boss.refused(PAY, amount="5", badge=hire("auditor", Role.AUDITOR).badge)
    boss.book(PAY, amount="5", badge=hire("colleague", Role.PIT).badge)
    assert "Never handed over" in boss.book(sheet, reason="Never handed over")
    assert dispute.goodwill == 500
    assert not Event.objects.filter(text__contains="handed over").exists()


@pytest.mark.parametrize(
    ("amount", "why"),
    [("0", "above zero"), ("-5", ""), ("5.25", "cannot make"), ("35,000.50", "should hold only")],
)
def test_an_amount_that_the_tray_cannot_pay_is_refused(table, boss, amount, why):
    table.dispute()
    assert why in boss.refused(PAY, amount=amount)


def test_a_blind_count_is_not_told_by_a_refusal(table, boss):
    table.dispute()
    configure_casino(table.pit, {"blind_counts": True})
    assert "35,000" not in boss.refused(PAY, amount="40000")


def test_a_form_sent_twice_pays_once_and_its_amount_cannot_change(table, boss):
    table.dispute()
    typed = boss.typed(PAY, amount="25")
    assert [boss.post(PAY, typed).status_code for _ in range(2)] == [302, 302]
    assert boss.post(PAY, typed | {"amount": "250"}).status_code == 422
    assert [it.amount for it in Goodwill.objects.all()] == [2_500]


def test_a_form_sent_again_to_another_tray_pays_nothing(table, boss):
    CountedTable("T2")
    table.dispute()
    typed = boss.typed(PAY, amount="25")
    assert [boss.post(it, typed).status_code for it in (PAY, f"{PAY}?table=T2")] == [302, 422]


def test_a_closed_tables_dispute_is_paid_from_an_open_tray(table, boss):
    other, dispute = CountedTable("T2"), table.dispute()
    typed = boss.typed(PAY, amount="25")
    table.close(35_000)
    assert boss.post(PAY, typed).status_code == 422
    assert "T1 is closed" in boss.read(PAY)
    boss.book(f"{PAY}?table=T2", amount="25")
    assert (other.expected, dispute.goodwill) == (34_975, 2_500)
    for page in ("/pit/tables/T2/", "/pit/slips"):
        assert "Goodwill paid" in boss.read(page)
    assert "and 25.00 goodwill" in boss.read("/pit/win")
    at_t1 = Supervisor("at_t1")
    at_t1.staff.tables.set(["T1"])
    assert "at another table" in at_t1.read("/pit/incidents/1")
    assert at_t1.post(f"{PAY}?table=T2", typed).context["form"] is None


def test_an_excluded_person_is_given_no_chips_and_may_give_some_back(table):
    ada, twin = (Player.objects.create(name=name) for name in ("Ada", "Adeline"))
    dispute = table.dispute(player=ada)
    table.goodwill(dispute, 25)
    excluding.exclude(table.pit, twin, kind="self", first_day="2026-01-01")
    merging.merge(table.pit, ada.id, twin.id)
    with pytest.raises(Refusal, match="is excluded"):
        table.goodwill(dispute, 25)
    table.goodwill(dispute, 25, goodwill.take_back)


def test_a_new_spelling_gets_an_excluded_person_no_chips(table):
    robert, bob = (Player.objects.create(name=name) for name in ("Robert Smith", "Bob Smith"))
    excluding.exclude(table.pit, robert, kind="self", first_day="2026-01-01")
    with pytest.raises(Refusal, match="who is excluded"):
        table.goodwill(table.dispute(player=bob), 25)


def test_one_person_cannot_change_who_was_paid(table):
    ada, ben = (Player.objects.create(name=name) for name in ("Ada", "Ben"))
    table.goodwill(table.dispute(player=ada), 25)
    with pytest.raises(Refusal, match="Two people agreed"):
        add_note(table.pit, 1, Addition(player=ben))


def test_a_conversation_pays_nothing(table, boss):
    talk = open_incident(table.pit, Incident.Kind.CONVERSATION, Addition("Tired"), table_code="T1")
    assert boss.get(PAY).status_code == 404
    with pytest.raises(Refusal, match="only in a dispute"):
        table.goodwill(talk, 25)
