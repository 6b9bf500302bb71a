"""A change of records that ends a match with an exclusion counts as vouching for the player."""

from collections.abc import Collection, Iterator

from tables.core.actor import Actor
from tables.log.appending import log_in_office
from tables.log.events import NearMatchCleared
from tables.models import Player
from tables.players.excluding import check_may_be_cleared, clearance
from tables.players.exclusions import Match, alike_to_excluded, matches_of
from tables.players.seated import seats_concerned


class Stops:
    """The matches that stop these players. Take it before their records are changed."""

    def __init__(self, ids: Collection[int]) -> None:
        self._before = {
            player.id: stops
            for player in Player.objects.filter(id__in=ids)
            if (stops := [it for it in matches_of(player) if it.stops and not it.is_own])
        }

    @classmethod
    def around(cls, changed: Collection[int]) -> "Stops":
        """Those of these people, and of anybody seated under a name like one of theirs."""
        seated = [sitting.player_id or 0 for sitting in seats_concerned(changed)]
        return cls(alike_to_excluded([*changed, *seated]))

    def account_for(self, by: Actor) -> None:
        """Logs the matches that the change has ended, or refuses it where nobody could vouch."""
        check_may_be_cleared([match for _player, match in self._ended()])
        if clearances := self.clearances():
            log_in_office(by, *clearances)

    def clearances(self) -> list[NearMatchCleared]:
        """The exceptions to log, once the records are changed."""
        return [clearance(player, match.exclusion) for player, match in self._ended()]

    def _ended(self) -> Iterator[tuple[Player, Match]]:
        for player in Player.objects.filter(id__in=self._before).order_by("id"):
            now = [match for match in matches_of(player) if match.stops]
            for was in self._before[player.id]:
                if not any(_holds_as_firmly(match, was) for match in now):
                    yield player, was


def _holds_as_firmly(now: Match, was: Match) -> bool:
    return now.is_own or (now.exclusion == was.exclusion and now.is_certain >= was.is_certain)
