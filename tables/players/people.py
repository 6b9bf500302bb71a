"""Which person a record counts as on a given day, and what they were called."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from copy import copy
from datetime import date
from functools import cached_property

from django.db.models.functions import Coalesce

from tables.log.backdating import entries_since
from tables.log.entries import Entry
from tables.log.events import DayLocked, PlayerChanged
from tables.log.reading import entries_of_kind
from tables.models import LockedDay, Merge, Player


def end_of_links(player_id: int, links: Mapping[int, int]) -> int:
    while player_id in links:
        player_id = links[player_id]
    return player_id


def lock_person(player_id: int) -> Player:
    """Until the transaction ends, their money at other tables waits. So does a merge of them."""
    own = Player.objects.filter(id=player_id).values(person=Coalesce("merged_into", "id"))
    person = Player.objects.select_for_update(no_key=True).get(id__in=own)
    return lock_person(person.id) if person.merged_into_id else person


def lock_people(player_ids: Collection[int]) -> dict[int, Player]:
    """Each record's person. They are locked in one order, so that two tables cannot deadlock."""
    ids = set(player_ids)
    return {id_: lock_person(id_) for id_ in (_by_person(ids) if len(ids) > 1 else ids)}


def _by_person(player_ids: set[int]) -> list[int]:
    in_order = Player.objects.filter(id__in=player_ids).order_by(Coalesce("merged_into", "id"))
    return list(in_order.values_list("id", flat=True))


def lockings_between(first: date, last: date) -> dict[date, Entry[DayLocked]]:
    """The event that locked each of these days that is locked."""
    days = dict(LockedDay.objects.filter(day__range=(first, last)).values_list("day", "locked_at"))
    lockings = {}
    for entry in entries_of_kind(DayLocked, since=min(days.values())) if days else ():
        if entry.event.day in days:
            lockings[entry.event.day] = entry
        if len(lockings) == len(days):
            break
    return lockings


class People:
    """A locked day keeps the merges, names and cards that it was locked with.

    Other days follow today's.
    """

    def __init__(self, first: date, last: date) -> None:
        self._lockings = lockings_between(first, last)
        self._links: dict[date, dict[int, int]] = {}

    def on(self, day: date, player: Player | None) -> Player | None:
        if player is None or day not in self._lockings:
            return player and player.person
        person_id = end_of_links(player.id, self._links_on(day))
        person = player if person_id == player.id else Player.objects.get(id=person_id)
        return self.as_named_on(day, person)

    def id_on(self, day: date, player_id: int, person_id: int) -> int:
        """As `on`, with no query for each. `person_id` is whom the record counts as today."""
        if day not in self._lockings:
            return person_id
        return end_of_links(player_id, self._links_on(day))

    def as_named_on(self, day: date, player: Player) -> Player:
        """The record itself, whatever it is merged into. It is for reading only."""
        if day not in self._lockings or player.id not in self._changes:
            return player
        then = copy(player)
        for change in reversed(self._changes[player.id]):
            if change.number > self._lockings[day].number:
                was = change.event.before
                then.name = was.get("name", then.name)
                then.card_number = was.get("card_number", then.card_number)
        return then

    def _links_on(self, day: date) -> dict[int, int]:
        if day not in self._links:
            stood = (each for each in self._merges if each.stood_at(self._lockings[day].at))
            self._links[day] = {merge.player_id: merge.into_id for merge in stood}
        return self._links[day]

    @cached_property
    def _merges(self) -> list[Merge]:
        return list(Merge.objects.all())

    @cached_property
    def _changes(self) -> dict[int, list[Entry[PlayerChanged]]]:
        changes = defaultdict(list)
        since = min(locking.at for locking in self._lockings.values())
        for entry in sorted(entries_since(since, PlayerChanged), key=lambda it: it.number):
            changes[entry.event.player].append(entry)
        return dict(changes)
