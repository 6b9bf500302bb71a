"""Which exclusions a person falls under: their own, and those under a name like one of theirs."""

import json
from collections.abc import Iterable
from datetime import date
from itertools import product
from typing import NamedTuple

from tables.core.near_names import are_near, are_rearranged, keys_near, word_keys
from tables.models import Exclusion, NameKey, Player
from tables.models.player import ExclusionQuerySet
from tables.models.statements import excluded_with_keys

#: A name is a common one if each of its words is in so many exclusions.
COMMON = 5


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
    own = list(Exclusion.objects.filter(player__in=ids).in_force().order_by("id"))
    if own:
        return [Match(exclusion, is_own=True) for exclusion in own]
    alike = _named_like([name for record in records for name in record.all_names])
    if not alike:
        return []
    born, matches = _birth_dates(records), []
    cleared = Exclusion.objects.filter(cleared__in=ids).values_list("id", flat=True)
    for exclusion in Exclusion.objects.filter(id__in=alike).in_force().order_by("id"):
        theirs = _birth_dates(exclusion.player.records) if born else set()
        if born & theirs:
            matches.append(Match(exclusion, has_birth_date=True))
        elif not (_differ(born, theirs) or exclusion.id in cleared):
            stops = any(are_rearranged(*it) or not _is_common(it[0]) for it in alike[exclusion.id])
            matches.append(Match(exclusion, stops=stops))
    return sorted(matches, key=lambda match: (not match.is_certain, not match.stops))


def _named_like(names: list[str]) -> dict[int, list[tuple[str, str]]]:
    """By exclusion, each of these names that is near one of its names, with that one."""
    alike: dict[int, list[tuple[str, str]]] = {}
    keys = [key for name in names for key in keys_near(name)]
    for exclusion, name, *lists in excluded_with_keys(keys):
        listed = [name, *(each for text in lists for each in json.loads(text))]
        for pair in product(names, listed):
            if are_near(*pair):
                alike.setdefault(exclusion, []).append(pair)
    return alike


def _is_common(name: str) -> bool:
    bearers = (NameKey.objects.filter(key=key).values("player") for key in word_keys(name))
    standing = Exclusion.objects.standing()
    return all(standing.filter(player__in=each)[:COMMON].count() == COMMON for each in bearers)


def _birth_dates(records: Iterable[Player]) -> set[date]:
    return {record.born for record in records if record.born}


def _differ(some: set[date], others: set[date]) -> bool:
    """Both are known, and are not one date with its day and month exchanged."""
    one, other = ({(it.year, *sorted((it.month, it.day))) for it in its} for its in (some, others))
    return bool(one and other) and one.isdisjoint(other)
