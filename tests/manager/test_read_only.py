"""What a manager may read of the floor, and that they can do nothing there."""

from datetime import date

import pytest

from tables.audit.exports import jobs
from tables.audit.exports.orders import Order
from tables.audit.search.criteria import Criteria
from tables.core.actor import SYSTEM, Role
from tables.core.sentences import Phrase
from tables.models import Alert, Job
from tables.pit.alerts import acknowledge
from tables.players.excluding import exclude
from tables.players.records import save_player
from tests.cage.counted_table import CountedTable
from tests.dealt_table import acting
from tests.pit.supervisor import Supervisor


@pytest.fixture
def manager(db):
    return Supervisor("manager", Role.MANAGER)


def test_the_dashboard_shows_a_call_with_nothing_to_press_and_no_exclusion(manager):
    CountedTable().send("call")
    Alert.raise_once(Alert.Kind.EXCLUDED, "T1", "1", Phrase.AS_IS(text="Ada excluded herself"))
    html = manager.read("/manager/floor")

    assert 'data-kind="call"' in html
    assert "Ada" not in html
    assert '="/pit/' not in html


@pytest.mark.parametrize("kind", ["cash", "identify", "breaches", *Alert.PRIVATE_KINDS])
def test_the_dashboard_tells_nothing_of_a_players_cash_or_limits(manager, kind):
    CountedTable()
    Alert.raise_once(kind, "T1", "1:1", Phrase.AS_IS(text="Ada"))

    assert "Ada" not in manager.read("/manager/floor")


def test_a_rounds_page_leaves_out_the_alerts_and_refusals_in_its_log(manager):
    table = CountedTable()
    exclude(SYSTEM, save_player(SYSTEM, None, {"name": "Eve Barred"}), first_day=date(2020, 1, 1))
    table.bet(1, 40)
    table.deal("TS 9D TH")
    table.attempt("buy_in", box=2, amount="100", player="Eve Barred")
    acknowledge(Alert.objects.get(kind="excluded"), table.pit)
    table.deal("stand 8C next")

    for words in ("Eve Barred is excluded", "This player cannot be seated"):
        assert words in Supervisor().read("/audit/rounds/T1/1")
        assert words not in manager.read("/audit/rounds/T1/1")


@pytest.mark.parametrize(
    ("subject", "status"), [("limits", 403), ("inspection", 403), ("win", 404), ("rounds", 404)]
)
def test_a_manager_fetches_no_file_that_they_asked_for_as_an_auditor(manager, subject, status):
    """A file that they may fetch is looked for, and here is not found."""
    jobs.queue(Order(subject, "csv", Criteria()), acting(manager.staff))
    Job.objects.update(status=Job.Status.DONE)

    assert manager.get(f"/audit/exports/{Job.objects.get().id}").status_code == status


def test_a_manager_commands_no_table(manager):
    table = CountedTable()
    before = table.row.log_length

    for command in ("shuffle", "call"):
        assert table.attempt(command, acting(manager.staff)).status == 403
    assert table.row.log_length == before


def test_a_manager_reads_and_exports_only_reports_of_figures(manager):
    assert manager.post("/audit/reports/win", {"format": "csv"}).status_code == 200
    for name in ("ratings", "limits", "conversations", "incidents", "log", "exceptions"):
        assert manager.get(f"/audit/reports/{name}").status_code == 403
        assert manager.post(f"/audit/reports/{name}").status_code == 403
        assert f"/{name}" not in manager.read("/audit/reports/")
