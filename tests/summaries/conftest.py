from tests.pit.conftest import boss, clock, credit_table, table  # noqa: F401
