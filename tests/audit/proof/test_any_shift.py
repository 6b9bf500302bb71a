"""Nothing that can really happen at a table is taken for tampering."""

from random import Random

import msgspec
import pytest

from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import verify
from tests.dealt_table import DealtTable
from tests.play.test_any_shift import Shift

STEPS = 200


@pytest.mark.django_db
@pytest.mark.parametrize("kind", ["chip", "credit"])
@pytest.mark.parametrize("game", ["free_bet", "classic"])
def test_a_shift_full_of_slips_verifies_at_every_step(game, kind):
    table = DealtTable(game, kind=kind)
    shift = Shift(table, Random(f"{game} {kind}"))
    trail = Trail(log="T1")
    for step in range(STEPS):
        shift.slip() if shift.chance.random() < 0.25 else shift.sensible_step()
        if step % 5 == 0:
            # As the nightly check does, it goes on from a stored trail.
            trail = msgspec.json.decode(msgspec.json.encode(trail), type=Trail)
            assert verify(trail).fault is None
    afresh = verify(Trail(log="T1"))
    assert afresh.fault is None
    assert afresh.rounds >= 2
