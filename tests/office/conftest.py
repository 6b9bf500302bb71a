import pytest

from tables.core.actor import Role
from tests.office.visitor import Visitor


@pytest.fixture
def admin(db):
    return Visitor.as_(Role.ADMINISTRATOR)


@pytest.fixture
def pit(db):
    return Visitor.as_(Role.PIT)
