"""What a file of players would change. A card says who is who and, failing that, a name."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from tables import names
from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.forms.fields import FIRST_DAY, LAST_DAY, earliest_today
from tables.importing import player_parts
from tables.importing.cells import NAME_PARTS, put_names_together
from tables.importing.dates import DateColumn
from tables.importing.header import Columns
from tables.importing.plan import Plan, remark
from tables.importing.player_parts import PlannedPlayer, Terms
from tables.importing.questions import Questions, match_key
from tables.importing.spreadsheet import Row
from tables.importing.words import NO, YES, YES_OR_NO, WordColumn, yes_or_no
from tables.log.events import Imported
from tables.models import Exclusion, Player

COLUMNS = Columns(
    {
        "card number": "card,card no,card nr,card num,card id,player card,player card number",
        "name": "player,player name,full name,member name,customer name,patron name",
        **NAME_PARTS,
        "excluded": "exclusion,exclusion type,is excluded,barred,banned",
        "excluded until": "exclusion ends,exclusion end,exclusion end date,last day",
    },
    needed=[("card number", "name"), ("card number", "first name", "last name")],
    most_rows=150_000,
    may_lack=["card number"],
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


class Known(NamedTuple):
    id: int
    person: int
    name: str
    card_number: str


class PlayerImport:
    def __init__(self, plan: Plan, questions: Questions, columns: list[str]) -> None:
        self.plan, self.steps = plan, list[PlannedPlayer]()
        self._by_card: dict[str, list[Known]] = {}
        self._by_name: dict[str, list[Known]] = {}
        wanted = ("id", "merged_into", "name", "card_number", "name_key", "card_key")
        for id_, into, name, card, name_key, card_key, others in (
            Player.objects.order_by("id").values_list(*wanted, "other_names").iterator()
        ):
            known = Known(id_, into or id_, name, card)
            for key in (name_key, *map(names.name_key, others)):
                self._by_name.setdefault(key, []).append(known)
            self._by_card.setdefault(card_key, []).append(known)
        self._excluded = player_parts.last_days(Exclusion.objects.all())
        self._seen: dict[str, tuple[int, str, Terms | None]] = {}
        self._today = earliest_today()
        self._questions, self._columns = questions, columns
        self._excluded_column = WordColumn("excluded", _EXCLUDED, questions)
        if not {"excluded", "excluded until"} & set(columns):
            plan.note(_("There is no column “excluded”, so nobody is excluded by this file."))

    def read(self, rows: Iterator[Row]) -> None:
        put_names_together(every := list(rows))
        self._until = DateColumn("excluded until", every, 2099, self._questions)
        self.plan.take_each(every, self._take)

    def _take(self, row: Row) -> None:
        name, card, terms = _name(row), _card(row), self._terms(row)
        name_key, card_key = names.name_key(name), names.card_key(card)
        first, *said = self._seen.setdefault(
            card_key or f" {name_key}", (row.number, name_key, terms)
        )
        if said != [name_key, terms]:
            sentence = (
                _("Row {row} has card {card} too, with other details.")
                if card
                else _("Row {row} has this name too, with other details. Give card numbers.")
            )
            raise Refusal(sentence, row=first, card=card)
        if first != row.number:
            self.plan.left.append(remark(row, _("It repeats row {first}."), first=first))
            return
        known = self._holder(card, card_key, name_key) if card else self._namesake(name_key)
        who = f"{name} ({card})" if card else name
        terms = self._new_terms(row, who, known, terms)
        # Without a card, the name is all that says who it is, and so cannot be what changes.
        is_renamed = bool(known and card and names.tidy(known.name) != name)
        if known is None:
            self.plan.added += 1
            self.plan.additions.append(remark(row, "{who}", who=who))
        elif is_renamed or terms:
            self.plan.changed += 1
        else:
            self.plan.unchanged += 1
            return
        if known and is_renamed:
            sentence = _("Card {card}: the name changes from {before} to {after}.")
            self.plan.changes.append(
                remark(row, sentence, card=card, before=known.name, after=name)
            )
        self.steps.append(PlannedPlayer(known and known.id, card, name, is_renamed, terms))

    def apply(self, by: Actor, summary: Imported) -> None:
        player_parts.apply(by, self.steps, summary)

    def _holder(self, card: str, card_key: str, name_key: str) -> Known | None:
        holders = self._by_card.get(card_key, [])
        holders = [each for each in holders if each.card_number == card] or holders
        if len({each.person for each in holders}) > 1:
            raise Refusal(_("Several players have card {card}. Merge them first."), card=card)
        if holders:
            return holders[0]
        for other in self._by_name.get(name_key, ()):
            if other.card_number and names.card_key(other.card_number).lstrip("0") == card_key:
                sentence = _(
                    "{name} has card {known}, and this is {card}. The file seems to have lost "
                    "its leading zeros: keep that column as text."
                )
                raise Refusal(sentence, name=other.name, known=other.card_number, card=card)
        return None

    def _namesake(self, name_key: str) -> Known | None:
        namesakes = self._by_name.get(name_key, [])
        namesakes = [each for each in namesakes if not each.card_number] or namesakes
        if len({each.person for each in namesakes}) > 1:
            raise Refusal(_("Several players have this name. Give the card number."))
        return namesakes[0] if namesakes else None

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

    def _new_terms(
        self, row: Row, who: str, known: Known | None, terms: Terms | None
    ) -> Terms | None:
        standing = self._excluded.get(known.person, date.min) if known else date.min
        asked = (terms.last_day or date.max) if terms else date.min
        if asked < standing:
            sentence = _("{who} stays excluded. Only two supervisors can lift or shorten that.")
            self.plan.left.append(remark(row, sentence, who=who))
        if asked <= standing:
            return None
        sentence = (
            _("{who} is excluded.") if asked == date.max else _("{who} is excluded to {day}.")
        )
        self.plan.grave.append(remark(row, sentence, who=who, day=asked))
        return terms


def _name(row: Row) -> str:
    name = row.cells["name"]
    if not name:
        raise Refusal(_("The name is missing."))
    if len(name) > names.LONGEST_NAME:
        raise Refusal(_("The name is over {most} characters."), most=names.LONGEST_NAME)
    if names.is_a_card(name):
        raise Refusal(_("“{name}” is a card number, not a name."), name=name)
    return name


def _card(row: Row) -> str:
    card = names.without_swipe(row.given("card number"))
    if _ALTERED_BY_EXCEL.fullmatch(card):
        sentence = _("Card number {card} was saved as a number, and altered. Keep it as text.")
        raise Refusal(sentence, card=card)
    if len(card) > names.LONGEST_CARD or (card and not names.card_key(card)):
        raise Refusal(
            _("A card number has 1 to {most} letters or digits."), most=names.LONGEST_CARD
        )
    return card
