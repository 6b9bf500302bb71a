"""A sheet's values as people read them, on a page or in a terminal."""

from typing import Any, BinaryIO

from tables.audit.sheets.sheet import Column, Sheet, shown_of
from tables.models import Casino
from tables.wording.glossary import terms_in
from tables.wording.sentences import amount_text, number_text, percent_text

NOT_KNOWN = "–"


def cell_text(column: Column, value: Any) -> str:
    if value is None:
        return NOT_KNOWN if column.is_numeric else ""
    match column.kind:
        case "money":
            return amount_text(value)
        case "count":
            return number_text(value)
        case "number" | "hours":
            return number_text(value, 1)
        case "percent":
            return percent_text(value)
        case "time":
            return f"{Casino.current().local(value):%Y-%m-%d %H:%M:%S}"
    return str(value)


def write_text(sheet: Sheet, file: BinaryIO) -> None:
    columns = shown_of(sheet.columns)
    lines = [[str(column.title) for column in columns]]
    lines += [
        [_printable(cell_text(each, row.get(each.key))) for each in columns] for row in sheet.rows
    ]
    widths = [max(map(len, texts)) for texts in zip(*lines, strict=True)]
    for line in lines:
        cells = (
            text.rjust(width) if column.is_numeric else text.ljust(width)
            for column, width, text in zip(columns, widths, line, strict=True)
        )
        file.write(f"{'  '.join(cells).rstrip()}\n".encode())
    notes = [*map(str, terms_in(lines[0])), *sheet.notes]
    file.writelines(f"{_printable(note)}\n".encode() for note in notes)


def _printable(text: str) -> str:
    """Blank out control characters, so that a name cannot send the terminal an escape sequence."""
    return "".join(each if each.isprintable() else " " for each in text)
