"""What each row of a file of players says, whoever is already known."""

import re
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from tables import names
from tables.core.refusal import Refusal
from tables.forms.fields import FIRST_DAY, LAST_DAY, earliest_today
from tables.importing.cells import NAME_PARTS
from tables.importing.dates import DateColumn
from tables.importing.header import Columns
from tables.importing.plan import Plan, remark
from tables.importing.player_parts import Terms
from tables.importing.questions import Questions, match_key
from tables.importing.spreadsheet import Row
from tables.importing.words import NO, YES, YES_OR_NO, WordColumn, yes_or_no
from tables.models import Exclusion
from tables.pit.forms.player import BirthDateField

COLUMNS = Columns(
    {
        "card number": "card,card no,card nr,card num,card id,player card,player card number",
        "name": "player,player name,full name,member name,customer name,patron name",
        **NAME_PARTS,
        "birth date": "date of birth,dob,born,birthday",
        "other names": "other name,alias,aliases,aka,also known as,former name,former names",
        "excluded": "exclusion,exclusion type,is excluded,barred,banned",
        "excluded until": "exclusion ends,exclusion end,exclusion end date,last day",
    },
    needed=[("card number", "name"), ("card number", "first name", "last name")],
    most_rows=150_000,
    may_lack=["card number"],
    lists=["other names"],
)
_FOR_GOOD = (
    "lifetime,life,for life,permanent,permanently,indefinite,indefinitely,for good,forever,never,"
    "no end date,open"
)
_KINDS = (Exclusion.Kind.SELF, Exclusion.Kind.HOUSE, Exclusion.Kind.REGULATOR)
_EXCLUDED = YES_OR_NO._replace(
    meanings={**YES_OR_NO.meanings, **{kind.value: kind.label for kind in _KINDS}},
    synonyms={
        **yes_or_no(yes="excluded,lifetime,permanent", no="not excluded,n/a,null").synonyms,
        Exclusion.Kind.SELF.value: "self-excluded",
        Exclusion.Kind.HOUSE.value: "barred,banned",
    },
)
_FOR_GOOD_KEYS = set(map(match_key, _FOR_GOOD.split(",")))
_ALTERED_BY_EXCEL = re.compile(r"[0-9]([.,][0-9]+)?E\+[0-9]+|[0-9]+(\.[0-9]|[.,]00?)", re.I)


class Listed(NamedTuple):
    card: str
    name: str
    born: date | None
    other_names: tuple[str, ...]
    terms: Terms | None


class PlayerRows:
    def __init__(
        self, rows: list[Row], columns: list[str], plan: Plan, questions: Questions
    ) -> None:
        self.plan, self._columns, self._today = plan, columns, earliest_today()
        self._excluded_column = WordColumn("excluded", _EXCLUDED, questions)
        self._until = DateColumn("excluded until", rows, 2099, questions)
        self._born = DateColumn("birth date", rows, self._today.year, questions)

    def listed_in(self, row: Row) -> Listed:
        name = _name(row.cells["name"])
        others = _other_names(row, name)
        return Listed(_card(row), name, self._birth_date(row), others, self._terms(row))

    def _birth_date(self, row: Row) -> date | None:
        born = self._born.day_in(row)
        if born and not BirthDateField.earliest <= born <= self._today:
            sentence = _("“{text}” under “birth date” is {day}, when no player was born.")
            raise Refusal(sentence, text=row.cells["birth date"][:40], day=born)
        return born

    def _terms(self, row: Row) -> Terms | None:
        meaning, until = self._excluded_column.meaning_in(row), self._last_day(row)
        if until and "excluded" not in self._columns:
            meaning = YES
        is_excluded = meaning not in (None, NO)
        if until and until < self._today:
            if is_excluded:
                sentence = _("The exclusion ended on {day}, so none is set.")
                self.plan.left.append(remark(row, sentence, day=until))
            return None
        if until and not is_excluded:
            raise Refusal(_("It has a day under “excluded until”, but no yes under “excluded”."))
        kind = str(meaning if meaning in _KINDS else Exclusion.Kind.OTHER)
        return Terms(kind, until if until and until <= LAST_DAY else None) if is_excluded else None

    def _last_day(self, row: Row) -> date | None:
        if match_key(text := row.given("excluded until")) in _FOR_GOOD_KEYS:
            return date.max
        if (day := self._until.day_in(row)) and day < FIRST_DAY:
            sentence = _("“{text}” under “excluded until” is a day in {year}, which is too early.")
            raise Refusal(sentence, text=text[:40], year=day.year)
        return day


def _name(name: str) -> str:
    if not name:
        raise Refusal(_("The name is missing."))
    if len(name) > names.LONGEST_NAME:
        raise Refusal(_("The name is over {most} characters."), most=names.LONGEST_NAME)
    if names.is_a_card(name):
        raise Refusal(_("“{name}” is a card number, not a name."), name=name)
    return name


def _other_names(row: Row, name: str) -> tuple[str, ...]:
    """A comma divides "Jo Smith, Jo Brown", but not "Smith, Jo"."""
    if not (text := row.given("other names")):
        return ()
    others: list[str] = []
    for part in re.split(r"[;|/]", text):
        pieces = part.split(",")
        is_one = len(pieces) == 2 and min(len(each.split()) for each in pieces) == 1
        others += [part] if is_one else pieces
    by_key = {names.name_key(each): _name(each) for each in map(str.strip, others) if each}
    return tuple(each for key, each in by_key.items() if key != names.name_key(name))


def card_given(row: Row) -> str:
    return names.without_swipe(row.given("card number"))


def _card(row: Row) -> str:
    card = card_given(row)
    if _ALTERED_BY_EXCEL.fullmatch(card):
        sentence = _("Card number {card} was saved as a number, and altered. Keep it as text.")
        raise Refusal(sentence, card=card)
    if len(card) > names.LONGEST_CARD or (card and not names.card_key(card)):
        raise Refusal(
            _("A card number has 1 to {most} letters or digits."), most=names.LONGEST_CARD
        )
    return card
