"""What was recorded wrongly at a rated table can be put right after the player has gone."""

from datetime import date

import pytest
from django.db import connection

from tables.audit import locking
from tables.audit.proof.verify import all_logs
from tables.core.actor import SYSTEM, Role
from tables.models import Alert, Casino, Consent, LedgerEntry, RatingCard
from tables.office.casino_settings import configure_casino
from tables.play.store.drop_watch import finding_of
from tables.players.cash import cash_between
from tables.wording.drop_boxes import drop_box_name
from tables.wording.sentences import say
from tests.audit.history import report
from tests.audit.proof.tampering import check
from tests.dealt_table import PIN, acting, hire, signed
from tests.pit.supervisor import Supervisor

FIRST, SECOND = date(2026, 3, 1), date(2026, 3, 2)


@pytest.fixture
def ada(table):
    """She bought in for 500, which was booked as 5,000, and left with 100."""
    seat = table.rate_in(1, 25, player="0042", cash="5,000")
    table.boss.book(f"{seat}/out", chips_out="100")
    yield seat
    assert [fault for log in all_logs() if (fault := check(log).fault)] == []


def by_two(**typed):
    entry = LedgerEntry.objects.filter(kind="buy_in").latest("id")
    return {"entry": entry.id, "badge": hire("other", Role.PIT).badge, "pin": PIN} | typed


def cash_in():
    return [(each.day, each.cash_in // 100) for each in cash_between(FIRST, SECOND)]


def test_a_buy_in_is_mended_after_the_player_is_out(table, ada):
    assert f"{ada}/reversal" in table.boss.read(f"{table.address}/")
    alone = by_two(amount="500", badge=table.boss.staff.badge)
    assert "two people" in table.boss.refused(f"{ada}/reversal", **alone)
    table.boss.book(f"{ada}/reversal", **by_two(amount="500"))
    assert (cash_in(), report("ratings")[0]["actual_win"]) == ([(FIRST, 500)], "400.00")
    assert table.close(34_900).cash_in == 50_000


def test_a_program_reverses_it_only_by_its_entry(table, ada):
    other = signed(acting(hire("other", Role.PIT)))
    assert "no such" in table.refusal("reverse_buy_in", table.pit, box=1, amount="5000", **other)
    table.send("reverse_buy_in", table.pit, entry=LedgerEntry.objects.get().id, **other)
    assert cash_in() == []


def test_a_mend_is_whole_or_nothing_and_keeps_the_rules_of_any_buy_in(table, ada):
    mend = f"{ada}/reversal"
    assert "unusually large" in table.boss.refused(mend, **by_two(amount="50000"))
    assert "kind and number" in table.boss.refused(mend, **by_two(amount="5", paper_kind="coupon"))
    assert "Give the amount" in table.boss.refused(mend, **by_two(paper_kind="coupon"))
    table.boss.book(mend, **by_two(amount="5000", paper_kind="front_money", paper_number="8"))
    table.boss.book(mend, **by_two(amount="500"))
    (paper,) = table.close(34_900).paper_buy_ins
    assert (paper.paper_kind, paper.paper_number, paper.amount) == ("front_money", "8", 50_000)
    assert cash_in() == []


@pytest.mark.parametrize("is_open_again", [False, True])
def test_one_found_at_the_drop_counts_in_its_own_day_and_box(table, ada, clock, is_open_again):
    drop = table.drop(table.close(34_900), 500)
    clock(2, "12:00")
    table.boss = Supervisor()
    if is_open_again:
        table.open(34_900)
    for amount in ("50", "500"):
        table.boss.book(f"{ada}/reversal", **by_two(amount=amount))
    assert cash_in() == [(FIRST, 500)]
    assert "buy-ins came to 500.00" in say(finding_of(drop))
    if not is_open_again:
        table.open(34_900)
    assert table.close(34_900).cash_in == 0


def test_the_alerts_about_the_drop_and_the_cash_follow_a_mend(table, ada):
    def standing():
        return sorted(Alert.objects.filter(closed_at=None).values_list("kind", flat=True))

    table.drop(table.close(34_900), 500)
    assert standing() == ["cash", "variance"]
    table.boss.book(f"{ada}/reversal", **by_two(amount="500"))
    assert standing() == []
    table.boss.book(f"{ada}/reversal", **by_two())
    assert standing() == ["variance"]


def test_a_locked_day_takes_an_auditors_consent(table, ada, clock):
    table.drop(table.close(34_900), 500)
    clock(2, "12:00")
    auditor, table.boss = acting(hire("auditor", Role.AUDITOR)), Supervisor()
    locking.lock_day(auditor, FIRST)
    assert "locked" in table.boss.refused(f"{ada}/reversal", **by_two(amount="500"))
    locking.consent(auditor, FIRST, "R1", Consent.Change.BUY_IN, "A nought too many")
    table.boss.book(f"{ada}/reversal", **by_two(amount="500"))
    assert cash_in() == [(FIRST, 500)]
    assert "locked" in table.boss.refused(f"{ada}/reversal", **by_two())


@pytest.fixture
def mended_once_locked(table, ada, clock):
    """The next day has far lower thresholds, and her buy-in is mended to 1,500."""
    table.drop(table.close(34_900), 500)
    clock(2, "12:00")
    auditor, table.boss = acting(hire("auditor", Role.AUDITOR)), Supervisor()
    locking.lock_day(auditor, FIRST)
    configure_casino(SYSTEM, {"cash_log_over": 5_000, "cash_report_over": 100_000})
    Casino.forget()
    locking.consent(auditor, FIRST, "R1", Consent.Change.BUY_IN, "Misread")
    table.boss.book(f"{ada}/reversal", **by_two(amount="1500"))


def test_a_mend_is_judged_by_the_thresholds_of_its_own_day(mended_once_locked):
    (cash,) = cash_between(FIRST, SECOND)
    assert (cash.cash_in, cash.must_be_logged, cash.must_be_reported) == (150_000, False, False)
    assert not Alert.objects.filter(kind="cash", closed_at=None)


def test_a_mended_day_gives_its_cash_as_locked(table, mended_once_locked):
    said = "Its cash in was 5,000.00, and its cash out 0.00."
    assert said in table.boss.read(f"/pit/cash?day={FIRST}")
    auditor = Supervisor("second auditor", Role.AUDITOR)
    for page in (f"/audit/days/{FIRST}", f"/audit/reports/cash?from={FIRST}&to={FIRST}"):
        assert said in auditor.read(page)


def test_each_of_a_shifts_boxes_is_named_in_its_alert(table):
    closers = [table.close(35_000)]
    table.open(35_000)
    closers.append(table.close(35_000))
    for closer in closers:
        table.drop(closer, 14_000)
    alerts = Alert.objects.filter(kind="variance", closed_at=None).order_by("id")
    for closer, alert in zip(closers, alerts, strict=True):
        assert drop_box_name(closer) in say(alert.message)


def test_a_rating_is_in_reach_however_many_have_left_since(table, ada, clock):
    clock(1, "08:00")
    for _player in range(10):
        table.boss.book(f"{table.rate_in(2, 5)}/out", chips_out="0")
    page = table.boss.read(f"{table.address}/")
    assert (f"{ada}/rating" in page, f"{table.address}/left" in page) == (False, True)
    assert f"{ada}/rating" in table.boss.read(f"{table.address}/left")
    assert f"{ada}/rating" not in table.boss.read(f"{table.address}/left?day={SECOND}")
    table.boss.book(f"{ada}/rating", average_bet="50", reason="Misjudged")
    assert RatingCard.objects.latest("id").average_bet == 5_000


def test_a_boxs_buy_ins_are_found_by_index(table, ada):
    plan = table.close(34_900).buy_ins("cash").explain()
    assert connection.vendor != "sqlite" or "rebooked" in plan
