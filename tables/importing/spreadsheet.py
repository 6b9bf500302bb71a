"""The rows of a CSV file or an Excel workbook, under whatever header its author gave them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext_noop as _

from tables.core.refusal import Refusal
from tables.importing.csv_file import csv_grids
from tables.importing.grid import tidy_cell, too_many_rows
from tables.importing.header import Columns, Header, find_header, ignored_titles, place_columns
from tables.importing.questions import Questions
from tables.importing.workbook import workbook_grids

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
#: A failed formula in Excel's languages or LibreOffice, and a column too narrow for its number.
_ERROR = re.compile(r"#(N/?[A-Z]|Н/Д|¡?¿?[A-ZÀ-ÝА-Я]+(/0)?[!?]|#+)|Err:[0-9]{3}")
#: What is left of a letter that an earlier program could not read.
_LOST_LETTER = re.compile("[\ufffd\ud800-\udfff]")
_PLACEHOLDER = re.compile(r"(?i:n/a|n\.a\.|null|none)|NaN|\\N|[-–—]+")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_TOTAL = (
    "((grand|sub)[ -]?)?totals?|totaal|totale|totalt|sum|count|(zwischen|gesamt)?summe|(ins)?gesamt"
    "|razem|celkem|итого|всего|合计|总计|合計|總計|합계"
)
_THINGS = "(player|member|card|employee|table|chip|row|record)s?|staff|value"
#: Such as "Total", "Total number of players: 25" and "(25 rows affected)".
_TOTAL_LABEL = re.compile(
    rf"\W*(({_TOTAL})( (number )?(of )?({_THINGS}))?(\W+\d.*)?"
    rf"|[\d,. ]+({_THINGS})( \w+){{0,2}})\W*",
    re.IGNORECASE,
)
_LONGEST_LABEL = 60
_FIGURE = re.compile(r"\W*(\d.*)?|[A-Z]{3} ?[\d,. ]+|=\w+\(.*")


class Row(NamedTuple):
    number: int
    #: The cells that are filled in, by column.
    cells: dict[str, str]
    #: The reason why the cells cannot be trusted, if there is one.
    fault: Refusal | None = None
    is_total: bool = False
    #: Every cell as it was written, with those of the ignored columns.
    line: Sequence[str] = ()

    def given(self, column: str) -> str:
        """The cell, or nothing if it holds only a placeholder such as "n/a"."""
        text = self.cells.get(column, "")
        return "" if _PLACEHOLDER.fullmatch(text) else text


class Spreadsheet(NamedTuple):
    header: Header
    columns: list[str]
    ignored: list[str]
    rows: Iterator[Row]


def read_spreadsheet(content: bytes, columns: Columns, questions: Questions) -> Spreadsheet:
    if len(content) > settings.LARGEST_IMPORT:
        sentence = _("The file is over {most} MB. Split it, or take out the unused columns.")
        raise Refusal(sentence, most=settings.LARGEST_IMPORT // 2**20)
    if content.startswith(_OLD_EXCEL):
        raise Refusal(_("This is an .xls file, or has a password. Save it as .xlsx, with none."))
    if content.startswith(_ZIP):
        grids = workbook_grids(content, columns.most_rows)
    else:
        grids = csv_grids(content, columns.most_rows, questions)
    header = find_header(grids, columns, questions)
    places = place_columns(header, columns, questions)
    rows = _rows(header, places, columns)
    return Spreadsheet(header, list(places), ignored_titles(header, places), rows)


def _rows(header: Header, places: Mapping[str, int], columns: Columns) -> Iterator[Row]:
    titles = {name: header.titles[at] for name, at in places.items() if header.titles[at]}
    lines = (line for line in header.grid.lines(len(header.titles)) if line[0] > header.row)
    for count, (number, cells) in enumerate(lines):
        if count == columns.most_rows:
            raise too_many_rows(columns.most_rows)
        written = {name: cells[at] for name, at in places.items() if at < len(cells)}
        # A list's lines stay apart when its white space is tidied.
        written |= {it: written[it].replace("\n", ";") for it in columns.lists if it in written}
        named = {name: text for name, cell in written.items() if (text := tidy_cell(cell))}
        # A listing made for printing repeats its header on each page, and has ruled lines.
        if named == titles or not any(map(_LETTER_OR_DIGIT.search, cells)):
            continue
        if _is_a_total(cells):
            yield Row(number, {}, is_total=True)
        else:
            yield Row(number, named, _slipped(header, cells, written) or _spoilt(named), line=cells)


def _is_a_total(cells: Sequence[str]) -> bool:
    """A total row has a label, and otherwise only figures."""
    words = [text for cell in cells if not _FIGURE.fullmatch(text := cell.strip())]
    if not words:
        words = [cell for cell in cells if cell.strip()]
    is_short = len(words) == 1 and len(words[0]) <= _LONGEST_LABEL
    return is_short and bool(_TOTAL_LABEL.fullmatch(words[0]))


def _slipped(header: Header, cells: Sequence[str], written: Mapping[str, str]) -> Refusal | None:
    """In CSV, a stray separator or quotation mark puts cells under the wrong titles."""
    if any(map(str.strip, cells[len(header.titles) :])):
        return Refusal(_("It has more cells than the header. Put “Smith, Jo” in quotes."))
    separator = header.grid.separator
    if separator and any("\n" in cell and separator in cell for cell in written.values()):
        return Refusal(_("A quotation mark is left open, so the row runs into the next."))
    return None


def _spoilt(named: Mapping[str, str]) -> Refusal | None:
    for column, text in named.items():
        if _ERROR.fullmatch(text):
            sentence = _("“{text}” under “{column}” is a spreadsheet's error. Mend or empty it.")
            return Refusal(sentence, text=text[:40], column=column)
        if _LOST_LETTER.search(text):
            sentence = _("A letter under “{column}” was lost when the file was saved. Retype it.")
            return Refusal(sentence, column=column)
    return None
