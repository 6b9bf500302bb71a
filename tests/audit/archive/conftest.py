import pytest

from tables.audit import archiving
from tables.log import archive_file
from tests.audit.archive.months import deal_three_months


@pytest.fixture
def floor(clock, settings, tmp_path, monkeypatch):
    """Small files of small parts, so that rounds lie across their edges."""
    settings.SEAL_KEY = tmp_path / "seal_key.pem"
    monkeypatch.setattr(archiving, "EVENTS_IN_A_FILE", 40)
    monkeypatch.setattr(archive_file, "EVENTS_IN_A_PART", 7)
    return deal_three_months(clock)
