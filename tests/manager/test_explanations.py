"""A month's explanation, where April has real counts. Each month's drop is 10,000."""

from datetime import UTC, date, datetime

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from tables.core.actor import SYSTEM, Role
from tables.core.refusal import Refusal
from tables.manager.explanations.writing import explain
from tables.models import Event, Explanation, ShiftSummary
from tables.models.log import OFFICE_LOG
from tables.office.casino_settings import configure_casino
from tables.summaries.explanations.months import game_months
from tables.summaries.explanations.thresholds import thresholds_by_month
from tests.audit.history import csv_rows, excel_rows, report, written
from tests.audit.proof.tampering import check
from tests.cage.counted_table import PLAYER_WINS, CountedTable
from tests.dealt_table import acting
from tests.forms.page_forms import own_form
from tests.pit.supervisor import Supervisor, text_of

LIST = "/manager/explanations"
APRIL = "/manager/explanations/month?month=2026-04&game=Free+Bet+Blackjack"
pytestmark = pytest.mark.database


def plant(day, win, **columns):
    row = {"game": "Free Bet Blackjack", "drop": 1_000_000, "rated_win": win * 100} | columns
    ShiftSummary.objects.create(table_id="T1", gaming_day=day, **row)


class Year:
    def __init__(self, monkeypatch):
        self._monkeypatch = monkeypatch
        self.go_to(1)
        self.table = CountedTable(opener=None)

    def go_to(self, month, day=1, hour=12):
        moment = datetime(2026, month, day, hour, tzinfo=UTC)
        self._monkeypatch.setattr(timezone, "now", lambda: moment)

    def up_to_may(self, aprils_win, *, is_counted=True, rounds=()):
        """The baseline is 15%."""
        for month, win in enumerate((1_000, 1_500, 2_000), 1):
            plant(date(2026, month, 1), win)
        self.go_to(4, day=30)
        self.table.open(100_000)
        for cards in rounds:
            self.table.round(cards)
        self.closer = self.table.close(90_000 + aprils_win, "As found")
        if is_counted:
            self.table.drop(self.closer, 10_000)
        self.go_to(5)

    def recount(self, drop):
        self.table.drop(self.closer, drop, "A note was stuck")


@pytest.fixture
def year(db, monkeypatch):
    return Year(monkeypatch)


@pytest.fixture
def due(year):
    year.up_to_may(500)
    choose(3)
    return year


def choose(points):
    configure_casino(SYSTEM, {"explain_hold_points": points})


def states():
    return {it.month.month: it.state for it in game_months()}


def manager(username="manager"):
    return Supervisor(username, Role.MANAGER)


def write(text, by=None):
    by = by or manager()
    return by.post(APRIL, own_form(by.get(APRIL)) | {"text": text}, follow=True)


def test_nothing_is_asked_or_shown_until_a_threshold_is_chosen(year):
    year.up_to_may(500)
    boss = manager()
    assert "xplanation" not in boss.read("/manager/")
    assert report("explanations") == []

    admin = Supervisor("admin", Role.ADMINISTRATOR)
    admin.post(
        "/office/settings", own_form(admin.get("/office/settings")) | {"explain_hold_points": 3}
    )
    asked = "Free Bet Blackjack held 5.0% in April 2026, against a baseline of 15.0%."
    assert asked in boss.read("/manager/")
    assert f'href="{LIST}"' in boss.read("/manager/")


@pytest.mark.parametrize(
    ("win", "state"), [(1_199, "due"), (1_200, "inside"), (1_800, "inside"), (1_801, "due")]
)
def test_a_month_is_due_only_beyond_the_threshold_on_either_side(year, win, state):
    year.up_to_may(win)
    choose(3)
    assert states() == {4: state}


def test_a_month_waits_until_it_is_over_and_counted_and_has_history(year):
    choose(3)
    year.up_to_may(500, is_counted=False)
    year.go_to(5, day=1, hour=5)
    assert states() == dict.fromkeys((1, 2, 3), "no_history")
    year.go_to(5, day=1, hour=6)
    assert states()[4] == "uncounted"
    page = manager().read(LIST)
    assert "Too little history" in page
    assert "Explanation due" not in page
    year.table.drop(year.closer, 10_000)
    assert states()[4] == "due"


def test_the_baseline_is_twelve_months_of_the_same_game_and_never_made_up(due):
    plant(date(2025, 3, 31), 5_500)
    plant(date(2025, 6, 1), 5_500, game="Baccarat")
    plant(date(2025, 6, 1), 5_500, is_made_up=True)
    assert game_months()[0].figures.baseline == 0.15
    plant(date(2025, 4, 1), 5_500)
    assert game_months()[0].figures.baseline == 0.25


@pytest.mark.parametrize("points", [20, 0])
def test_raising_or_removing_the_threshold_excuses_no_month(due, points):
    choose(points)
    due.go_to(7)
    assert states() == {4: "due"}
    later = dict.fromkeys((6, 7), points) if points else {}
    assert {it.month: at for it, at in thresholds_by_month().items()} == {4: 3, 5: 3} | later
    assert "An explanation is due" in manager().read("/manager/")


def test_a_first_threshold_reaches_back_only_to_last_month(year):
    year.up_to_may(500)
    year.go_to(6)
    choose(3)
    assert states() == {}


def test_an_explanation_is_logged_with_its_figures_and_its_text_stays_text(year):
    year.up_to_may(500, rounds=[PLAYER_WINS])
    choose(3)
    typed = '=1+1 <script>alert("x")</script> {game}\nOne guest won.'
    assert "The explanation is logged" in text_of(write(typed))
    assert states() == {4: "explained"}
    assert check(OFFICE_LOG).fault is None
    assert "The hold of Free Bet Blackjack in 2026-04 explained" in str(report("log", "office"))
    page = Supervisor("an_auditor", Role.AUDITOR).get(APRIL).content.decode()
    assert "&lt;script&gt;" in page
    assert "<script>alert" not in page

    (row,) = report("explanations")
    assert (row["state"], row["explanation"], row["win"]) == ("explained", typed, "500.00")
    parts = ("theoretical_win", "main_luck", "side_luck", "tray_variance", "rated_tables")
    assert row["tray_variance"] == "510.00"
    assert round(sum(float(row[part]) for part in parts), 2) == 500
    assert csv_rows(written("explanations", "csv"))[0]["explanation"] == f"'{typed}"
    assert excel_rows(written("explanations", "xlsx"))[0]["Explanation"].data_type == "s"
    for change in (lambda rows: rows.update(text="Nothing"), lambda rows: rows.delete()):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            change(Explanation.objects.all())


def test_only_a_material_correction_asks_again_and_the_first_figures_are_kept(due):
    boss = manager()
    write("One guest won.", boss)
    due.recount(10_040)
    assert states() == {4: "explained"}
    # Small corrections add up, and this one brings the month inside its threshold.
    due.recount(11_000)
    assert states() == {4: "due_again"}
    assert "due again" in boss.read("/manager/")
    assert "The month as it then stood" in boss.read(APRIL)
    write("The box was counted again.", boss)
    assert states() == {4: "explained"}
    assert [row["win"] for row in report("explanations", "written")] == ["500.00", "1500.00"]


def test_only_a_manager_writes_and_an_auditor_sees_what_is_missing(due):
    auditor = Supervisor("an_auditor", Role.AUDITOR)
    assert "Explanation due" in auditor.read(LIST)
    assert "<textarea" not in auditor.read(APRIL)
    sent = own_form(manager().get(APRIL)) | {"text": "Luck"}
    assert auditor.post(APRIL, sent).status_code == 403
    with pytest.raises(Refusal, match="Only a manager"):
        explain(acting(auditor.staff), game_months()[0], "Luck")
    assert [row["state"] for row in report("explanations")] == ["due"]


def test_a_reader_of_some_tables_is_told_nothing_of_the_whole_floor(due):
    write("One guest won.")
    assert report("explanations", tables={"T1"}) == []
    assert "explained" not in str(report("log", "office", tables={"T1"}))


@pytest.mark.parametrize("text", ["", " \n ", "x" * 4_001, "a\0b"])
def test_text_that_cannot_be_kept_is_refused(due, text):
    assert write(text).status_code == 422
    assert not Explanation.objects.exists()


@pytest.mark.parametrize("meanwhile", ["recount", "another manager"])
def test_a_page_that_was_overtaken_writes_nothing_and_keeps_what_was_typed(due, meanwhile):
    boss = manager()
    fields = own_form(boss.get(APRIL)) | {"text": "My own words"}
    if meanwhile == "recount":
        due.recount(10_001)
    else:
        write("Luck", manager("other"))
    events = Event.objects.count()
    page = text_of(boss.post(APRIL, fields))
    assert "changed after the page was opened" in page
    assert "My own words" in page
    assert Event.objects.count() == events


def test_two_who_read_the_month_at_once_write_one_explanation(due):
    by, (month,) = acting(manager().staff), game_months()
    explain(by, month, "Luck")
    with pytest.raises(Refusal, match="No explanation"):
        explain(by, month, "Luck")


def test_a_month_that_is_not_due_takes_no_explanation(year):
    year.up_to_may(1_500)
    choose(3)
    by = manager()
    with pytest.raises(Refusal, match="No explanation"):
        explain(acting(by.staff), game_months()[0], "All is well")
    assert by.get(APRIL.replace("04", "13")).status_code == 404
