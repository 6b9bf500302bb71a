"""A sheet as CSV or as JSON."""

import csv
from collections.abc import Callable, Iterator
from datetime import date
from io import TextIOWrapper
from typing import Any, BinaryIO

import msgspec

from tables.audit.sheets.sheet import Kind, Sheet
from tables.core.money import to_decimal
from tables.models import Casino

_FORMULA_SIGNS = ("=", "+", "-", "@")


def write_csv(sheet: Sheet, file: BinaryIO) -> None:
    text = TextIOWrapper(file, encoding="utf-8", newline="")
    # Quoted, a semicolon in a name cannot start a new cell where that is the usual separator.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    csv.writer(text).writerow(column.key for column in sheet.columns)
    writer.writerows(_plain_rows(sheet, _never_a_formula))
    text.detach()


def write_json(sheet: Sheet, file: BinaryIO) -> None:
    keys = [column.key for column in sheet.columns]
    file.write(b"[")
    for index, values in enumerate(_plain_rows(sheet, str)):
        file.write(b",\n" if index else b"\n")
        file.write(msgspec.json.encode(dict(zip(keys, values, strict=True))))
    file.write(b"\n]\n")


def _plain_rows(sheet: Sheet, as_text: Callable[[Any], str]) -> Iterator[list[Any]]:
    local = Casino.current().local
    spellings: dict[Kind, Callable[[Any], Any]] = {
        "text": as_text,
        "id": int,
        "count": int,
        "money": to_decimal,
        "percent": lambda fraction: round(float(fraction), 6),
        "number": lambda number: round(float(number), 2),
        "hours": lambda hours: round(float(hours), 6),
        "day": date.isoformat,
        "time": lambda at: local(at).isoformat(" ", "seconds"),
    }
    columns = [(column.key, spellings[column.kind]) for column in sheet.columns]
    for row in sheet.rows:
        yield [None if (value := row.get(key)) is None else spell(value) for key, spell in columns]


def _never_a_formula(value: Any) -> str:
    text = str(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text
