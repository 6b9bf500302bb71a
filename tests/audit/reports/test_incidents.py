from datetime import date

import pytest

from tables.cage import goodwill
from tables.core.actor import Role
from tables.incidents.writing import Addition, add_note, open_incident
from tables.models import Incident, Player
from tests.api.system import System
from tests.audit.history import LOSS, csv_rows, report, words_of, written
from tests.audit.inspection.reading import OpenedPack
from tests.audit.reports.test_reports import picked
from tests.cage.counted_table import CountedTable
from tests.office.visitor import Visitor
from tests.queries import queries_of

Kind = Incident.Kind
MARCH = {"first_day": date(2026, 3, 1), "last_day": date(2026, 3, 31)}
APRIL = {"first_day": date(2026, 4, 1), "last_day": date(2026, 4, 30)}


@pytest.fixture
def table(clock):
    """A dispute at T1 on the last of March is ruled on the next day. T2 has a handover."""
    clock("2026-03-31 20:00")
    table, ada = CountedTable(), Player.objects.create(name="Ada")
    CountedTable("T2")
    table.round(LOSS)
    said = Addition("=She says she stood", "Camera 4, 20:01", ada)
    open_incident(table.pit, Kind.DISPUTE, said, table_code="T1", round_number=1)
    open_incident(table.pit, Kind.HANDOVER, Addition("The shoe sticks"), table_code="T2")
    clock("2026-04-01 12:00")
    ruling = Addition("Seen on tape", outcome="Upheld", follow_up_on=date(2026, 4, 8))
    add_note(table.other_pit, 1, ruling)
    with table.change() as change:
        goodwill.void(change, goodwill.pay(change, 1, 10_000, table.signer).id, table.signer)
        goodwill.pay(change, 1, 2_500, table.signer)
        goodwill.take_back(change, 1, 500, table.signer)
    return table


def test_an_incident_has_its_notes_camera_outcome_follow_up_and_goodwill(table):
    dispute, handover = report("incidents", **MARCH)

    assert picked([dispute], "kind player table round camera outcome follow_up_on goodwill") == [
        ("Dispute", "Ada", "T1", 1, "Camera 4, 20:01", "Upheld", "2026-04-08", "20.00")
    ]
    assert dispute["notes"] == "Pit: =She says she stood\nSupervisor: Seen on tape"
    assert picked([handover], "incident outcome goodwill") == [(2, "", None)]
    assert picked(csv_rows(written("incidents", "csv", "note", **APRIL)), "by note outcome") == [
        ("Pit", "'=She says she stood", ""),
        ("Supervisor", "Seen on tape", "Upheld"),
    ]


def test_a_period_has_the_incidents_that_were_added_to_in_it(table):
    assert picked(report("incidents", **APRIL), "incident") == [(1,)]
    assert not report("incidents", first_day=date(2026, 4, 2))


def test_the_inspectors_pack_has_the_ruling(table, auditor):
    pack = OpenedPack(auditor.post("/audit/inspection").content)

    assert picked(pack.rows("incidents"), "outcome goodwill") == [("Upheld", "20.00"), ("", "")]
    assert len(pack.rows("incident-notes")) == 3


@pytest.mark.parametrize("role", [Role.PIT, Role.AUDITOR])
def test_a_reader_has_their_own_tables_incidents_and_those_of_none(table, role):
    open_incident(table.pit, Kind.HANDOVER, Addition("The lift is out"))
    reader = Visitor.as_(role, "reader")
    reader.staff.tables.set(["T2"])
    words = words_of(reader.get("/audit/reports/incidents?from=2026-03-01&to=2026-04-30"))

    assert [it in words for it in ("shoe sticks", "lift is out", "Ada")] == [True, True, False]


def test_an_auditors_token_reads_incidents_and_another_systems_does_not(table):
    assert len(System().get("/api/reports/incidents")) == 2
    assert System(Role.PROGRAM, grants=["reports"]).ask("get", "/api/reports/incidents")[0] == 403


def test_more_incidents_take_no_more_queries(table):
    def queries():
        return queries_of(lambda: report("incidents"))

    few = queries()
    for name in "BCD":
        said = Addition("Asked about a payout", player=Player.objects.create(name=name))
        open_incident(table.pit, Kind.DISPUTE, said)

    assert queries() == few
