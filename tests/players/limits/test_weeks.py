"""Cutcard against an independent model. `--limit-weeks 40` tries more seeds."""

import pytest

from tests.players.limits.week import Week

pytestmark = pytest.mark.database


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(metafunc.config.getoption("--limit-weeks")))


def test_a_week_goes_as_the_model_says(server, seed, record_property):
    seen = Week(server, seed).run()
    record_property("seen", dict(seen))
    for what in ("seating", "buy-in", "bet"):
        assert seen[f"{what} allowed"]
    assert seen["seating refused"] + seen["buy-in refused"] + seen["bet refused"]
