"""Whatever a long report's page needs must survive the way back from a child process."""

import pickle

import pytest
from django.test import override_settings

from tables.audit.reports import report
from tables.audit.reports.catalogue import REPORTS
from tables.jobs import child_process
from tests.audit.history import WIN, about_somebody, words_of
from tests.dealt_table import DealtTable


@pytest.mark.parametrize("name", REPORTS)
def test_a_long_report_is_made_by_a_child_and_is_the_same(auditor, clock, monkeypatch, name):
    clock("2026-03-31 20:00")
    free_bet = DealtTable()
    free_bet.send("seat_player", box=1, player="Ada")
    free_bet.round(WIN)
    addresses = [
        f"/audit/reports/{name}?by={by}{about_somebody(name)}" for by in REPORTS[name].layouts
    ]
    pages = [words_of(auditor.get(address)) for address in addresses]
    calls = []

    def call_by_pickle(*order, **_options):
        work, *arguments = pickle.loads(pickle.dumps(order))
        calls.append(work)
        # A child that worked out a link would first have to load every page.
        with override_settings(ROOT_URLCONF="not.loaded"):
            answer = pickle.dumps(work(*arguments))
        return pickle.loads(answer)

    monkeypatch.setattr(child_process, "call", call_by_pickle)
    monkeypatch.setattr(report, "MOST_ROUNDS_IN_THE_SERVER", 0)

    assert [words_of(auditor.get(address)) for address in addresses] == pages
    assert auditor.post(addresses[0], {"format": "csv"})["Content-Type"].startswith("text/csv")
    assert len(calls) == len(addresses) + 1
