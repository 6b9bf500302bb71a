"""Workbooks, sound and unsound."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

#: XML for `with_rows`, how many times it is repeated, and what the refusal says.
PAST_A_LIMIT = {
    "a far row": (b'<row r="2000000000"><c r="A2000000000"><v>1</v></c></row>', 1, "past row"),
    "one row of empty cells": (b"<c/>", 20_000_000, "holds too much"),
    "rows of empty cells": (b"<row>" + b"<c/>" * 1000 + b"</row>", 5_000, "holds too much"),
    "one row again and again": (b'<row r="1"></row>', 4_000_001, "holds too much"),
    "an endless tag": (b"<" + b"a" * 3_000_000 + b"/>", 1, "holds too much"),
    "too many rows": (b"<row><c><v>1</v></c></row>", 150_001, "over 150,000 rows"),
    "a string that is not there": (b'<row><c t="s"><v>99</v></c></row>', 1, "damaged"),
    "a style that is not there": (b'<row><c s="99"><v>1</v></c></row>', 1, "damaged"),
}


def workbook(*rows, formats=None, copies=1):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cell, format_ in (formats or {}).items():
        book.active[cell].number_format = format_
    for _copy in range(copies - 1):
        book.copy_worksheet(book.active)
    book.save(file := BytesIO())
    return file.getvalue()


def with_rows(xml, header=("card number", "name")):
    """A workbook with this XML after its header, however wrong it is."""
    with ZipFile(BytesIO(workbook(header))) as old, ZipFile(file := BytesIO(), "w") as new:
        for name in old.namelist():
            part = old.read(name).replace(b"</sheetData>", xml + b"</sheetData>")
            new.writestr(name, part, ZIP_DEFLATED, compresslevel=1)
    return file.getvalue()
