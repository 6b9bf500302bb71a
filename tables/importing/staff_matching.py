"""Which member of staff a row means: by username, or else by badge, or else by name."""

from contextlib import suppress
from itertools import count

from django.utils.translation import gettext_noop as _

from tables.core.refusal import Refusal
from tables.importing.cells import whole_number
from tables.importing.spreadsheet import Row
from tables.importing.words import WordColumn
from tables.models import Staff
from tables.names import latin_words, name_key

#: It leaves room in a username for a number.
_LONGEST_STEM = 36


class Roster:
    """Looks at the whole file first, since one row may show whom a namesake's row cannot mean."""

    def __init__(self, rows: list[Row], roles: WordColumn) -> None:
        self._staff, self._roles = list(Staff.objects.all()), roles
        self._usernames = {each.username for each in self._staff} | set(map(_username, rows))
        self._rows = rows
        #: The first row of each name and role, among those with no badge or username.
        self._firsts: dict[tuple[str, str | None], int] = {}
        #: For each person whom a row plainly means, that row's number.
        self._claims: dict[Staff, int] = {}
        for find in (self._by_number, self._by_name_and_role):
            for row in rows:
                with suppress(Refusal):
                    if staff := find(row):
                        self._claims.setdefault(staff, row.number)

    def repeated_by(self, row: Row) -> int | None:
        """An ignored column, such as a payroll number, may be all that tells namesakes apart."""
        is_marked = _badge(row) or _username(row)
        alike = (each for each in self._rows if each.cells == row.cells)
        first = next(each.number for each in alike if is_marked or each.line == row.line)
        return first if first != row.number else None

    def person_in(self, row: Row) -> Staff | None:
        """None for somebody new."""
        if (staff := self._by_number(row)) or _username(row):
            return staff
        self._check_told_apart(row)
        namesakes = [
            each
            for each in self._namesakes(row)
            if self._claims.get(each, row.number) == row.number
        ]
        namesakes = [each for each in namesakes if each in self._claims] or namesakes
        # With another badge, it could be a second person, or one person's second account.
        if len(namesakes) > 1 or (namesakes and _badge(row) and namesakes[0].badge):
            raise Refusal(_("Somebody on the staff has this name. Give the username."))
        return namesakes[0] if namesakes else None

    def new_username(self, name: str) -> str:
        """Such as "pat.obi" or, if that is taken, "pat.obi2"."""
        stem = latin_words(name).replace(" ", ".")[:_LONGEST_STEM]
        choices = (f"{stem}{number}" if number > 1 else stem for number in count(1))
        username = next(each for each in choices if each not in self._usernames)
        self._usernames.add(username)
        return username

    def _by_number(self, row: Row) -> Staff | None:
        if username := _username(row):
            return next((each for each in self._staff if each.username == username), None)
        holder = next((each for each in self._staff if str(each.badge) == _badge(row)), None)
        # Badges are handed on, and the newcomer must not get the account with it.
        if holder and name_key(holder.name) != name_key(row.cells["name"]):
            sentence = _("{name} has badge {badge}. To rename them, give their username.")
            raise Refusal(sentence, name=holder.name, badge=holder.badge)
        return holder

    def _by_name_and_role(self, row: Row) -> Staff | None:
        if _username(row) or _badge(row):
            return None
        role = self._roles.known_meaning(row.given("role"))
        alike = [it for it in self._namesakes(row) if it.role == role and it not in self._claims]
        return alike[0] if len(alike) == 1 else None

    def _namesakes(self, row: Row) -> list[Staff]:
        return [each for each in self._staff if name_key(each.name) == name_key(row.cells["name"])]

    def _check_told_apart(self, row: Row) -> None:
        """Otherwise nothing could say which is which when the file is imported again."""
        marks = name_key(row.cells["name"]), self._roles.known_meaning(row.given("role"))
        if not _badge(row) and (first := self._firsts.setdefault(marks, row.number)) != row.number:
            sentence = _("Row {row} has this name and role too. Give each a badge or a username.")
            raise Refusal(sentence, row=first)


def _username(row: Row) -> str:
    return row.given("username").lower()


def _badge(row: Row) -> str:
    return whole_number(row.given("badge")).lstrip("0")
