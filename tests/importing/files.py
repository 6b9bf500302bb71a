"""Spreadsheets to import, and importing one."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from tables.core.actor import SYSTEM
from tables.importing.importer import run_import
from tables.importing.questions import Answer, Topic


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


def answers(**by_topic):
    """Such as `encoding="cp1252"`, or `word={"ja": "yes"}`."""
    return [
        Answer(Topic(topic), about, text)
        for topic, given in by_topic.items()
        for about, text in (given if isinstance(given, dict) else {"": given}).items()
    ]


def bring_in(subject, content, *, agreed=True, **by_topic):
    content = content.encode() if isinstance(content, str) else content
    return run_import(SYSTEM, subject, "list.csv", content, lambda _: agreed, answers(**by_topic))


def left_open(plan):
    return [(it.topic, it.about) for it in plan.questions if it.is_open]


def said(remarks):
    return dict(remarks)
