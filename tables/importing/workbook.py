"""The cells of an Excel workbook, as Excel shows them.

openpyxl reads it, since python-calamine gives "#N/A" as an empty cell and drops number formats,
and with them a card's leading zeros.
"""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from functools import partial
from io import BytesIO
from typing import IO, Any
from zipfile import ZipFile

from django.utils.translation import gettext_noop as _

from tables.core.refusal import Refusal
from tables.importing.grid import (
    LAST_ROW,
    TOP,
    WIDEST,
    Grid,
    Line,
    past_the_last_row,
    too_many_rows,
)

#: A workbook is a zip file, which may hold far more than its size suggests.
LARGEST_UNPACKED = 250 * 2**20
MOST_SHEETS = 100
#: Empty cells count. A cell is up to three XML elements.
MOST_CELLS = 4_000_000
#: openpyxl holds a whole row in memory, or a whole part that has no rows, such as the styles.
_MOST_ELEMENTS_HELD = 500_000
#: A sheet as long as this is quickly read, so it may lie beside a short list.
_QUICKLY_READ_ROWS = 50_000
_END_OF_ROW_OR_STRING = re.compile(rb"</(?:\w+:)?(?:row|si)>")
_CELL = re.compile(rb"<(?:\w+:)?c[ />]")
_ROW_WITH_A_VALUE = re.compile(rb"[^>]</(?:\w+:)?(?:v|t></(?:\w+:)?is)>")
#: Excel keeps fifteen digits of a number.
_INEXACT = 10**15

# It warns of each feature that would be lost if the workbook were saved again.
warnings.filterwarnings("ignore", module="openpyxl")


def workbook_grids(content: bytes, most_rows: int) -> list[Grid]:
    """One for each sheet that is not hidden."""
    # It takes a fifth of a second to load, which no server that never imports need spend.
    from openpyxl import load_workbook

    with _damage_refused():
        _check_size(ZipFile(BytesIO(content)), max(most_rows, _QUICKLY_READ_ROWS))
        book = load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)
    if len(book.worksheets) > MOST_SHEETS:
        raise _holds_too_much()
    return [
        Grid(list(_lines(sheet, WIDEST, TOP)), partial(_lines, sheet), sheet.title)
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    ]


def _check_size(archive: ZipFile, most_rows: int) -> None:
    """Count what the parts hold without parsing them, which is many times quicker."""
    if sum(part.file_size for part in archive.filelist) > LARGEST_UNPACKED:
        raise _holds_too_much()
    cells = elements = 0
    for part in archive.filelist:
        rows = 0
        for text, pieces in _rows_of_xml(archive.open(part)):
            cells += len(_CELL.findall(text)) if pieces else 0
            elements += _elements_in(text)
            rows += sum(1 for _found in filter(_ROW_WITH_A_VALUE.search, pieces))
            if rows - 1 > most_rows:
                raise too_many_rows(most_rows)
            if cells > MOST_CELLS or elements > 4 * MOST_CELLS:
                raise _holds_too_much()


def _rows_of_xml(part: IO[bytes]) -> Iterator[tuple[bytes, list[bytes]]]:
    """Each megabyte of a part, and the rows that end in it."""
    held, unfinished = 0, b""
    while text := part.read(2**20):
        *pieces, rest = _END_OF_ROW_OR_STRING.split(unfinished + text)
        held = _elements_in(rest) if pieces else held + _elements_in(text)
        if held > _MOST_ELEMENTS_HELD:
            raise _holds_too_much()
        unfinished = rest[-(2**16) :]
        yield text, pieces


def _elements_in(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


def _lines(sheet: Any, width: int, last_row: int | None = None) -> Iterator[Line]:
    # Some programs write a wrong size for the sheet, beyond which nothing would be read.
    sheet.reset_dimensions()
    previous = None
    with _damage_refused():
        for number, cells in enumerate(sheet.iter_rows(max_row=last_row, max_col=width), 1):
            if number > LAST_ROW:
                raise past_the_last_row()
            # openpyxl gives one and the same tuple for all the rows that a sheet leaves out.
            if cells is not previous and any(texts := [_text_of(cell) for cell in cells]):
                yield number, texts
            previous = cells


def _text_of(cell: Any) -> str:
    """A cell as Excel shows it, where that matters: 123 in the format 00000 is 00123."""
    value = cell.value
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    if abs(value) >= _INEXACT:
        return f"{value:E}"
    number, format_ = Decimal(f"{value:.15g}"), cell.number_format or ""
    if format_.endswith("%"):
        return f"{(number * 100).normalize():f}%"
    is_padded = re.fullmatch(r'0[0 \\"-]*', format_) and number == int(number)
    return f"{int(number):0{format_.count('0')}}" if is_padded else f"{number:f}"


@contextmanager
def _damage_refused() -> Iterator[None]:
    """Damage comes out of zipfile, zlib and openpyxl as almost any kind of exception."""
    try:
        yield
    except (Refusal, MemoryError):
        raise
    except Exception:
        sentence = _("This is not an Excel workbook, or it is damaged. Save it as .xlsx or CSV.")
        raise Refusal(sentence) from None


def _holds_too_much() -> Refusal:
    sentence = _(
        "The workbook holds too much: over {megabytes} MB unpacked, {sheets} sheets or {cells} "
        "cells, empty ones included, or rows or styles past Excel's own limits. Save only the one "
        "sheet, as CSV."
    )
    most = {"megabytes": LARGEST_UNPACKED // 2**20, "sheets": MOST_SHEETS}
    return Refusal(sentence, cells=f"{MOST_CELLS:,}", **most)
