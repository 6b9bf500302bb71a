"""The few statements that run for every card, as SQL that both databases take.

The ORM spends several times longer building each of these than the database does running it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import connections
from django.db.models import Field, Model

from tables.models import Event, Player, Sitting, Table

M = TypeVar("M", bound=Model)

#: Both databases take these as they are. No statement here writes a JSON column.
_PLAIN = (str, int, bool, type(None))


def lock_table(code: str) -> Table:
    # On SQLite the transaction already holds the database's one write lock.
    lock = " FOR UPDATE" if connections["default"].features.has_select_for_update else ""
    for table in _select(Table, f"code = %s{lock}", [code]):
        return table
    raise Table.DoesNotExist(code)


def open_sittings(table_code: str) -> list[Sitting]:
    sittings = _select(Sitting, "table_id = %s AND ended_at IS NULL", [table_code])
    if named := [sitting.player_id for sitting in sittings if sitting.player_id]:
        players = {row.id: row for row in _select(Player, f"id IN ({_marks(named)})", named)}
        for sitting in sittings:
            sitting.player = players.get(sitting.player_id or 0)
    return sittings


def receipt_for(table_code: str, command_id: UUID) -> int | None:
    """The number of the event that answered this command, if it has come before."""
    sql = "SELECT number FROM tables_event WHERE command_id = %s AND log = %s"
    with connections["default"].cursor() as cursor:
        cursor.execute(sql, _prepared(Event, {"command_id": command_id, "log": table_code}))
        found = cursor.fetchone()
    return int(found[0]) if found else None


def insert(
    model: type[Model], rows: Sequence[Mapping[str, Any]], replacing: tuple[str, ...] = ()
) -> None:
    """Every row has the same columns. `replacing` names those that make a row the same row."""
    columns = tuple(rows[0])
    values = ", ".join([f"({_marks(columns)})"] * len(rows))
    sql = f"INSERT INTO {model._meta.db_table} ({_names(columns)}) VALUES {values}"
    if replacing:
        updates = ", ".join(f'"{name}" = excluded."{name}"' for name in columns)
        sql += f" ON CONFLICT ({_names(replacing)}) DO UPDATE SET {updates}"
    _execute(sql, [value for row in rows for value in _prepared(model, row)])


def update_table(code: str, columns: Mapping[str, Any]) -> None:
    updates = ", ".join(f'"{name}" = %s' for name in columns)
    sql = f"UPDATE tables_table SET {updates} WHERE code = %s"
    _execute(sql, [*_prepared(Table, columns), code])


@contextmanager
def undone_by(trouble: type[Exception]) -> Iterator[None]:
    """A savepoint, made only when something is about to be written. The commit releases it."""
    connection, savepoint = connections["default"], None

    def save_first(execute: Callable[..., Any], sql: str, *details: Any) -> Any:
        nonlocal savepoint
        if savepoint is None and not sql.startswith("SELECT"):
            # Making it comes through here too.
            savepoint = ""
            savepoint = connection.savepoint()
        return execute(sql, *details)

    try:
        with connection.execute_wrapper(save_first):
            yield
    except trouble:
        if savepoint:
            connection.savepoint_rollback(savepoint)
        raise


def _select(model: type[M], where: str, values: list[Any]) -> list[M]:
    connection, names = connections["default"], tuple(_fields(model))
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {_names(names)} FROM {model._meta.db_table} WHERE {where}", values)
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for index, column, convert in _converters(model):
            row[index] = convert(row[index], column, connection)
    return [model.from_db("default", names, row) for row in rows]


def _execute(sql: str, values: list[Any]) -> None:
    with connections["default"].cursor() as cursor:
        cursor.execute(sql, values)


def _names(columns: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


def _marks(values: Sequence[object]) -> str:
    return ", ".join(["%s"] * len(values))


def _prepared(model: type[Model], row: Mapping[str, Any]) -> list[Any]:
    connection, fields = connections["default"], _fields(model)
    return [
        value if type(value) in _PLAIN else fields[name].get_db_prep_save(value, connection)
        for name, value in row.items()
    ]


@cache
def _fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.concrete_fields}


@cache
def _converters(model: type[Model]) -> list[tuple[int, Any, Callable[..., Any]]]:
    """What the ORM would do to each column that it reads."""
    connection = connections["default"]
    columns = [field.get_col(model._meta.db_table) for field in _fields(model).values()]
    return [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
