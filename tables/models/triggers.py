"""The database itself refuses to change history."""

from typing import Any

from django.db import connections

APPEND_ONLY_TABLES = (
    "tables_event", "tables_ledgerentry", "tables_ruleset",
    "tables_count", "tables_slip", "tables_slipvoid", "tables_drop", "tables_tie",
    "tables_fillrequest", "tables_fillissue", "tables_fillcancellation", "tables_creditreceipt",
    "tables_balanceslip", "tables_lockedday", "tables_ratingcard",
)  # fmt: skip

_POSTGRESQL_FUNCTION = """
CREATE OR REPLACE FUNCTION cutcard_append_only() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only';
END $$
"""
_TRIGGERS = {
    "postgresql": """
        CREATE OR REPLACE TRIGGER {table}_no_{action} BEFORE {action} ON {table}
        FOR EACH ROW EXECUTE FUNCTION cutcard_append_only()
    """,
    "sqlite": """
        CREATE TRIGGER IF NOT EXISTS {table}_no_{action} BEFORE {action} ON {table}
        BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END
    """,
}


def install_triggers(using: str = "default", **_signal: Any) -> None:
    """Runs after every migrate, since SQLite drops a table's triggers when it rebuilds it."""
    connection = connections[using]
    existing = connection.introspection.table_names()
    with connection.cursor() as cursor:
        present = set()
        if connection.vendor == "postgresql":
            cursor.execute(_POSTGRESQL_FUNCTION)
            # Replacing a trigger locks its table, which would stall play at each server's start.
            cursor.execute("SELECT tgname FROM pg_trigger WHERE tgenabled = 'O'")
            present = {name for (name,) in cursor.fetchall()}
        for table in set(APPEND_ONLY_TABLES).intersection(existing):
            for action in ("update", "delete"):
                if f"{table}_no_{action}" not in present:
                    cursor.execute(_TRIGGERS[connection.vendor].format(table=table, action=action))
