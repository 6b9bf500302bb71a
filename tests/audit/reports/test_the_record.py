"""Later changes leave the past as it was, and each reader sees their own part of it."""

from codecs import BOM_UTF8
from datetime import date, time

import pytest
from django.core.management import call_command

from tables.access.tokens import issue_token
from tables.audit.search import criteria, paging
from tables.core.actor import SYSTEM, Role
from tables.models import Casino, Round
from tables.office.casino_settings import configure_casino
from tables.office.staff import save_staff
from tables.wording.sentences import amount_text
from tests.audit.history import WIN, csv_rows, report, words_of
from tests.dealt_table import DealtTable
from tests.office.visitor import Visitor

MARCH = {"first_day": date(2026, 3, 31), "last_day": date(2026, 3, 31)}


@pytest.fixture
def table(clock):
    clock("2026-03-31 07:00")
    table = DealtTable()
    table.round(WIN)
    return table


def test_renaming_a_dealer_renames_no_past_round(table, auditor, clock):
    clock("2026-04-01 12:00")
    save_staff(SYSTEM, table.dealer.staff_id, {"name": "Married Name"})
    assert "Married" not in words_of(auditor.get("/audit/?table=T1")).partition("Newest first")[2]
    assert [row["dealer"] for row in report("dealers", **MARCH)] == ["Dealer"]


def test_moving_the_start_of_the_day_moves_nothing_in_past_reports(table, clock):
    before = [report(name, **MARCH) for name in ("exceptions", "dealers")]
    clock("2026-04-02 12:00")
    configure_casino(SYSTEM, {"day_starts": time(8), "shifts": [{"name": "A", "starts": "08:00"}]})
    Casino.forget()
    assert [report(name, **MARCH) for name in ("exceptions", "dealers")] == before
    assert before[0]


def test_rounds_are_exported_as_dealt_after_the_clock_steps_back(table, clock, monkeypatch):
    monkeypatch.setattr(paging, "BATCH", 2)
    other = DealtTable(code="T2")
    for moment, each in (("06:30", table), ("06:40", table), ("07:10", other), ("07:20", table)):
        clock(f"2026-03-31 {moment}")
        each.round(WIN)
    batches = paging.ids_in_batches(criteria.search_for(criteria.Criteria(**MARCH)))
    names = [str(Round.objects.get(id=id_)) for batch in batches for id_ in batch]
    assert names == ["T1-1", "T1-2", "T1-3", "T2-1", "T1-4"]


def test_an_auditor_kept_to_one_table_sees_no_other_tables_tokens_or_exports(table, auditor):
    DealtTable(code="T2")
    for code in ("T1", "T2"):
        issue_token(SYSTEM, Role.AGENT, f"Agent of {code}", code)
        auditor.post(f"/audit/reports/win?table={code}", {"format": "csv"})
    kept = Visitor.as_(Role.AUDITOR, "kept")
    kept.staff.tables.set(["T1"])
    for by in ("holder", "changes", "exports"):
        lines = str(kept.get(f"/audit/reports/access?by={by}").context["lines"])
        assert ("T1" in lines, "T2" in lines) == (True, False), by


def test_an_export_takes_the_days_that_were_just_typed(table, auditor):
    typed = {"format": "csv", "from": "2026-03-31", "to": "2026-03-31"}
    answer = auditor.post("/audit/reports/dealers?from=2026-01-01&to=2026-01-01", typed)
    assert len(csv_rows(answer.content)) == 1


def test_a_csv_file_from_the_command_line_opens_in_excel_like_a_download(table, tmp_path):
    call_command("report", "dealers", "--output", tmp_path / "x.csv")
    assert (tmp_path / "x.csv").read_bytes().startswith(BOM_UTF8)


def test_the_pit_reads_the_dealers_and_ratings_reports_and_no_other(table):
    pit = Visitor.as_(Role.PIT)
    answers = [pit.get(f"/audit/reports/{name}") for name in ("dealers", "ratings", "access")]
    assert [answer.status_code for answer in answers] == [200, 200, 403]


@pytest.mark.parametrize(
    ("locale", "written"), [("en_IN", "1,25,000.00"), ("en_US", "125,000.00"), ("de", "125.000,00")]
)
def test_an_amount_is_grouped_alike_with_and_without_its_symbol(db, locale, written):
    Casino.objects.update_or_create(id=1, defaults={"locale": locale})
    assert amount_text(12_500_000) == written
    assert written in amount_text(12_500_000, symbol=True)
