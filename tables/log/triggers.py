"""The database itself refuses to change history."""

from itertools import product
from typing import Any

from django.apps import apps
from django.db import connections, transaction

from tables.core.event import KINDS
from tables.log import events  # noqa: F401
from tables.models.tray import Booked

_ROUTINE = tuple(sorted(name for name, kind in KINDS.items() if kind.is_routine))
#: The only deletions that are allowed.
_MAY_DELETE = {
    "tables_event": f"""OLD.kind IN {_ROUTINE} AND OLD.number > (
        SELECT "after" FROM tables_pack WHERE table_id = OLD.log AND upto >= OLD.number
        ORDER BY upto LIMIT 1
    )""",
    # An archive file holds all of it, or else another pack holds the rest.
    "tables_pack": """EXISTS (
        SELECT 1 FROM tables_archive AS file WHERE table_id = OLD.table_id AND upto > OLD."after"
        AND (upto >= OLD.upto OR EXISTS (
            SELECT 1 FROM tables_pack
            WHERE table_id = OLD.table_id AND upto = OLD.upto AND "after" = file.upto
        ))
    )""",
}
_FUNCTION = """
    CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF {unless} THEN RETURN OLD; END IF;
        RAISE integrity_constraint_violation USING MESSAGE = '{table} is append-only';
    END $$
"""
_POSTGRESQL = """
    CREATE OR REPLACE TRIGGER {name} BEFORE {action} ON {table}
    FOR EACH {each} EXECUTE FUNCTION {name}()
"""
_SQLITE = """
    CREATE TRIGGER {name} BEFORE {action} ON {table}
    WHEN ({unless}) IS NOT TRUE BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END
"""


def append_only_tables() -> list[str]:
    booked = (model for model in apps.get_models() if issubclass(model, Booked))
    others = ("event", "pack", "ledgerentry", "ruleset", "lockedday", "incidentnote", "explanation")
    return [*(f"tables_{name}" for name in others), *(model._meta.db_table for model in booked)]


def drop_triggers(using: str = "default", plan: object = True, **_signal: Any) -> None:
    """Runs before any migration, since SQLite cannot rebuild a table that a trigger names."""
    connection = connections[using]
    on = "" if connection.vendor == "sqlite" else " ON {}"
    with connection.cursor() as cursor:
        for table, action in product(append_only_tables(), ("update", "delete")) if plan else ():
            cursor.execute(f"DROP TRIGGER IF EXISTS {table}_no_{action}{on.format(table)}")


def install_triggers(using: str = "default", **_signal: Any) -> None:
    """Runs after every migrate, so at each server's start too."""
    connection, actions = connections[using], {"update": "ROW", "delete": "ROW"}
    existing = connection.introspection.table_names()
    with transaction.atomic(using), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            drop_triggers(using)
        else:
            actions["truncate"] = "STATEMENT"
            # Replacing a trigger locks its table, which would stall play at each server's start.
            cursor.execute("SELECT tgname FROM pg_trigger WHERE tgenabled = 'O'")
            present = {name for (name,) in cursor.fetchall()}
        for table, action in product(set(append_only_tables()).intersection(existing), actions):
            may_delete = action == "delete" and "tables_pack" in existing
            name, unless = f"{table}_no_{action}", may_delete and _MAY_DELETE.get(table)
            parts = {"name": name, "table": table, "action": action, "unless": unless or "1 = 0"}
            if connection.vendor == "sqlite":
                cursor.execute(_SQLITE.format(**parts))
                continue
            cursor.execute(_FUNCTION.format(**parts))
            if name not in present:
                cursor.execute(_POSTGRESQL.format(each=actions[action], **parts))
