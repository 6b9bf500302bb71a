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
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext_noop as _

from tables.core.refusal import Refusal
from tables.importing.grid import LAST_ROW, TOP, WIDEST, Grid, Line, past_the_last_row
from tables.importing.workbook_size import check_size

#: Excel keeps fifteen digits of a number.
_INEXACT = 10**15

# It warns of each feature that would be lost if the workbook were saved again.
warnings.filterwarnings("ignore", module="openpyxl")


def workbook_grids(content: bytes, most_rows: int) -> list[Grid]:
    """One for each sheet that is not hidden."""
    # It takes a fifth of a second to load, which no server that never imports need spend.
    from openpyxl import load_workbook

    with _damage_refused():
        check_size(ZipFile(BytesIO(content)), most_rows)
        book = load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)
    return [
        Grid(list(_lines(sheet, WIDEST, TOP)), partial(_lines, sheet), sheet.title)
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    ]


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
