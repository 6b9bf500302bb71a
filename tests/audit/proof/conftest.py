import pytest

from tests.audit.proof.tampering import deal_an_evening


@pytest.fixture(autouse=True)
def _own_vault(settings, tmp_path):
    settings.SEALS_DIR, settings.SEAL_KEY = tmp_path / "seals", tmp_path / "seal_key.pem"


@pytest.fixture
def evening(db):
    return deal_an_evening()
