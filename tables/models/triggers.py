"""The database itself refuses to change history."""

from itertools import product
from typing import Any

from django.db import connections

from tables.models.archive import ARCHIVED_KINDS

APPEND_ONLY_TABLES = (
    "tables_event", "tables_ledgerentry", "tables_ruleset",
    "tables_count", "tables_slip", "tables_slipvoid", "tables_drop", "tables_tie",
    "tables_fillrequest", "tables_fillissue", "tables_fillcancellation", "tables_creditreceipt",
    "tables_balanceslip", "tables_lockedday", "tables_ratingcard", "tables_archive",
)  # fmt: skip

#: The one deletion that is allowed. Installed triggers are not replaced, so a migration that
#: changes this, or that rebuilds tables_archive on SQLite, must first drop tables_event_no_delete.
_IS_ARCHIVED = f"""OLD.kind IN {tuple(sorted(ARCHIVED_KINDS))} AND EXISTS (
    SELECT 1 FROM tables_archive WHERE table_id = OLD.log AND upto >= OLD.number
)"""
_POSTGRESQL_FUNCTION = """
CREATE OR REPLACE FUNCTION {function}() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF {unless} THEN RETURN OLD; END IF;
    RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only';
END $$
"""
_TRIGGERS = {
    "postgresql": """
        CREATE OR REPLACE TRIGGER {table}_no_{action} BEFORE {action} ON {table}
        FOR EACH {each} EXECUTE FUNCTION {function}()
    """,
    "sqlite": """
        CREATE TRIGGER IF NOT EXISTS {table}_no_{action} BEFORE {action} ON {table}
        WHEN NOT ({unless}) BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END
    """,
}
_ALWAYS = {"function": "cutcard_append_only", "unless": "1 = 0"}
_UNLESS_ARCHIVED = {"function": "cutcard_archived_only", "unless": _IS_ARCHIVED}


def install_triggers(using: str = "default", **_signal: Any) -> None:
    """Runs after every migrate, since SQLite drops a table's triggers when it rebuilds it."""
    connection = connections[using]
    existing = connection.introspection.table_names()
    deleting_events = _UNLESS_ARCHIVED if "tables_archive" in existing else _ALWAYS
    with connection.cursor() as cursor:
        present, actions = set(), {"update": "ROW", "delete": "ROW"}
        if connection.vendor == "postgresql":
            actions["truncate"] = "STATEMENT"
            for rule in (_ALWAYS, deleting_events):
                cursor.execute(_POSTGRESQL_FUNCTION.format(**rule))
            # Replacing a trigger locks its table, which would stall play at each server's start.
            cursor.execute("SELECT tgname FROM pg_trigger WHERE tgenabled = 'O'")
            present = {name for (name,) in cursor.fetchall()}
        for table, action in product(set(APPEND_ONLY_TABLES).intersection(existing), actions):
            rule = deleting_events if (table, action) == ("tables_event", "delete") else _ALWAYS
            if f"{table}_no_{action}" not in present:
                trigger = _TRIGGERS[connection.vendor]
                cursor.execute(
                    trigger.format(table=table, action=action, each=actions[action], **rule)
                )
