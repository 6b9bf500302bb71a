from tests.pit.conftest import clock  # noqa: F401
