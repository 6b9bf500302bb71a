"""Rounds to audit, and ways to read what the audit writes."""

import csv
import json
import re
from html import unescape
from io import BytesIO, StringIO

from openpyxl import load_workbook

from tables.audit.exports.orders import Order
from tables.audit.replay.story import Story
from tables.audit.reports.catalogue import REPORTS
from tables.audit.search.criteria import Criteria
from tables.models import Casino, Player, Round

#: One box at Free Bet.
WIN = "TS 9D QH stand 8C"
LOSS = "TS 9D 7H stand QC"
#: Eights split for free, and the new hand doubled for free. Both hands win.
FREE_SPLIT = "8S 7D 8H split TS stand 3C double 9H TC"


def set_up_casino(**settings):
    Casino.objects.update_or_create(id=1, defaults=settings)
    Casino.forget()


def put_right(table, type_, reason="Seen on camera", **fields):
    """One supervisor asks, and another approves."""
    table.send(type_, table.pit, reason=reason, **fields)
    table.send("approve", table.other_pit, request=table.view()["console"]["request"]["request"])


def change_card(table, round_, index, card, **fields):
    edit = {"edit": "card", "action": "change", "index": index, "card": card}
    put_right(table, "correct", round=round_, edits=[edit], **fields)


def story_of(table, number=1, version=""):
    return Story(Round.objects.get(table=table.code, number=number), version)


def written(subject, format_, by="", **criteria):
    file = BytesIO()
    Order(subject, format_, Criteria(**criteria), by).write(file)
    return file.getvalue()


def about_somebody(name):
    """The end of an address's query, for a report that is of one player."""
    return f"&player=@{Player.objects.earliest('id').id}" if REPORTS[name].is_of_a_player else ""


def report(name, by="", **criteria):
    return json.loads(written(name, "json", by, **criteria))


def csv_rows(content):
    return list(csv.DictReader(StringIO(content.decode("utf-8-sig"), newline="")))


def excel_rows(content, sheet=0):
    """Each row's cells, by heading."""
    headings, *rows = load_workbook(BytesIO(content)).worksheets[sheet].iter_rows()
    return [{head.value: cell for head, cell in zip(headings, row, strict=True)} for row in rows]


def words_of(answer):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", answer.content.decode())).split())
