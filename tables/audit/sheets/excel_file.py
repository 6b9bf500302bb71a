"""A sheet as an Excel workbook, in memory that does not grow with it."""

from collections.abc import Callable
from itertools import chain, count, islice
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, BinaryIO

from tables.audit.sheets.sheet import Kind, Sheet
from tables.models import Casino

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.worksheet import Worksheet

#: Excel's limit, less the heading. Further rows go on to another worksheet.
MOST_ROWS = 1_048_575
_LONGEST_TITLE = 26
#: Each kind's number format and width.
_LOOKS: dict[Kind, tuple[str, int]] = {
    "text": ("@", 20),
    "id": ("0", 9),
    "count": ("#,##0", 10),
    "money": ("#,##0.00", 13),
    "percent": ("0.00%", 10),
    "number": ("#,##0.0", 10),
    "hours": ("#,##0.00", 10),
    "day": ("yyyy-mm-dd", 12),
    "time": ("yyyy-mm-dd hh:mm:ss", 20),
}


def write_excel(sheet: Sheet, file: BinaryIO) -> None:
    # Loaded on first use, since every start would wait for it.
    from xlsxwriter import Workbook

    rows = iter(sheet.rows)
    with TemporaryDirectory(prefix="cutcard-excel-") as scratch:
        options = {"constant_memory": True, "remove_timezone": True, "use_zip64": True}
        workbook = Workbook(file, options | {"tmpdir": scratch})
        for number in count(1):
            title = sheet.title[:_LONGEST_TITLE] + (f" {number}" if number > 1 else "")
            _add_worksheet(workbook, Sheet(title, sheet.columns, islice(rows, MOST_ROWS)))
            if (row := next(rows, None)) is None:
                break
            rows = chain([row], rows)
        workbook.close()


def _add_worksheet(workbook: "Workbook", sheet: Sheet) -> None:
    worksheet = workbook.add_worksheet(sheet.title)
    heading = workbook.add_format({"bold": True, "bottom": 1})
    cells = []
    for place, column in enumerate(sheet.columns):
        number_format, width = _LOOKS[column.kind]
        worksheet.set_column(place, place, max(width, len(str(column.title)) + 4))
        worksheet.write_string(0, place, str(column.title), heading)
        look = workbook.add_format({"num_format": number_format})
        cells.append((place, column.key, look, *_writing(worksheet, column.kind)))
    line = 0
    for line, row in enumerate(sheet.rows, start=1):
        for place, key, look, write, convert in cells:
            if (value := row.get(key)) not in (None, ""):
                write(line, place, convert(value), look)
    worksheet.freeze_panes(1, 0)
    worksheet.autofilter(0, 0, line, len(sheet.columns) - 1)


def _writing(worksheet: "Worksheet", kind: Kind) -> tuple[Callable[..., int], Callable[[Any], Any]]:
    local = Casino.current().local
    match kind:
        case "text":
            return worksheet.write_string, str
        case "money":
            return worksheet.write_number, lambda cents: cents / 100
        case "day":
            return worksheet.write_datetime, lambda day: day
        case "time":
            return worksheet.write_datetime, lambda at: local(at).replace(microsecond=0)
    return worksheet.write_number, float
