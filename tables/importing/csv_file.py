"""The cells of a CSV file."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as lazy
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
from tables.importing.questions import Question, Questions, Topic, Unclear

#: The page offers these. The command takes any that Python knows.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": lazy("UTF-16 (Excel's “Unicode Text”)"),
    "cp1252": lazy("Western European (Windows-1252)"),
    "mac-roman": lazy("Western European (Mac)"),
    "cp850": lazy("Western European (DOS)"),
    "cp1250": lazy("Central European (Windows-1250)"),
    "cp1257": lazy("Baltic (Windows-1257)"),
    "cp1251": lazy("Cyrillic (Windows-1251)"),
    "cp1253": lazy("Greek (Windows-1253)"),
    "cp1254": lazy("Turkish (Windows-1254)"),
    "cp1255": lazy("Hebrew (Windows-1255)"),
    "cp1256": lazy("Arabic (Windows-1256)"),
    "cp874": lazy("Thai (Windows-874)"),
    "cp1258": lazy("Vietnamese (Windows-1258)"),
    "gb18030": lazy("Simplified Chinese (GB 18030)"),
    "cp950": lazy("Traditional Chinese (Big5)"),
    "cp932": lazy("Japanese (Shift JIS)"),
    "cp949": lazy("Korean (Windows-949)"),
}
_SEPARATORS = ",;\t|"
_TOP_CHARACTERS = 100_000
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_END_MARK = "\uffff"


def csv_grids(content: bytes, most_rows: int, questions: Questions) -> list[Grid]:
    """One for each separator. The header shows which is right."""
    text = _decoded(content, questions)
    if not text or text.isspace():
        raise Refusal(_("The file is empty."))
    return [
        Grid(_top(text, separator), partial(_lines, text, separator, most_rows), "", separator)
        for separator in _SEPARATORS
    ]


def _decoded(content: bytes, questions: Questions) -> str:
    options = {name: str(label) for name, label in ENCODINGS.items()}
    said = questions.answer(Topic.ENCODING)
    question = Question(Topic.ENCODING, "", gettext("Encoding"), options, said, assumed="utf-8")
    questions.offer(question)
    encoding = said or question.assumed
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as fault:
        sentence = _(
            "Row {row} is not {encoding} text. Give the file's encoding, or save it as "
            "“CSV UTF-8” or as .xlsx."
        )
        row = content.count(b"\n", 0, fault.start) + 1
        raise Unclear(question, sentence, row=row, encoding=encoding.upper()) from None
    except (LookupError, ValueError):
        raise Unclear(question, _("“{name}” is not an encoding."), name=encoding[:40]) from None


def _top(text: str, separator: str) -> list[Line]:
    rows = islice(_split(text[:_TOP_CHARACTERS], separator), TOP)
    return [(number, cells[:WIDEST]) for number, cells in enumerate(rows, 1) if any(cells)]


def _lines(text: str, separator: str, most_rows: int, _width: int) -> Iterator[Line]:
    # Counting takes a fraction of the time that the rows themselves do.
    for count, _line in enumerate(_filled(text, separator)):
        if count > most_rows:
            raise too_many_rows(most_rows)
    return _filled(text, separator)


def _filled(text: str, separator: str) -> Iterator[Line]:
    # The end mark is swallowed by a quote that is never closed, as the rows before it would be.
    rows, number, line = _split(text, separator, _END_MARK), 0, None
    try:
        for number, cells in enumerate(rows, 1):
            if number > LAST_ROW:
                raise past_the_last_row()
            if any(cells):
                if line:
                    yield line
                line = number, cells[:WIDEST]
    except csv.Error:
        sentence = _("Row {row} has a quotation mark that is never closed, or far too long a cell.")
        raise Refusal(sentence, row=number + 1) from None
    if line != (number, [_END_MARK]):
        raise Refusal(_("Row {row} has a quotation mark that is never closed."), row=number)


def _split(text: str, separator: str, *more_lines: str) -> Iterator[list[str]]:
    # A StringIO would copy the text, at four bytes a character.
    lines = chain((line[0] for line in _LINE.finditer(text)), more_lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)
