from types import SimpleNamespace

import pytest

from tables.jobs import giving_way
from tables.jobs.giving_way import LONG_REST, NO_REST, SHORT_REST, then_giving_way


@pytest.mark.parametrize(
    ("vendor", "rest", "held", "rested"),
    [
        ("sqlite", SHORT_REST, 0.01, 0.03),
        ("sqlite", SHORT_REST, 0.1, 0.05),
        ("sqlite", SHORT_REST, 1, 0.11),
        ("sqlite", LONG_REST, 0.01, 1),
        ("sqlite", LONG_REST, 1, 5),
        ("sqlite", NO_REST, 1, 0),
        ("postgresql", LONG_REST, 1, 0),
    ],
)
def test_a_rest_follows_how_long_sqlites_lock_was_held(monkeypatch, vendor, rest, held, rested):
    slept = []
    clock = SimpleNamespace(monotonic=iter([0, held]).__next__, sleep=slept.append)
    monkeypatch.setattr(giving_way, "time", clock)
    monkeypatch.setattr(giving_way, "connection", SimpleNamespace(vendor=vendor))
    with then_giving_way(rest):
        assert not slept
    assert sum(slept) == pytest.approx(rested)
