from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tables.jobs.clock_watch import ClockWatch
from tables.models import clock


class Server:
    """A server's two clocks, the one that shows the time and the one that counts seconds."""

    def __init__(self):
        self.shown, self.elapsed = datetime(2026, 4, 2, 20, tzinfo=UTC), 1_000.0

    def start(self):
        clock.forget_the_count()
        self.watch = ClockWatch()
        self.watch.look()

    def wait(self, **how_long):
        self.elapsed += timedelta(**how_long).total_seconds()
        self.jump(**how_long)

    def jump(self, **how_far):
        self.shown += timedelta(**how_far)
        self.watch.look()

    def restart(self, **later):
        """The machine has been off, so its count of seconds begins again."""
        self.shown, self.elapsed = self.shown + timedelta(**later), 30.0
        self.start()


@pytest.fixture
def server(db, monkeypatch, settings, tmp_path):
    settings.SEAL_KEY, server = tmp_path / "seal_key.pem", Server()
    monkeypatch.setattr(timezone, "now", lambda: server.shown)
    monkeypatch.setattr(clock, "elapsed_seconds", lambda: server.elapsed)
    server.start()
    return server
