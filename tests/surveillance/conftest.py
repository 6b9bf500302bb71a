import pytest

from tables.core.actor import Role
from tests.audit.history import set_up_casino
from tests.office.visitor import Visitor


@pytest.fixture
def watcher(db):
    set_up_casino(assesses_play=True)
    return Visitor.as_(Role.SURVEILLANCE)
