import pytest

from tables.audit.proof import pages
from tables.models import Event, Staff
from tests.audit.proof.tampering import LOSS


@pytest.fixture
def auditor(client, free_bet, classic):
    staff = Staff.objects.get(username="auditor")
    client.force_login(staff)
    return staff


def test_an_auditor_of_one_table_gets_no_other_log(client, auditor):
    auditor.tables.set(["T2"])
    assert [state.log for state in client.get("/audit/proof/").context["states"]] == ["T2"]
    assert client.post("/audit/proof/bundle", {"table": "T1"}).status_code == 400


def test_a_bundle_too_large_for_a_browser_is_refused_and_not_logged(
    client, auditor, free_bet, monkeypatch
):
    monkeypatch.setattr(pages, "MOST_ROUNDS", 1)
    for _round in range(2):
        free_bet.round(LOSS)
    answer = client.post("/audit/proof/bundle")
    assert (answer.status_code, "Choose fewer days" in answer.text) == (400, True)
    assert not Event.objects.filter(kind="exported").exists()
