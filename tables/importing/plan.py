"""What an import would do, in words, before it does it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django import forms
from django.utils.translation import gettext_noop as _
from msgspec import Struct

from tables.core.refusal import Refusal
from tables.importing.spreadsheet import Row, match_key
from tables.wording.sentences import say

_YES, _NO = {"yes", "y", "true", "t", "1", "x"}, {"no", "n", "false", "f", "0", "none", "-"}


class Remark(NamedTuple):
    row: int
    text: str


class Secret(NamedTuple):
    """The password and PIN made for a new member of staff, which are shown once."""

    name: str
    username: str
    password: str
    badge: int | None
    pin: str


class Plan(Struct):
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    faults: list[Remark] = []
    #: Access granted, exclusions set and chips revalued. Somebody must say yes to these.
    grave: list[Remark] = []
    changes: list[Remark] = []
    additions: list[Remark] = []
    #: What the file asks for and does not get.
    left: list[Remark] = []
    notes: list[str] = []
    #: The digest changes if anything that the import would do changes.
    digest: str = ""
    is_done: bool = False
    secrets: list[Secret] = []

    @property
    def has_work(self) -> bool:
        return not self.faults and bool(self.added or self.changed)

    @property
    def summary(self) -> str:
        if self.faults:
            bad_rows = len({fault.row for fault in self.faults})
            return say(_("Nothing was imported. Bad rows: {count}."), count=bad_rows)
        sentence = (
            _("Imported: {added} added, {changed} changed, {unchanged} unchanged.")
            if self.is_done
            else _("Not imported yet: {added} to add, {changed} to change, {unchanged} unchanged.")
            if self.has_work
            else _("Nothing to change: {added} added, {changed} changed, {unchanged} unchanged.")
        )
        return say(sentence, added=self.added, changed=self.changed, unchanged=self.unchanged)

    def note(self, sentence: str, /, **values: object) -> None:
        if (text := say(sentence, **values)) not in self.notes:
            self.notes.append(text)

    @contextmanager
    def reading(self, row: Row) -> Iterator[None]:
        """Record a refusal as this row's fault, so that the next row is still read."""
        try:
            yield
        except Refusal as refusal:
            self.faults.append(Remark(row.number, say(refusal)))


def remark(row: Row, sentence: str, /, **values: object) -> Remark:
    return Remark(row.number, say(sentence, **values))


def check_form(form: forms.BaseForm) -> None:
    """Refuse a row that the office's own form would refuse."""
    faults = (
        f"{form[name].label}: {errors[0]!s}" if name in form.fields else str(errors[0])
        for name, errors in form.errors.items()
    )
    if text := " ".join(faults):
        raise Refusal("{text}", text=text)


@contextmanager
def blamed_on(row: int) -> Iterator[None]:
    """Add the row's number to a refusal that comes only when the row is carried out."""
    try:
        yield
    except Refusal as refusal:
        sentence = _("Nothing was imported. Row {row}: {why}")
        raise Refusal(sentence, row=row, why=say(refusal)) from None


def yes_or_no(row: Row, column: str) -> bool | None:
    """A cell's yes or no, or None if it is empty."""
    if (text := row.cells.get(column)) is None:
        return None
    answer = text if text == "-" else match_key(text)
    if answer not in _YES | _NO | {match_key(column)}:
        sentence = _("“{text}” under “{column}” is not yes or no.")
        raise Refusal(sentence, text=text[:40], column=column)
    return answer not in _NO


def respelt(number: str) -> str:
    """Respell "2,50" and "1 000" plainly, since a file may come from another country."""
    parts = re.fullmatch(r"([0-9]{1,3}(?: [0-9]{3})+|[0-9]+)(?:[,.]([0-9]{1,2}))?", number)
    return ".".join(filter(None, [parts[1].replace(" ", ""), parts[2]])) if parts else number


def name_in(row: Row) -> str:
    parts = (row.cells.get(column) for column in ("first name", "last name"))
    return row.cells.get("name") or " ".join(filter(None, parts))
