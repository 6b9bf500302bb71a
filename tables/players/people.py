"""Which person a record counts as on a given day."""

from collections.abc import Mapping
from datetime import date
from functools import cached_property

from tables.models import LockedDay, Merge, Player


def end_of_links(player_id: int, links: Mapping[int, int]) -> int:
    while player_id in links:
        player_id = links[player_id]
    return player_id


class People:
    """A locked day keeps the merges that stood when it was locked. Other days follow today's."""

    def __init__(self, first: date, last: date) -> None:
        locked = LockedDay.objects.filter(day__range=(first, last))
        self._locked_at = dict(locked.values_list("day", "locked_at"))
        self._links: dict[date, dict[int, int]] = {}

    def on(self, day: date, player: Player | None) -> Player | None:
        if player is None or day not in self._locked_at:
            return player and player.person
        if day not in self._links:
            stood = (each for each in self._merges if each.stood_at(self._locked_at[day]))
            self._links[day] = {merge.player_id: merge.into_id for merge in stood}
        person_id = end_of_links(player.id, self._links[day])
        return player if person_id == player.id else Player.objects.get(id=person_id)

    @cached_property
    def _merges(self) -> list[Merge]:
        return list(Merge.objects.all())
