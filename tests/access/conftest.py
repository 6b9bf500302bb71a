import json

import pytest

from tests.access.caller import Caller
from tests.running_casino import RunningCasino


@pytest.fixture(scope="module")
def real_casino(tmp_path_factory):
    with RunningCasino(tmp_path_factory.mktemp("real")) as running:
        yield running.migrated().serve()


@pytest.fixture(scope="module")
def callers(real_casino):
    cast = json.loads(real_casino.shell("from tests.access.cast import seed; seed()"))
    return {name: Caller(real_casino.port, **holds) for name, holds in cast.items()}
