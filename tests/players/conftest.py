from tests.pit.conftest import clock, credit_table, table  # noqa: F401
