"""Spreadsheets to import, and importing one."""

from io import BytesIO

from openpyxl import Workbook

from tables.core.actor import SYSTEM
from tables.importing.importer import run_import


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


def bring_in(subject, content, *, agreed=True):
    content = content.encode() if isinstance(content, str) else content
    return run_import(SYSTEM, subject, "list.csv", content, lambda _plan: agreed)


def said(remarks):
    return dict(remarks)
