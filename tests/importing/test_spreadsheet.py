"""A file as people save it reads like a clean one, or is refused with the cause."""

from datetime import datetime

import pytest

from tables.core.refusal import Refusal
from tables.importing.players import COLUMNS
from tables.importing.spreadsheet import read_spreadsheet
from tests.importing.files import workbook

CLEAN = 'card number,name,excluded\n00123,Zoë Müller,no\n456,"Smith, Jo",yes\n'
HEADER = ["Card No.", "Name", "Excluded?"]
ROWS = [
    {"card number": "00123", "name": "Zoë Müller", "excluded": "no"},
    {"card number": "456", "name": "Smith, Jo", "excluded": "yes"},
]
AS_SAVED = {
    "clean": CLEAN,
    "by Excel": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "on an old Mac": CLEAN.replace("\n", "\r"),
    "with a title": 'Members, "all"\n\n' + CLEAN + ",,\n\n",
    "semicolons": 'sep=;\nNAME;Tier;Card_Number;Excluded\nZoë Müller;1;="00123";no\n'
    "Smith, Jo;2;456;yes",
    "quoted semicolons": '"card";"name";"excluded"\n"00123";"Zoë Müller";"no"\n'
    '"456";"Smith, Jo";"yes"',
    "tabs": "card number\tname\texcluded\n'00123\t Zoe\u0308\u00a0Müller\0\tno\n"
    "456\tSmith, Jo\tyes",
    "for printing": CLEAN.replace("\n456", "\ncard number,name,excluded\n456"),
    "a workbook": workbook(
        ["Members"], [], HEADER, [123, "Zoë Müller", "no", "remark"], [456, "Smith, Jo", "yes"],
        formats={"A4": "00000"},
    ),
}  # fmt: skip
REFUSED = {
    "The file is empty": "\n",
    "no header": "id,who\n1,Ada",
    "Row {row} is not UTF-8": CLEAN.encode("cp1252"),
    "never closed": 'card number,name\n1,"Ada\n2,Bo\n',
    "could each be": "card,card no,name\n1,2,Ada",
    "Several sheets": workbook(HEADER, copies=2),
    "damaged": workbook(HEADER)[:900],
    ".xls file": b"\xd0\xcf\x11\xe0" + bytes(100),
    "rows. Split it": CLEAN + "7,Bo\n8,Cy\n",
}


def cells_of(content):
    content = content.encode() if isinstance(content, str) else content
    rows = list(read_spreadsheet(content, COLUMNS._replace(most_rows=3)).rows)
    assert not any(row.is_too_long for row in rows)
    return [row.cells for row in rows]


@pytest.mark.parametrize("how", AS_SAVED)
def test_a_file_reads_the_same_however_it_was_saved(how):
    assert cells_of(AS_SAVED[how]) == ROWS


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal) as refusal:
        cells_of(REFUSED[cause])
    assert cause in refusal.value.sentence


def test_a_workbooks_cells_read_as_excel_shows_them():
    row = [0.027, 12.5, True, datetime(2027, 3, 1), 1234567890123456789]  # noqa: DTZ001
    content = workbook(
        ["card", "name", "excluded", "last day", "surname"], row, formats={"A2": "0.0%"}
    )
    assert list(cells_of(content)[0].values()) == [
        "2.7%",
        "12.5",
        "True",
        "2027-03-01",
        "1.234568E+18",
    ]
