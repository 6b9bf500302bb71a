"""What a file of players would change. A card says who is who and, failing that, a name."""

import re
from datetime import date
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_noop as _

from tables import names
from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.forms.fields import DayField, today
from tables.importing import player_parts
from tables.importing.plan import Plan, name_in, remark, yes_or_no
from tables.importing.player_parts import PlannedPlayer, Terms
from tables.importing.spreadsheet import Columns, Row, match_key
from tables.log.events import Imported
from tables.models import Exclusion, Player

COLUMNS = Columns(
    {
        "card number": "card,card no,card nr,card id,player card,player card number",
        "name": "player,player name,full name",
        "first name": "given name,forename",
        "last name": "surname,family name",
        "excluded": "exclusion,is excluded,barred,banned",
        "excluded until": "exclusion ends,last day",
    },
    needed=[("card number", "name"), ("card number", "first name", "last name")],
    most_rows=150_000,
)
_KINDS = {
    **dict.fromkeys(("self", "selfexcluded", "selfexclusion"), Exclusion.Kind.SELF),
    **dict.fromkeys(("house", "barred", "banned"), Exclusion.Kind.HOUSE),
    "regulator": Exclusion.Kind.REGULATOR,
}
_ROUNDED_BY_EXCEL = re.compile(r"[0-9]([.,][0-9]+)?E\+[0-9]+|[0-9]+\.[0-9]", re.IGNORECASE)


class Known(NamedTuple):
    id: int
    person: int
    name: str
    card_number: str


class PlayerImport:
    def __init__(self, plan: Plan, columns: list[str]) -> None:
        self.plan, self.steps = plan, list[PlannedPlayer]()
        self._by_card: dict[str, list[Known]] = {}
        self._by_name: dict[str, list[Known]] = {}
        wanted = ("id", "merged_into", "name", "card_number", "name_key", "card_key")
        for id_, into, name, card, name_key, card_key in (
            Player.objects.order_by("id").values_list(*wanted).iterator()
        ):
            known = Known(id_, into or id_, name, card)
            self._by_name.setdefault(name_key, []).append(known)
            self._by_card.setdefault(card_key, []).append(known)
        #: By person, the last day of the longest exclusion.
        self._excluded: dict[int, date] = {}
        ends = Exclusion.objects.standing().values_list("player", "player__merged_into", "last_day")
        for id_, into, last_day in ends:
            longest = self._excluded.get(into or id_, date.min)
            self._excluded[into or id_] = max(longest, last_day or date.max)
        self._seen: dict[str, tuple[int, str, Terms | None]] = {}
        self._today = today()
        if "excluded" not in columns:
            plan.note(_("There is no column “excluded”, so nobody is excluded by this file."))

    def take(self, row: Row) -> None:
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
        kind = _KINDS.get(match_key(row.cells.get("excluded", "")))
        is_excluded, until = bool(kind or yes_or_no(row, "excluded")), None
        if text := row.cells.get("excluded until"):
            try:
                until = DayField().clean(text)
            except ValidationError:
                sentence = _("“{text}” under “excluded until” is not a day such as 2026-03-31.")
                raise Refusal(sentence, text=text[:40]) from None
        if until and until < self._today:
            if is_excluded:
                sentence = _("The exclusion ended on {day}, so none is set.")
                self.plan.left.append(remark(row, sentence, day=until))
            return None
        if until and not is_excluded:
            raise Refusal(_("It has a day under “excluded until”, but no yes under “excluded”."))
        return Terms(str(kind or Exclusion.Kind.OTHER), until) if is_excluded else None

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
    name = name_in(row)
    if not name:
        raise Refusal(_("The name is missing."))
    if len(name) > names.LONGEST_NAME:
        raise Refusal(_("The name is over {most} characters."), most=names.LONGEST_NAME)
    if name.replace(" ", "").isdecimal():
        raise Refusal(_("“{name}” is a number, not a name."), name=name)
    return name


def _card(row: Row) -> str:
    card = names.without_swipe(row.cells.get("card number", ""))
    if _ROUNDED_BY_EXCEL.fullmatch(card):
        sentence = _("Card number {card} was saved as a number, and altered. Keep it as text.")
        raise Refusal(sentence, card=card)
    if len(card) > names.LONGEST_CARD or (card and not names.card_key(card)):
        raise Refusal(
            _("A card number has 1 to {most} letters or digits."), most=names.LONGEST_CARD
        )
    return card
