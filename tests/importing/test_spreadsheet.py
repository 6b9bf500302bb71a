"""A file as people save it reads like a clean one, or is refused with the cause."""

import random
from datetime import datetime

import pytest

from tables.core.refusal import Refusal
from tables.importing.player_rows import COLUMNS
from tables.importing.questions import Questions
from tables.importing.spreadsheet import read_spreadsheet
from tables.wording.sentences import say
from tests.importing.files import bring_in, said
from tests.importing.workbooks import PAST_A_LIMIT, with_rows, workbook

pytestmark = pytest.mark.django_db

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
    "titles with remarks": '"Card\nnumber",Name (full),Excluded [Y/N]' + CLEAN[CLEAN.index("\n") :],
    "pasted": CLEAN.replace("Zoë", "\u200e\ufeffZoë").replace("\n456", "\n , ,\u00a0\n456"),
    "ruled": CLEAN.replace("\n00123", "\n-----,----,---\n00123") + "=====",
    "for printing": CLEAN.replace("\n456", "\ncard number,name,excluded\n456"),
    "a workbook": workbook(
        ["Members"], [], HEADER, [123, "Zoë Müller", "no", "remark"], [456, "Smith, Jo", "yes"],
        formats={"A4": "00000"},
    ),
}  # fmt: skip
REFUSED = {
    "The file is empty": "\n",
    "no header": "Ada\nBo",
    "no column “card number”, “name”. Say which is meant, of A “id”, B “who”": "id,who\n1,Ada",
    "Row 2 is not UTF-8": CLEAN.encode("cp1252"),
    "Row 1 is not UTF-8": CLEAN.encode("utf-16"),
    "never closed": 'card number,name\n1,"Ada\n2,Bo\n',
    "could each be": "card,card no,name\n1,2,Ada",
    "Several sheets": workbook(HEADER, copies=2),
    "damaged": workbook(HEADER)[:900],
    ".xls file": b"\xd0\xcf\x11\xe0" + bytes(100),
    "rows. Split it": CLEAN + "7,Bo\n8,Cy\n9,Di\n",
    "far too long a cell": CLEAN + "7," + "x" * 200_000,
}


def rows_of(content, most_rows=4):
    content = content.encode() if isinstance(content, str) else content
    return list(read_spreadsheet(content, COLUMNS._replace(most_rows=most_rows), Questions()).rows)


def cells_of(content):
    rows = rows_of(content)
    assert not any(row.fault for row in rows)
    return [row.cells for row in rows]


@pytest.mark.parametrize("how", AS_SAVED)
def test_a_file_reads_the_same_however_it_was_saved(how):
    assert cells_of(AS_SAVED[how]) == ROWS


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal) as refusal:
        cells_of(REFUSED[cause])
    assert cause in say(refusal.value)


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


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (workbook(HEADER, ["#N/A", "Ada"]), "“#N/A” under “card number” is a spreadsheet's error"),
        ("card,name\n1,#REF!", "error"),
        ("card,name\n#NV,Ada", "error"),
        ("card,name\n########,Ada", "error"),
        ("card,name\n1,M\ufffdller", "was lost"),
        ('card,name\n1,"Ada\n2,"Bo\n', "runs into the next"),
    ],
    ids=range(6),
)
def test_a_spoilt_cell_is_its_rows_fault(content, cause):
    (row,) = rows_of(content)
    assert cause in say(row.fault)


def test_an_error_in_a_column_that_is_ignored_is_no_fault():
    assert cells_of("card,name,tier\n#12,Ada,#N/A") == [{"card number": "#12", "name": "Ada"}]


@pytest.mark.parametrize(
    "row",
    ["Total,2", ",TOTAL", "2,Grand total:", "Total: 2 players,", "(2 rows affected),",
     "Summe,,$9.50", ",Total number of members: 2", "合计,2"],
)  # fmt: skip
def test_a_total_is_known_for_one(row):
    assert [it.is_total for it in rows_of(f"card,name,points\n1,Ada\n{row}")] == [False, True]


@pytest.mark.parametrize("row", ["7,Total Recall", "7,Count Basie", "7,Ada,Total", "7,Sum,yes"])
def test_a_person_is_not_taken_for_a_total(row):
    assert not rows_of(f"card,name,excluded\n{row}")[0].is_total


@pytest.mark.parametrize(
    ("subject", "content"),
    [
        ("players", "name,card\nAda,1\nTotal,1"),
        ("staff", "name,role,badge\nAda,pit,1\nTotal,,1"),
        ("tables", workbook(["code", "game", "max"], ["T1", "free_bet", 50], ["Total", None, 50])),
        ("chips", "tag,value\nE004010011223302,5\nTotal,5"),
    ],
    ids=["players", "staff", "tables", "chips"],
)
def test_a_total_is_left_out_and_the_preview_says_so(subject, content):
    plan = bring_in(subject, content)
    assert (plan.is_done, plan.added) == (True, 1)
    assert said(plan.left) == {3: "It is a total, so it is left out."}


def test_a_workbook_is_read_or_refused_wherever_it_is_damaged():
    sound, chance, refusals = workbook(HEADER, [1, "Ada"]), random.Random(1), set()
    for _time in range(150):
        damaged = bytearray(sound)
        damaged[chance.randrange(4, len(sound))] ^= chance.randrange(1, 256)
        try:
            assert cells_of(bytes(damaged)) == [{"card number": "1", "name": "Ada"}]
        except Refusal as refusal:
            refusals.add(say(refusal))
    assert any("damaged" in text for text in refusals)


@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_a_workbook_that_would_take_all_the_time_or_memory_is_refused(what):
    xml, times, cause = PAST_A_LIMIT[what]
    assert cause in bring_in("players", with_rows(xml * times)).summary


def test_so_is_a_csv_file_of_endless_empty_rows():
    assert "past row" in bring_in("players", CLEAN + "\n" * 4_000_000).summary
