import json

import pytest

from tests.players.limits.racing import HEATS

pytestmark = pytest.mark.database


def test_only_one_table_spends_the_last_of_a_limit(casino):
    race = "from tests.players.limits.racing import race; race()"
    assert json.loads(casino.migrated().shell(race)) == [[200, 409, 409, 409]] * 2 * HEATS


def test_naming_a_sitting_and_editing_its_player_do_not_deadlock(casino):
    race = "from tests.players.limits.racing import naming_beside_an_edit as race; race()"
    assert json.loads(casino.migrated().shell(race)) == 1
