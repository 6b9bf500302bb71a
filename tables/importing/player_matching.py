"""Which player a row means: by card or, failing that, by name and birth date."""

from datetime import date
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext_noop as _

from tables import names
from tables.core.refusal import Refusal
from tables.importing.player_rows import card_given
from tables.importing.spreadsheet import Row
from tables.models import Player
from tables.players.finding import may_go_by

#: One query can hold the keys of so many rows. A longer file is matched against every player.
MOST_LOOKED_UP = 5000


class Known(NamedTuple):
    id: int
    person: int
    name: str
    card_number: str
    born: date | None
    other_names: tuple[str, ...]


class Register:
    """It answers only for the cards and names of the rows that it was given."""

    def __init__(self, rows: list[Row]) -> None:
        self._by_card: dict[str, list[Known]] = {}
        self._by_name: dict[str, list[Known]] = {}
        #: By name, and by what their card would be without its leading zeros.
        self._padded: dict[tuple[str, str], Known] = {}
        bare = (row for row in rows if not (row.given("card number") or row.given("birth date")))
        self._bare_names = {names.name_key(row.cells["name"]) for row in bare}
        #: Those with no birth date whom an earlier row has given one.
        self._dated = set[int]()
        players = Player.objects.filter(_may_be_meant_by(rows)).order_by("id")
        wanted = ("id", "merged_into", "name", "card_number", "born", "other_names")
        for id_, into, name, card, born, others, name_key, card_key in players.values_list(
            *wanted, "name_key", "card_key"
        ).iterator():
            known = Known(id_, into or id_, name, card, born, tuple(others))
            for key in (name_key, *map(names.name_key, others)):
                self._by_name.setdefault(key, []).append(known)
            self._by_card.setdefault(card_key, []).append(known)
            if card_key.startswith("0"):
                self._padded[name_key, card_key.lstrip("0")] = known

    def holder(self, card: str, name: str) -> Known | None:
        card_key = names.card_key(card)
        holders = self._by_card.get(card_key, [])
        holders = [each for each in holders if each.card_number == card] or holders
        if len({each.person for each in holders}) > 1:
            raise Refusal(_("Several players have card {card}. Merge them first."), card=card)
        if holders:
            return holders[0]
        if other := self._padded.get((names.name_key(name), card_key)):
            sentence = _(
                "{name} has card {known}, and this is {card}. The file seems to have lost "
                "its leading zeros: keep that column as text."
            )
            raise Refusal(sentence, name=other.name, known=other.card_number, card=card)
        return None

    def namesake(self, name: str, born: date | None) -> Known | None:
        key = names.name_key(name)
        namesakes = self._by_name.get(key, [])
        bare = [each for each in namesakes if not (each.card_number or each.born)]
        if born is None:
            namesakes = bare or [each for each in namesakes if not each.card_number] or namesakes
        elif born_then := [each for each in namesakes if each.born == born]:
            namesakes = born_then
        else:
            # A cardholder is left alone, or a stranger's birth date and exclusion would be theirs.
            is_free = key not in self._bare_names
            namesakes = [each for each in bare if is_free and each.id not in self._dated]
            self._dated.update(each.id for each in namesakes)
        # An other name counts only if none of them has the name as their own.
        namesakes = [it for it in namesakes if names.name_key(it.name) == key] or namesakes
        if len({each.person for each in namesakes}) > 1:
            raise Refusal(_("Several players have this name. Give the card number."))
        return namesakes[0] if namesakes else None


def _may_be_meant_by(rows: list[Row]) -> Q:
    if len(rows) > MOST_LOOKED_UP:
        return Q()
    cards = {names.card_key(card_given(row)) for row in rows} - {""}
    return Q(card_key__in=cards) | may_go_by(*(row.cells["name"] for row in rows))
