"""The few statements that run for every card, as SQL that both databases take.

The ORM spends several times longer building each of these than the database does running it.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from django.db import connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model

from tables.models.table import Table

#: Both databases take these as they are.
_PLAIN = (str, int, bool, type(None))
#: A statement with more, such as an import's, will not come again.
_MOST_VALUES_PREPARED = 200
#: Each record, as `named`, with all of the same person's records, as `own`.
_RECORDS = """tables_player AS named
    JOIN tables_player AS own ON own.id = COALESCE(named.merged_into_id, named.id)
        OR own.merged_into_id = COALESCE(named.merged_into_id, named.id)"""


def read_table(code: str, *, locking: bool = False) -> Table:
    connection, names = connections["default"], tuple(_fields(Table))
    # On SQLite the transaction already holds the database's one write lock.
    # NO KEY lets the office give this table an alert, while the table waits for the office.
    lock = " FOR NO KEY UPDATE" if locking and connection.features.has_select_for_update else ""
    rows = rows_of(f"SELECT {_names(names)} FROM tables_table WHERE code = %s{lock}", [code])
    if not rows:
        raise Table.DoesNotExist(code)
    values = list(rows[0])
    for index, convert, column in _converters(Table):
        values[index] = convert(values[index], column, connection)
    return Table.from_db("default", names, values)


def names_of(players: list[int]) -> dict[int, str]:
    """Each as the person whom it has been merged into, if it has."""
    sql = f"""SELECT own.id, person.name FROM tables_player AS own
        JOIN tables_player AS person ON person.id = COALESCE(own.merged_into_id, own.id)
        WHERE own.id IN ({_marks(players)})"""
    return dict(rows_of(sql, players)) if players else {}


def exclusions_near(records: Sequence[int], keys: Sequence[str]) -> list[Any]:
    """The unlifted exclusions of whoever has one of the records, or a record with one of the keys.

    A row has the exclusion's id, that record's id and name, and the other names of both, as JSON.
    """
    keyed = f'SELECT player_id FROM tables_namekey WHERE "key" IN ({_marks(keys) or "NULL"})'
    own = " UNION ALL SELECT %s" * len(records)
    sql = f"""SELECT barred.id, named.id, named.name, named.other_names, barred.other_names
        FROM {_RECORDS}
        JOIN tables_exclusion AS barred ON barred.player_id = own.id
        WHERE named.id IN ({keyed}{own}) AND barred.lifted_at IS NULL"""
    return rows_of(sql, [*keys, *records])


def has_had_limits(players: list[int]) -> bool:
    """Whether any of these people has ever had a limit of their own, on any record."""
    sql = f"""SELECT 1 FROM {_RECORDS}
        JOIN tables_playerlimit AS chosen ON chosen.player_id = own.id
        WHERE named.id IN ({_marks(players)}) LIMIT 1"""
    return bool(players and rows_of(sql, players))


def is_only_a_name_among_limits(player: int) -> bool:
    """Whether anybody has ever had a limit, and this person has neither card nor birth date."""
    sql = f"""SELECT 1 WHERE EXISTS (SELECT 1 FROM tables_playerlimit) AND NOT EXISTS (
        SELECT 1 FROM {_RECORDS}
        WHERE named.id = %s AND (own.card_key <> '' OR own.born IS NOT NULL))"""
    return bool(rows_of(sql, [player]))


def is_on_the_staff(staff_id: int, role: str, table_code: str) -> bool:
    """Active in that role, and given either that table or every table."""
    given = "SELECT 1 FROM tables_staff_tables WHERE staff_id = tables_staff.id"
    sql = f"""SELECT 1 FROM tables_staff WHERE id = %s AND is_active AND role = %s
        AND (NOT EXISTS ({given}) OR EXISTS ({given} AND table_id = %s))"""
    return bool(rows_of(sql, [staff_id, role, table_code]))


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
    _execute(sql, [value for row in rows for value in prepared(model, row)])


def update_table(code: str, columns: Mapping[str, Any]) -> None:
    updates = ", ".join(f'"{name}" = %s' for name in columns)
    sql = f"UPDATE tables_table SET {updates} WHERE code = %s"
    _execute(sql, [*prepared(Table, columns), code])


def rows_of(sql: str, values: list[Any]) -> list[Any]:
    with _cursor_for(values) as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def _execute(sql: str, values: list[Any]) -> None:
    with _cursor_for(values) as cursor:
        cursor.execute(sql, values)


def _cursor_for(values: list[Any]) -> CursorWrapper:
    """SQLite keeps statements prepared without being asked."""
    connection: Any = connections["default"]
    prepares = connection.vendor == "postgresql" and len(values) <= _MOST_VALUES_PREPARED
    cursor: CursorWrapper = connection.preparing_cursor() if prepares else connection.cursor()
    return cursor


@cache
def _names(columns: tuple[str, ...]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


def _marks(values: Sequence[object]) -> str:
    return ", ".join(["%s"] * len(values))


def prepared(model: type[Model], row: Mapping[str, Any]) -> list[Any]:
    connection, fields = connections["default"], _fields(model)
    return [
        value if type(value) in _PLAIN else fields[name].get_db_prep_save(value, connection)
        for name, value in row.items()
    ]


@cache
def _fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.concrete_fields}


@cache
def _converters(model: type[Model]) -> list[tuple[int, Callable[..., Any], Any]]:
    """What the ORM would apply to each column that it reads."""
    connection = connections["default"]
    columns = [field.get_col(model._meta.db_table) for field in _fields(model).values()]
    return [
        (index, convert, column)
        for index, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
