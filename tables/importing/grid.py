"""A file's cells as text, before anything is known of its header."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from tables import names
from tables.core.refusal import Refusal

#: The header is looked for in this many rows, and this many columns.
TOP, WIDEST = 50, 200
#: Empty rows count here. It leaves room for the longest list, with its lines spaced out.
LAST_ROW = 3_000_000
#: No column's value is nearly this long.
LONGEST_CELL = 5_000
#: Two ways of making a spreadsheet keep a number's leading zeros.
_KEPT_AS_TEXT = re.compile(r'="(.*)"|\'([0-9]+)')
#: A terminal's codes, and the marks of direction and width that come with pasted text.
_UNSEEN = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)

#: A row's number, as a spreadsheet program shows it, and its cells.
Line = tuple[int, Sequence[str]]


class Grid(NamedTuple):
    """A workbook's sheet, or a CSV file as one separator divides it."""

    #: The rows that are filled in, among the first TOP.
    top: list[Line]
    #: Given the header's width, this reads every row that is filled in.
    lines: Callable[[int], Iterator[Line]]
    sheet: str = ""
    separator: str = ""


def tidy_cell(cell: str) -> str:
    text = names.tidy(_UNSEEN.sub("", cell[:LONGEST_CELL]))
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return kept[1] or kept[2] or "" if kept else text


def too_many_rows(most: int) -> Refusal:
    return Refusal(_("The file has over {most} rows. Split it."), most=f"{most:,}")


def past_the_last_row() -> Refusal:
    sentence = _("The file goes on past row {last}. Copy the list to a new file.")
    return Refusal(sentence, last=f"{LAST_ROW:,}")
