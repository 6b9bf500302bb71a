"""Refuses a workbook that is past a limit, by counting its tags, which is far quicker than parsing.

The counts are close, not exact. The child process's limits stop whatever gets past them.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import IO
from zipfile import ZipFile

from django.utils.translation import gettext_noop as _

from tables.core.refusal import Refusal
from tables.importing.grid import too_many_rows

#: A workbook is a zip file, which may hold far more than its size suggests.
LARGEST_UNPACKED = 250 * 2**20
MOST_SHEETS = 100
#: Empty cells count.
MOST_CELLS = 4_000_000
#: A piece is a row or a shared string. A cell is up to three elements.
_MOST = {"sheets": MOST_SHEETS, "cells": MOST_CELLS, "pieces": MOST_CELLS, "elements": 16_000_000}
#: openpyxl holds a whole piece in memory, or a whole part that has none, such as the styles.
_MOST_ELEMENTS_HELD = 500_000
#: A sheet as long as this is quickly read, so it may lie beside a short list.
_QUICKLY_READ_ROWS = 50_000
_END_OF_A_PIECE = re.compile(rb"<(?:/(?:\w+:)?(?:row|si)|row [^<>]*/)>")
_SHEET = re.compile(rb"<(?:\w+:)?sheet\s")
_CELL = re.compile(rb"<(?:\w+:)?c[\s/>]")
_CELLS_VALUE = re.compile(rb"[^>]</(?:\w+:)?(?:v|t></(?:\w+:)?is)>")


def check_size(archive: ZipFile, most_rows: int) -> None:
    if sum(part.file_size for part in archive.filelist) > LARGEST_UNPACKED:
        raise _holds_too_much()
    counts, most_rows = Counter[str](), max(most_rows, _QUICKLY_READ_ROWS)
    for part in archive.filelist:
        filled_rows = 0
        for text, pieces in _in_megabytes(archive.open(part)):
            counts.update(
                sheets=len(_SHEET.findall(text)),
                # The list of formulas has the same tag, and no rows.
                cells=len(_CELL.findall(text)) if pieces else 0,
                pieces=len(pieces),
                elements=_elements_in(text),
            )
            if any(counts[what] > most for what, most in _MOST.items()):
                raise _holds_too_much()
            filled_rows += len(list(filter(_CELLS_VALUE.search, pieces)))
            if filled_rows - 1 > most_rows:
                raise too_many_rows(most_rows)


def _in_megabytes(part: IO[bytes]) -> Iterator[tuple[bytes, list[bytes]]]:
    """Each megabyte of a part, and the pieces that end in it."""
    held, unfinished = 0, b""
    while text := part.read(2**20):
        *pieces, rest = _END_OF_A_PIECE.split(unfinished + text)
        held = _elements_in(rest) if pieces else held + _elements_in(text)
        # The XML parser reads a long tag again from its start each time that it is given more.
        is_one_tag = len(text) == 2**20 and b"<" not in text and part.name.endswith(".xml")
        if held > _MOST_ELEMENTS_HELD or is_one_tag:
            raise _holds_too_much()
        unfinished = rest[-(2**16) :]
        yield text, pieces


def _elements_in(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


def _holds_too_much() -> Refusal:
    sentence = _(
        "The workbook holds too much. The most is {megabytes} MB unpacked, {sheets} sheets and "
        "{cells} cells, empty ones included. Save only the one sheet, as CSV."
    )
    most = {"megabytes": LARGEST_UNPACKED // 2**20, "sheets": MOST_SHEETS}
    return Refusal(sentence, cells=f"{MOST_CELLS:,}", **most)
