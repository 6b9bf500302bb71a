from django.db import connection

from tables.models import statements


def test_postgresql_plans_a_statement_for_every_card_only_once(free_bet):
    codes = {statements.read_table("T1").code for _time in range(4)}

    assert codes == {"T1"}
    if connection.vendor == "postgresql":
        prepared = statements.rows_of("SELECT statement FROM pg_prepared_statements", [])
        assert any(sql.endswith("FROM tables_table WHERE code = $1") for (sql,) in prepared)
