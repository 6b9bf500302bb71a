"""What a manager may read of the floor, and that they can do nothing there."""

import pytest

from tables.core.actor import Role
from tables.core.sentences import Phrase
from tables.models import Alert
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
