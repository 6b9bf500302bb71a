"""The rows of a CSV file or an Excel workbook, under whatever header its author gave them."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from io import BytesIO, StringIO
from itertools import islice
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.utils.translation import gettext_noop as _

from tables import names
from tables.core.refusal import Refusal

#: A workbook is a zip file, which may hold far more than its size suggests.
LARGEST_UNPACKED = 250 * 2**20
#: The header is looked for in this many rows.
TOP = 50
WIDEST = 200
_TOP_CHARACTERS = 100_000
_SEPARATORS = ",;\t|"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
#: Excel keeps fifteen digits of a number.
_INEXACT = 10**15
#: Two ways of making a spreadsheet keep a number's leading zeros.
_KEPT_AS_TEXT = re.compile(r'="(.*)"|\'([0-9]+)')
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f]")
_DAMAGED = (BadZipFile, ParseError, LookupError, OSError, TypeError, ValueError, EOFError)

#: A row's number, as a spreadsheet program shows it, and its cells.
_Line = tuple[int, Sequence[str]]


class Columns(NamedTuple):
    #: Each column's name in the manual, and the other titles that it goes by.
    titles: Mapping[str, str]
    #: The header has all the columns of one of these.
    needed: Sequence[Sequence[str]]
    most_rows: int


class Row(NamedTuple):
    number: int
    #: The cells that are filled in, by column.
    cells: dict[str, str]
    #: The row has more cells than the header, so they may be under the wrong titles.
    is_too_long: bool


class Spreadsheet(NamedTuple):
    columns: list[str]
    ignored: list[str]
    rows: Iterator[Row]


def read_spreadsheet(content: bytes, columns: Columns) -> Spreadsheet:
    if len(content) > settings.LARGEST_IMPORT:
        sentence = _("The file is over {most} MB. Split it, or take out the unused columns.")
        raise Refusal(sentence, most=settings.LARGEST_IMPORT // 2**20)
    if content.startswith(_OLD_EXCEL):
        raise Refusal(_("This is an .xls file, or has a password. Save it as .xlsx, with none."))
    readings = _sheets(content) if content.startswith(_ZIP) else _as_csv(content, columns)
    found = {
        name: sheet for name, lines in readings if (sheet := _under_its_header(lines, columns))
    }
    if not found:
        sentence = _("There is no header with the columns {needed} in the first {top} rows.")
        needed = ", ".join(f"“{name}”" for name in columns.needed[0])
        raise Refusal(sentence, needed=needed, top=TOP)
    if len(found) > 1 and content.startswith(_ZIP):
        sentence = _("Several sheets have these columns: {sheets}. Save each as its own file.")
        raise Refusal(sentence, sheets=", ".join(found))
    return max(found.values(), key=lambda sheet: len(sheet.columns))


def match_key(text: str) -> str:
    """One key for "Card No.", "card_no" and "CARD NO"."""
    return "".join(filter(str.isalnum, text.casefold()))


def _under_its_header(lines: Iterator[_Line], columns: Columns) -> Spreadsheet | None:
    known = {
        match_key(title): name
        for name, others in columns.titles.items()
        for title in (name, *others.split(","))
        if title
    }
    for _number, header in islice(lines, TOP):
        found = [known.get(match_key(title), "") for title in header]
        if any(set(needed) <= set(found) for needed in columns.needed):
            places = _places(header, found)
            ignored = [it for place, it in enumerate(header) if it and place not in places.values()]
            rows = _rows(lines, header, places, columns.most_rows)
            return Spreadsheet(list(places), ignored, rows)
    return None


def _places(header: Sequence[str], found: list[str]) -> dict[str, int]:
    """The place of each column. If two titles could name it, the manual's own is taken."""
    places = {}
    for name in dict.fromkeys(filter(None, found)):
        rivals = [place for place, each in enumerate(found) if each == name]
        best = [place for place in rivals if match_key(header[place]) == match_key(name)] or rivals
        if len(best) > 1:
            sentence = _("“{one}” and “{other}” could each be the column “{name}”. Rename one.")
            raise Refusal(sentence, one=header[best[0]], other=header[best[1]], name=name)
        places[name] = best[0]
    return places


def _rows(
    lines: Iterable[_Line], header: Sequence[str], places: dict[str, int], most: int
) -> Iterator[Row]:
    # A listing made for printing repeats its header on each page.
    filled = (line for line in lines if any(line[1]) and line[1] != header)
    for count, (number, cells) in enumerate(filled):
        if count == most:
            raise Refusal(_("The file has over {most} rows. Split it."), most=f"{most:,}")
        named = {name: cells[at] for name, at in places.items() if at < len(cells) and cells[at]}
        yield Row(number, named, any(cells[len(header) :]))


def _as_csv(content: bytes, columns: Columns) -> Iterator[tuple[str, Iterator[_Line]]]:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as fault:
        sentence = _("Row {row} is not UTF-8 text. Save the file as “CSV UTF-8”, or as .xlsx.")
        raise Refusal(sentence, row=content.count(b"\n", 0, fault.start) + 1) from None
    if not text.strip():
        raise Refusal(_("The file is empty."))
    top = text[:_TOP_CHARACTERS].splitlines()[:TOP]
    for separator in _SEPARATORS:
        # Parse lines one by one, since with the wrong separator a quote may seem left open.
        lines = (next(csv.reader([it], delimiter=separator, skipinitialspace=True)) for it in top)
        if _under_its_header(enumerate(lines), columns):
            yield separator, _csv_lines(text, separator)


def _csv_lines(text: str, separator: str) -> Iterator[_Line]:
    # The end mark is swallowed by a quote that is never closed, as the rows before it would be.
    lines = StringIO(text + "\n\uffff", newline="")
    number, cells = 0, [""]
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
        ):
            if cells == ["\uffff"]:
                return
            if not (cells and cells[-1].endswith("\uffff")):
                yield number, [_tidy(cell) for cell in cells[:WIDEST]]
    except csv.Error:
        number += 1
    raise Refusal(_("Row {row} has a quotation mark that is never closed."), row=number)


def _sheets(content: bytes) -> Iterator[tuple[str, Iterator[_Line]]]:
    # It takes a fifth of a second to load, which no server that never imports need spend.
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in ZipFile(BytesIO(content)).filelist) > LARGEST_UNPACKED:
            raise Refusal(_("The workbook holds too much. Save only the one sheet, as CSV."))
        workbook = load_workbook(BytesIO(content), read_only=True, data_only=True)
    except _DAMAGED:
        raise _not_a_workbook() from None
    shown = (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible")
    return ((sheet.title, _sheet_lines(sheet)) for sheet in shown)


def _sheet_lines(sheet: Any) -> Iterator[_Line]:
    # Some programs write a wrong size for the sheet, beyond which nothing would be read.
    sheet.reset_dimensions()
    try:
        for number, cells in enumerate(sheet.iter_rows(), 1):
            texts = [_text_of(cell) for cell in cells[:WIDEST]]
            # A cell cannot slip to the right here, so a remark beside the table is no fault.
            yield number, texts + [""] * (WIDEST - len(texts)) if number <= TOP else texts
    except _DAMAGED:
        raise _not_a_workbook() from None


def _text_of(cell: Any) -> str:
    """A cell as Excel shows it, where that matters: 123 in the format 00000 is 00123."""
    value = cell.value
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else _tidy(str(value))
    if abs(value) >= _INEXACT:
        return f"{value:E}"
    number, format_ = Decimal(f"{value:.15g}"), cell.number_format or ""
    if format_.endswith("%"):
        return f"{(number * 100).normalize():f}%"
    is_padded = re.fullmatch(r'0[0 \\"-]*', format_) and number == int(number)
    return f"{int(number):0{format_.count('0')}}" if is_padded else f"{number:f}"


def _tidy(cell: str) -> str:
    text = names.tidy(_TERMINAL_CODES.sub("", cell))
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return kept[1] or kept[2] or "" if kept else text


def _not_a_workbook() -> Refusal:
    return Refusal(_("This is not an Excel workbook, or it is damaged. Save it as .xlsx or CSV."))
