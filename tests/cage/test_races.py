import json

import pytest

from tests.cage.racing import HEATS


@pytest.mark.database
def test_two_supervisors_acting_at_once_do_each_thing_once(casino):
    outcome = json.loads(casino.migrated().shell("from tests.cage.racing import race; race()"))
    assert outcome["heats"] == [dict.fromkeys(outcome["heats"][0], 1)] * HEATS
    assert outcome["slip_numbers"] == list(range(1, 4 * HEATS + 1))
