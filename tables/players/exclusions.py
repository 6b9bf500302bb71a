"""Stopping an excluded person, under any of their names or one like it."""

from collections.abc import Iterator

from django.db.models import Q

from tables import names
from tables.models import Exclusion, Player
from tables.models.player import ExclusionQuerySet
from tables.players.refusals import Stopped


def exclusions_of(player: Player) -> ExclusionQuerySet:
    """On any of the person's records."""
    person = player.person_id
    return Exclusion.objects.filter(Q(player=person) | Q(player__merged_into=person))


def check_may_play(player: Player) -> None:
    if exclusion := exclusions_of(player).in_force().first():
        raise Stopped(exclusion, player)


def check_name(player: Player) -> None:
    """The player need not be saved yet."""
    for exclusion in exclusions_like(player):
        raise Stopped(exclusion, player)


def exclusions_like(player: Player) -> Iterator[Exclusion]:
    """Those under a name like this player's, unless a supervisor has told the two apart."""
    if not player.name:
        return
    in_force = Exclusion.objects.in_force()
    if player.id:
        in_force = in_force.exclude(cleared__in=player.records)
    key, words = names.name_key(player.name), names.latin_words(player.name)
    listed = [(id_, name) for id_, known_as in _names_in(in_force) for name in known_as]
    spelt = [names.latin_words(name) for _id, name in listed]
    alike = {listed[index][0] for index in names.near_among(words, dict(enumerate(spelt)))}
    alike.update(id_ for id_, name in listed if names.name_key(name) == key)
    yield from Exclusion.objects.filter(id__in=alike).select_related("player").order_by("id")


def _names_in(exclusions: ExclusionQuerySet) -> Iterator[tuple[int, list[str]]]:
    rows = list(exclusions.values_list("id", "player", "player__merged_into", "other_names"))
    if not rows:
        return
    own, merged = exclusions.values("player"), exclusions.values("player__merged_into")
    records = Player.objects.filter(
        Q(id__in=own) | Q(id__in=merged) | Q(merged_into__in=own) | Q(merged_into__in=merged)
    )
    by_person: dict[int, list[str]] = {}
    for id_, merged_into, name in records.order_by().values_list("id", "merged_into", "name"):
        by_person.setdefault(merged_into or id_, []).append(name)
    for id_, player, merged_into, other_names in rows:
        yield id_, [*by_person.get(merged_into or player, ()), *other_names]
