"""Which exclusions a person falls under: their own, and those under a name like one of theirs."""

import json
from collections.abc import Collection, Iterable
from datetime import date
from itertools import product
from typing import NamedTuple

from tables.core.near_names import are_near, are_rearranged, keys_near, keys_of, word_keys
from tables.models import Exclusion, NameKey, Player
from tables.models.player import ExclusionQuerySet
from tables.models.statements import exclusions_near, rows_of

#: A name is a common one if each of its words is in so many exclusions.
COMMON = 5
_KEYS_AT_ONCE = 5000
#: A player's name, and the listed name that it is near.
NearNames = tuple[str, str]


class Match(NamedTuple):
    exclusion: Exclusion
    is_own: bool = False
    has_birth_date: bool = False
    #: A common name that is only like the listed one, as Mary Brown is like Marie Brown, is mostly
    #: somebody else's. The pit is told of it, and the player is not stopped.
    stops: bool = True

    @property
    def is_certain(self) -> bool:
        """No supervisor can say that this is somebody else."""
        return self.is_own or self.has_birth_date


def exclusions_of(player: Player) -> ExclusionQuerySet:
    """On any of the person's records."""
    return Exclusion.objects.filter(player__in=player.records)


def matches_of(player: Player) -> list[Match]:
    """The exclusions in force that may be this person's, surest first."""
    records = list(player.records.order_by()) if player.id else [player]
    ids = [record.id for record in records if record.id]
    own, alike = _candidates(ids, [name for record in records for name in record.all_names])
    if not (own or alike):
        return []
    in_force = list(Exclusion.objects.filter(id__in=own | alike.keys()).in_force().order_by("id"))
    if own_matches := [Match(each, is_own=True) for each in in_force if each.id in own]:
        return own_matches
    born, matches = _birth_dates(records), []
    cleared = Exclusion.objects.filter(cleared__in=ids).values_list("id", flat=True)
    for exclusion in in_force:
        theirs = list(exclusion.player.records) if born else []
        if born & _birth_dates(theirs):
            matches.append(Match(exclusion, has_birth_date=True))
        elif not (are_born_apart(records, theirs) or exclusion.id in cleared):
            stops = any(are_rearranged(*it) or not _is_common(it[0]) for it in alike[exclusion.id])
            matches.append(Match(exclusion, stops=stops))
    return sorted(matches, key=lambda match: (not match.is_certain, not match.stops))


def may_have_matches(player_id: int) -> bool:
    """If not, `matches_of` finds none. It runs for every bet, and so does without the ORM."""
    sql = """SELECT record.id, record.name, record.other_names FROM tables_player AS own
        JOIN tables_player AS record ON record.id = COALESCE(own.merged_into_id, own.id)
            OR record.merged_into_id = COALESCE(own.merged_into_id, own.id)
        WHERE own.id = %s"""
    records = rows_of(sql, [player_id])
    names = [name for _id, *named in records for name in _listed_names(*named) if name]
    return any(_candidates([id_ for id_, *_named in records], names))


def alike_to_excluded(ids: Collection[int]) -> set[int]:
    """Which of these people have a name near another's who is excluded. It is quick for many."""
    records = Player.objects.records_of(ids)
    person_of = {record.id: record.person_id for record in records}
    bearers: dict[str, set[tuple[int, str]]] = {}
    for record in records:
        for name in record.all_names:
            for key in keys_near(name):
                bearers.setdefault(key, set()).add((record.person_id, name))
    keys = list(bearers)
    return {
        person
        for start in range(0, len(keys), _KEYS_AT_ONCE)
        for _id, record, *named in exclusions_near([], keys[start : start + _KEYS_AT_ONCE])
        for listed in _listed_names(*named)
        for person, name in {each for key in keys_of(listed) for each in bearers.get(key, ())}
        if person != person_of.get(record) and are_near(name, listed)
    }


def _listed_names(name: str, *lists: str) -> list[str]:
    return [name, *(each for text in lists for each in json.loads(text))]


def _candidates(ids: list[int], names: list[str]) -> tuple[set[int], dict[int, list[NearNames]]]:
    """The exclusions of these records, and those that have a name near one of these names."""
    own, alike = set(), dict[int, list[NearNames]]()
    keys = [key for name in names for key in keys_near(name)]
    for exclusion, record, *named in exclusions_near(ids, keys):
        if record in ids:
            own.add(exclusion)
        for pair in product(names, _listed_names(*named)):
            if are_near(*pair):
                alike.setdefault(exclusion, []).append(pair)
    return own, alike


def _is_common(name: str) -> bool:
    bearers = (NameKey.objects.filter(key=key).values("player") for key in word_keys(name))
    standing = Exclusion.objects.standing()
    return all(standing.filter(player__in=each)[:COMMON].count() == COMMON for each in bearers)


def _birth_dates(records: Iterable[Player]) -> set[date]:
    return {record.born for record in records if record.born}


def are_born_apart(some: Iterable[Player], others: Iterable[Player]) -> bool:
    """Both have birth dates, and not one date with its day and month exchanged."""
    one, other = (
        {(it.year, *sorted((it.month, it.day))) for it in _birth_dates(records)}
        for records in (some, others)
    )
    return bool(one and other) and one.isdisjoint(other)
