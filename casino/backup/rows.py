"""Every row, as JSON Lines that name no database's types.

The models come from the migrations and not from today's code, so a backup can be taken before an
upgrade and restored after it.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from zipfile import ZipFile

import msgspec
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from tables.core.progress import report_progress
from tables.log.triggers import drop_triggers
from tables.models.connections import one_moment

APP = "tables"
BATCH = 2000


def last_applied_migration() -> str | None:
    applied = MigrationExecutor(connection).loader.applied_migrations
    return max((name for app, name in applied if app == APP), default=None)


def is_known(migration: str) -> bool:
    return (APP, migration) in MigrationExecutor(connection).loader.graph.nodes


def holds_records() -> bool:
    """Whether the database has any event or staff. Merely starting a server makes none."""
    if "tables_event" not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM tables_event UNION ALL SELECT 1 FROM tables_staff LIMIT 1")
        return cursor.fetchone() is not None


def dump(backup: ZipFile, migration: str, watch: Callable[[], None]) -> dict[str, int]:
    """Returns how many rows each database table has."""
    counts = {}
    with one_moment():
        for model in _models_at(migration):
            name, columns = model._meta.db_table, [f.attname for f in model._meta.concrete_fields]
            rows = model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH)
            counts[name] = 0
            with backup.open(f"rows/{name}.jsonl", "w", force_zip64=True) as file:
                file.write(msgspec.json.encode(columns) + b"\n")
                while batch := list(islice(rows, BATCH)):
                    file.write(msgspec.json.Encoder().encode_lines(batch))
                    counts[name] += len(batch)
                    report_progress(sum(counts.values()))
                    watch()
    return counts


def load(backup: ZipFile, migration: str, total: int) -> dict[str, int]:
    """Call it inside a transaction, on a database that `prepare` has made ready."""
    models = _models_at(migration)
    counts = dict.fromkeys((model._meta.db_table for model in models), 0)
    for model in models:
        for loaded in _load_model(backup, model):
            counts[model._meta.db_table] += loaded
            report_progress(sum(counts.values()), total)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return counts


def column(backup: ZipFile, table: str, name: str) -> list[str]:
    """Empty if the backup is from a release that had no such table."""
    if f"rows/{table}.jsonl" not in backup.namelist():
        return []
    with backup.open(f"rows/{table}.jsonl") as file:
        place = msgspec.json.decode(file.readline()).index(name)
        return [msgspec.json.decode(line)[place] for line in file]


def prepare(migration: str) -> None:
    drop_triggers()
    MigrationExecutor(connection).migrate([(APP, migration)])


def _load_model(backup: ZipFile, model: type[Model]) -> Iterator[int]:
    """Yields the number of rows in each batch, once it is in."""
    quote = connection.ops.quote_name
    table = quote(model._meta.db_table)
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    # A proxy for the connection would be looked up again for every value.
    database = transaction.get_connection()
    with backup.open(f"rows/{model._meta.db_table}.jsonl") as file, connection.cursor() as cursor:
        fields = [by_name[name] for name in msgspec.json.decode(file.readline())]
        columns = ", ".join(quote(str(field.column)) for field in fields)
        insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
        # Starting a server leaves a row of settings behind.
        cursor.execute(f"DELETE FROM {table}")
        while lines := list(islice(file, BATCH)):
            rows = [
                [
                    field.get_db_prep_save(field.to_python(value), database)
                    for field, value in zip(fields, msgspec.json.decode(line), strict=True)
                ]
                for line in lines
            ]
            cursor.executemany(insert, rows)
            yield len(rows)


def _models_at(migration: str) -> list[type[Model]]:
    state = MigrationExecutor(connection).loader.project_state((APP, migration))
    return list(state.apps.get_app_config(APP).get_models(include_auto_created=True))
