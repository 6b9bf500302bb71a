"""An operator's list of barcodes or RFID tags and their cards, as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Callable
from pathlib import Path

from devices.faces import face

LARGEST_FILE = 1_000_000
MOST_PROBLEMS_SHOWN = 20
SEPARATORS = ",;\t|"
CODE_HEADINGS = ("code", "barcode", "tag")
CARD_HEADING = "card"
CODE = re.compile(r"[!-~][ -~]{0,63}")
#: What a spreadsheet makes of a code that it takes for a number: 1.23E+12, 1010.0 or 1,010.
REWRITTEN_NUMBER = re.compile(r"\d+([.,]\d+)?E[+-]\d+|\d+[.,]0+|\d{1,3}([., ']\d{3})+([.,]0+)?")

SPELLINGS = {
    "ACE": "A", "JACK": "J", "QUEEN": "Q", "KING": "K",
    "SPADES?|♠": "S", "HEARTS?|♥": "H", "CLUBS?|♣": "C", "DIAMONDS?|♦": "D",
    r"\bOF\b|\s|\ufe0f": "",
}  # fmt: skip

Row = list[str]


class CodeListError(ValueError):
    pass


def read_code_list(
    path: Path, objection_to_code: Callable[[str], str | None] = lambda _code: None
) -> dict[str, str]:
    """The card for each code, with codes in upper case. Refuses the list if any row is wrong."""
    rows = _read_rows(path)
    first_row, code_column, card_column = _find_columns(rows)
    cards: dict[str, str] = {}
    row_of: dict[str, int] = {}
    problems = []
    for number, row in enumerate(rows[first_row:], first_row + 1):
        code, name = _cell(row, code_column).upper(), _cell(row, card_column)
        if not code and not name:
            continue
        if problem := _problem(code, name, row_of.get(code)) or objection_to_code(code):
            problems.append(f"{path}, row {number}: {problem}")
        cards[code] = _card(name) or ""
        row_of.setdefault(code, number)
    if len(problems) > MOST_PROBLEMS_SHOWN:
        problems[MOST_PROBLEMS_SHOWN:] = [f"and {len(problems) - MOST_PROBLEMS_SHOWN} more rows."]
    if problems:
        raise CodeListError("\n".join(problems))
    if not cards:
        raise CodeListError(f"{path} lists no cards. It needs two columns, headed code and card.")
    return cards


def _read_rows(path: Path) -> list[Row]:
    try:
        # Codes are ASCII, so a title or a note in another encoding does no harm.
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(LARGEST_FILE + 1)
        if len(text) > LARGEST_FILE:
            raise CodeListError(f"{path} is over 1 MB, which is too large for a code list.")
        if "\0" in text:
            raise CodeListError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".')
        return max((_split(text, separator) for separator in SEPARATORS), key=_rows_with_columns)
    except (OSError, csv.Error) as error:
        raise CodeListError(f"Cannot read {path}: {error}.") from error


def _split(text: str, separator: str) -> list[Row]:
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in rows]


def _rows_with_columns(rows: list[Row]) -> int:
    return sum(len(row) > 1 for row in rows)


def _find_columns(rows: list[Row]) -> tuple[int, int, int]:
    """Where the list starts, below any title and heading, and its code and card columns."""
    for index, row in enumerate(rows):
        headings = [cell.lower() for cell in row]
        for code_heading in CODE_HEADINGS:
            if code_heading in headings and CARD_HEADING in headings:
                return index + 1, headings.index(code_heading), headings.index(CARD_HEADING)
    below_title = (index for index, row in enumerate(rows) if _cell(row, 1))
    return next(below_title, len(rows)), 0, 1


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def _card(name: str) -> str | None:
    name = name.upper()
    for spelling, letter in SPELLINGS.items():
        name = re.sub(spelling, letter, name)
    return face(name)


def _problem(code: str, name: str, earlier_row: int | None) -> str | None:
    if not _card(name):
        return f"{name[:40]!r} is not a card, such as AS or 10H. The columns are code and card."
    if not CODE.fullmatch(code):
        return f"{code[:70]!r} is not a code, which is 1 to 64 plain letters, digits or signs."
    if REWRITTEN_NUMBER.fullmatch(code):
        return f"a spreadsheet has rewritten a code as {code}. Format that column as text."
    if earlier_row:
        return f"the code {code} is already in row {earlier_row}."
    return None
