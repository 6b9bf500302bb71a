import json
from datetime import date

import pytest

from tables.audit import locking
from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import verify
from tables.audit.reports.catalogue import REPORTS
from tables.cage.locked_days import changed_days
from tables.core.actor import SYSTEM, Role
from tables.core.refusal import Refusal
from tables.log.events import DayLocked
from tables.models import Casino, Event, Player, Sitting
from tables.office.casino_settings import configure_casino
from tables.play.store.setup import configure
from tables.players.cash import cash_between
from tables.players.merging import merge
from tables.players.records import save_player
from tests.audit.history import excel_rows, report, story_of, written
from tests.cage.counted_table import PLAYER_WINS
from tests.pit.conftest import clock, table  # noqa: F401
from tests.pit.supervisor import Supervisor

DAY = date(2026, 3, 1)
PAGE = f"/audit/days/{DAY}"


@pytest.fixture
def floor(table, clock):  # noqa: F811
    table.clock_to = clock
    table.buy_in(1, 6_000, player="Bill")
    table.buy_in(2, 6_000, player="William")
    table.round(PLAYER_WINS)
    table.slip = table.fill(10)
    return table


def auditor():
    return Supervisor("auditor", Role.AUDITOR)


@pytest.fixture
def locked(floor):
    floor.closer = floor.close(23_000)
    floor.drop(floor.closer, 12_000)
    floor.clock_to(2, "09:00")
    assert "The day is locked." in auditor().book(PAGE)
    return floor


def test_only_a_day_that_is_over_and_counted_can_be_locked(floor):
    assert "not over" in auditor().refused(PAGE)
    floor.clock_to(2, "09:00")
    assert "T1 has not been counted" in auditor().refused(PAGE)
    floor.close(23_000)
    assert "drop has not been entered for T1 · Day" in auditor().refused(PAGE)


def test_a_later_change_takes_a_consent_of_its_own_and_is_logged(locked):
    with pytest.raises(Refusal, match="is locked"):
        locked.drop(locked.closer, 11_000, "Recount")
    auditor().book(PAGE, table="T1", change="drop", reason="A note was stuck")
    with pytest.raises(Refusal, match="is locked"):
        locked.void_slip(locked.slip)
    locked.drop(locked.closer, 12_100, "Recount")
    with pytest.raises(Refusal, match="is locked"):
        locked.drop(locked.closer, 11_000, "Once more")
    changed = json.loads(Event.objects.get(kind="locked_day_changed").text)
    assert (changed["by"], changed["data"]["approved_by"]) == ("Pit", "Auditor")


def test_a_consent_lapses(locked):
    auditor().book(PAGE, table="T1", change="slip", reason="Wrong table")
    locked.clock_to(3, "09:00")
    with pytest.raises(Refusal, match="is locked"):
        locked.void_slip(locked.slip)


def test_a_merge_leaves_a_locked_day_as_it_was_and_still_tells_the_pit(locked):
    locked.clock_to(2, "10:00")
    bill, william = Player.objects.all()
    merge(locked.pit, bill.id, william.id)
    assert [each.cash_in for each in cash_between(DAY, DAY)] == [600_000, 600_000]
    assert "12,000.00 on 2026-03-01. This must be reported" in Supervisor().read("/pit/")


def test_a_locked_days_round_is_put_right_only_with_a_consent(locked):
    assert "is locked" in locked.refusal("void", locked.pit, round=1, reason="Misdeal")
    auditor().book(PAGE, table="T1", change="round", reason="Seen on camera")
    locked.put_right("void", round=1)
    assert Event.objects.filter(kind="locked_day_changed").count() == 1
    assert verify(Trail(log="T1")).fault is None


def test_a_locked_days_seat_is_tied_to_another_player_only_with_a_consent(locked):
    page = f"/pit/tables/T1/sittings/{Sitting.objects.get(player__name='Bill').id}/player"
    assert "is locked" in Supervisor().refused(page, player="William", reason="One man")
    auditor().book(PAGE, table="T1", change="seat", reason="One man")
    Supervisor().book(page, player="William", reason="One man")
    assert [each.cash_in for each in cash_between(DAY, DAY)] == [1_200_000]


def test_no_later_setting_or_name_changes_a_locked_days_reports(locked):
    def reports():
        days = {"first_day": DAY, "last_day": DAY}
        of_days = ("win", "day", "slips", "cash", "ratings", "dealers", "markers")
        layouts = [(name, by) for name in of_days for by in REPORTS[name].layouts]
        files = {it: written(it[0], "csv", it[1], **days) for it in layouts}
        return files | {"wagers": written("wagers", "csv", **days)}

    before = reports()
    assert b"Bill" in before["cash", "threshold"]
    raised = {"cash_log_over": 900_000, "cash_near_percent": 50, "time_zone": "Asia/Tokyo"}
    configure_casino(SYSTEM, raised)
    Casino.forget()
    bill = Player.objects.get(name="Bill")
    for name in ("Billy", "Will"):
        save_player(locked.pit, bill.id, {"name": name, "card_number": name})
    assert reports() == before
    assert story_of(locked).accounts[0].player == "Bill"
    assert "3,000.00 is logged" in Supervisor().read(f"/pit/cash?day={DAY}")


def test_a_pits_past_day_has_the_tables_that_were_in_it(floor):
    for day, pit in ((1, "North"), (2, "South")):
        floor.clock_to(day, "15:00")
        with floor.change() as change:
            configure(change, pit=pit)
    for pit, is_in_it in (("North", True), ("South", False)):
        assert ("Bill" in auditor().read(f"/audit/reports/cash?to={DAY}&pit={pit}")) == is_in_it


def test_a_day_changed_by_consent_says_so_with_the_figures_as_locked(locked):
    auditor().book(PAGE, table="T1", change="drop", reason="A note was stuck")
    assert "by consent" not in auditor().read(PAGE)
    locked.drop(locked.closer, 12_100, "Recount")
    said = "As locked, T1 had a drop of 12,000.00, a win of -10.00"
    for page in (PAGE, f"/audit/reports/win?to={DAY}", f"/audit/reports/cash?to={DAY}"):
        assert said in auditor().read(page)
    assert said in Supervisor().read(f"/pit/win?day={DAY}")
    assert "Changed since" in auditor().read("/audit/days/")
    (row,) = report("win")
    assert (row["drop"], row["locked_drop"], row["locked_win"]) == (
        "12100.00",
        "12000.00",
        "-10.00",
    )
    for by in REPORTS["win"].layouts.keys() - {"stretch"}:
        assert all(said.encode() in written("win", it, by) for it in ("csv", "json", "text"))
    assert said in excel_rows(written("slips", "xlsx"))[-1]["Changed since locked"].value


def test_a_day_locked_before_each_tables_figures_were_logged_gives_the_casinos(floor, monkeypatch):
    monkeypatch.setattr(locking, "DayLocked", lambda *fields: DayLocked(*fields[:-1]))
    closer = floor.close(23_000)
    floor.drop(closer, 12_000)
    floor.clock_to(2, "09:00")
    locking.lock_day(floor.auditor, DAY)
    locking.consent(floor.auditor, DAY, "T1", "drop", "A note was stuck")
    floor.drop(closer, 12_100, "Recount")
    assert "As locked, the casino had a drop of 12,000.00" in auditor().read(PAGE)
    (to_one_table,) = changed_days(DAY, DAY, {"T1"})
    assert str(to_one_table).endswith("by consent: Enter a drop again.")
