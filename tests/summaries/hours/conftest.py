from tests.audit.conftest import clock  # noqa: F401
