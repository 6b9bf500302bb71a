from tests.clock.conftest import server  # noqa: F401
from tests.players.limits.conftest import ada, chip, credit  # noqa: F401
