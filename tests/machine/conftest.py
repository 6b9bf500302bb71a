"""The machine's tests run with no database and no server. Asking for either fails the test."""

import pytest

from tables.models import Casino, Sitting
from tests.machine.machine_table import MachineTable

ELSEWHERE = "The machine's tests use no database. A test of rows belongs in tests/play/store."


# Every way that pytest-django has of allowing a query goes through this fixture.
@pytest.fixture(scope="session")
def django_db_setup():
    pytest.fail(ELSEWHERE)


@pytest.fixture(autouse=True)
def _no_server(request):
    if {"casino", "demo", "postgresql"} & set(request.fixturenames):
        pytest.fail(ELSEWHERE)


@pytest.fixture(autouse=True)
def _usual_casino(monkeypatch):
    """Views write amounts in the casino's currency and chips, so they are given the defaults."""
    usual = Casino()
    monkeypatch.setattr(Casino, "current", lambda: usual)


@pytest.fixture(autouse=True)
def _nobody_is_named(monkeypatch):
    """A request's words name its players, who are rows."""
    monkeypatch.setattr(Sitting, "objects", Sitting.objects.none())


@pytest.fixture
def free_bet():
    return MachineTable("free_bet")


@pytest.fixture
def classic():
    return MachineTable("classic")
