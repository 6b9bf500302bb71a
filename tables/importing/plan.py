"""What an import would do, in words, before it does it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django import forms
from django.utils.translation import gettext_noop as _
from msgspec import Struct

from tables.core.refusal import Refusal
from tables.importing.questions import Question, Unclear
from tables.importing.spreadsheet import Row
from tables.wording.sentences import say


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
    #: Why the file could not be read to its end, if it could not.
    unreadable: str = ""
    bad_rows: int = 0
    #: Of the rows that wait for one answer, only the first is here.
    faults: list[Remark] = []
    questions: list[Question] = []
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
    def is_refused(self) -> bool:
        return bool(self.unreadable or self.bad_rows)

    @property
    def has_work(self) -> bool:
        return not self.is_refused and bool(self.added or self.changed)

    @property
    def summary(self) -> str:
        if self.is_refused:
            sentence = _("Nothing was imported. Bad rows: {count}.")
            return self.unreadable or say(sentence, count=self.bad_rows)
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

    def take_each(self, rows: Iterable[Row], take: Callable[[Row], None]) -> None:
        """Record a refusal as its row's fault, so that the next row is still read."""
        for row in rows:
            if row.is_total:
                self.left.append(remark(row, _("It is a total, so it is left out.")))
                continue
            try:
                if row.fault:
                    raise row.fault
                take(row)
            except Refusal as refusal:
                self.bad_rows += 1
                if not (isinstance(refusal, Unclear) and refusal.is_repeat):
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
