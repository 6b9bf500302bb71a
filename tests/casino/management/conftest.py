from tests.office.conftest import pit  # noqa: F401
from tests.pit.conftest import clock, table  # noqa: F401
