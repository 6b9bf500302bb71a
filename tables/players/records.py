"""Adding a player, changing one, and seeing their identification."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from tables import names
from tables.core.actor import Actor
from tables.core.event import Event
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.log import events as e
from tables.log.appending import log_in_office
from tables.models import Alert, Casino, Exclusion, Identification, Player, Sitting
from tables.models.clock import earliest_now
from tables.players.cash import cash_entries
from tables.players.clearing import Stops
from tables.players.exclusions import exclusions_of, matches_of
from tables.players.finding import going_by
from tables.players.limits.setting import limits_of
from tables.players.paper import check_paper_stays_named
from tables.players.seated import look_at_seated
from tables.players.stopping import finding_of
from tables.players.twins import are_told_apart

DETAILS = ("name", "card_number", "born", "description", "other_names")
#: The log says that these were changed, and never to what.
PRIVATE = ("born", "description", "other_names")

Details = Mapping[str, Any]


@transaction.atomic
def save_player(by: Actor, player_id: int | None, details: Details) -> Player:
    """`details` has any of DETAILS. With no id, the player is new."""
    Casino.lock()
    player = Player.objects.get(id=player_id) if player_id else Player()
    before = _details_of(player)
    _amend(player, details, is_excluded=bool(player_id) and counts_as_excluded(player))
    changed = _changed(player, before)
    if player_id and not changed:
        return player
    if not (player.name or player.described):
        raise Refusal(_("Give a name or, failing that, a description."))
    if "card_number" in changed:
        _check_card_is_free(player)
    removed = [it for it in before["other_names"] if names.name_key(it) not in player.name_keys]
    if removed:
        _check_name_may_go(player, removed[0])
    if removed or (before["card_number"] and not player.card_key):
        _check_has_no_limits(player)
    stops = Stops.around([player_id] if player_id else [])
    player.save()
    if before["name"] and not player.name:
        check_paper_stays_named(Sitting.objects.filter(player__in=player.records), player)
    if {"name", "card_number", "born"} & set(changed):
        _check_told_apart(player, is_new=not player_id)
    if player_id:
        _follow_changes({player: before})
    removals = (e.NameRemoved(player.id, player.label, name) for name in removed)
    log_in_office(by, _event(player, before, is_new=not player_id), *removals)
    stops.account_for(by)
    return player


def amend_players(changes: Mapping[int, Details]) -> list[Event]:
    """Changes many players' `name` or `born`, and adds to their `other_names`, for an import.

    It leaves as it is whatever `save_player` would refuse to change. The caller holds the casino's
    lock, and logs the events.
    """
    standing = Exclusion.objects.standing().filter(player__in=Player.objects.records_of(changes))
    excluded = {exclusion.player.person_id for exclusion in standing.select_related("player")}
    were, listed_dates = {}, cache(excluded_birth_dates)
    for player in Player.objects.filter(id__in=changes).order_by("id"):
        before, is_excluded = _details_of(player), player.person_id in excluded
        details = dict(changes[player.id])
        details["other_names"] = [*player.other_names, *details.get("other_names", ())]
        is_replaced = player.born and details.get("born", player.born) != player.born
        is_kept = is_replaced and player.born in listed_dates() and counts_as_excluded(player)
        if is_kept or not details.get("born"):
            details.pop("born", None)
        _amend(player, details, is_excluded=is_excluded)
        if _changed(player, before):
            were[player] = before
    # No name is lost here, so only a birth date can end a match.
    stops = Stops.around([it.id for it, before in were.items() if it.born != before["born"]])
    Player.objects.save_all(list(were))
    _follow_changes(were)
    return [*(_event(player, before) for player, before in were.items()), *stops.clearances()]


def add_mover(by: Actor, moved_from: Message) -> Player:
    """Adds a record for somebody unnamed, so that their cash follows them to another table."""
    player = Player.objects.create(moved_from=moved_from)
    log_in_office(by, e.PlayerAdded(player.id, player.label, {}, {}, ["description"]))
    return player


@transaction.atomic
def identify(by: Actor, player_id: int, document: str, details: Details) -> None:
    """`details` has the name and birth date that the document shows."""
    player = save_player(by, player_id, details)
    Identification.objects.create(
        player=player, document=document, seen_by=by.name, at=timezone.now()
    )
    log_in_office(by, e.IdentificationSeen(player.id, player.label))
    sittings = Sitting.objects.filter(player__in=player.records)
    for table, sitting in sittings.order_by("-id").values_list("table", "id")[:20]:
        Alert.close(Alert.Kind.IDENTIFY, table, f"identify:{sitting}", by.name)
    # A seat has an alert of its own.
    if not sittings.filter(ended_at=None).exists() and (matches := matches_of(player)):
        key, link = f"identified:{player.id}", f"/pit/players/{player.id}"
        Alert.raise_once(Alert.Kind.EXCLUDED, None, key, finding_of(player, matches[0]), link)


def excluded_birth_dates() -> set[date | None]:
    """Only a player with one of these can count as excluded and have a birth date to keep."""
    excluded = Player.objects.records_of(Exclusion.objects.standing().values("player"))
    return set(excluded.values_list("born", flat=True))


def counts_as_excluded(player: Player) -> bool:
    """By an exclusion of their own, or by one with their name and birth date."""
    return player.is_barred or any(match.is_certain for match in matches_of(player))


def _details_of(player: Player) -> dict[str, Any]:
    return {name: getattr(player, name) for name in DETAILS}


def _changed(player: Player, before: Details) -> list[str]:
    return [name for name in DETAILS if getattr(player, name) != before[name]]


def _amend(player: Player, details: Details, *, is_excluded: bool) -> None:
    """A name that is replaced becomes another name. It saves nothing."""
    before = _details_of(player)
    vars(player).update(details)
    if any(names.is_a_card(name) for name in player.all_names if name not in _names_in(before)):
        raise Refusal(_("That is a card number, not a name."))
    former = [] if names.is_a_card(before["name"]) else [before["name"]]
    player.other_names = _distinct([*player.other_names, *former], but=player.name)
    player.set_keys()
    if is_excluded and _has_lost_a_mark(player, before):
        sentence = _(
            "An excluded player keeps their card, birth date and other names until the exclusion "
            "is over. For a new card, add a player and merge the two."
        )
        raise Refusal(sentence)


def _names_in(details: Details) -> list[str]:
    return [details["name"], *details["other_names"]]


def _distinct(given: Iterable[str], but: str) -> list[str]:
    by_key = {_spelling(name): name for name in given if names.name_key(name)}
    return [name for key, name in by_key.items() if key != _spelling(but)]


def _spelling(name: str) -> tuple[str, str]:
    """Near matches go by words, so a name that is run together is not the same."""
    return names.name_key(name), names.latin_words(name)


def _has_lost_a_mark(player: Player, before: Details) -> bool:
    """Whether something is gone by which the person was known. To lose it would be a lifting."""
    return (
        names.card_key(before["card_number"]) not in ("", player.card_key)
        or before["born"] not in (None, player.born)
        or not set(map(names.name_key, before["other_names"])) <= player.name_keys
    )


def _check_name_may_go(player: Player, name: str) -> None:
    """Their next buy-in under that name would make a new player, and start the day's cash anew."""
    theirs = Sitting.objects.filter(player__in=player.records)
    today = Casino.current().gaming_day(earliest_now())
    cash = cash_entries().filter(sitting__player__in=player.records, gaming_day__gte=today)
    if theirs.filter(ended_at=None).exists() or cash.exists():
        sentence = _(
            "The name “{name}” stays while they are seated or have cash on this gaming day, so "
            "that it adds up. Take it away on a later day."
        )
        raise Refusal(sentence, name=name)


def _check_has_no_limits(player: Player) -> None:
    """Under a name or card that is gone they would be a new player, with no wait for loosening."""
    if limits_of(player).in_force:
        sentence = _(
            "A player who has limits keeps their other names, and a card, until the limits are "
            "removed. A card can be replaced."
        )
        raise Refusal(sentence)


def _check_card_is_free(player: Player) -> None:
    holders = Player.objects.filter(card_key=player.card_key).exclude(card_key="")
    for holder in holders.exclude(id=player.id or 0):
        if holder.person_id != player.person_id:
            raise Refusal(_("{name} has this card number."), name=holder)
        if holder.card_number == player.card_number:
            raise Refusal(_("Another record of this person has that card number."))


def _check_told_apart(player: Player, *, is_new: bool) -> None:
    """Somebody who turns out to have an excluded person's name is recorded, and then stopped."""
    for other in going_by(player.name):
        has_more = (player.card_key and not other.card_key) or (player.born and not other.born)
        if other.person_id == player.person_id or has_more or are_told_apart(player, other):
            continue
        if is_new or not exclusions_of(other).standing().exists():
            sentence = _(
                "Another player has this name. Give a card number or birth date that tells "
                "them apart or, if they are one person, merge them."
            )
            raise Refusal(sentence)


def _follow_changes(were: Mapping[Player, Details]) -> None:
    """A new name does not inherit an old one's clearance, and may be like an excluded person's."""
    renamed = [
        player.id
        for player, before in were.items()
        if player.name_keys - set(map(names.name_key, _names_in(before)))
    ]
    for record in Player.objects.records_of(renamed).filter(cleared_of__isnull=False).distinct():
        record.cleared_of.clear()
    look_at_seated([player.id for player in were])


def _event(player: Player, before: Details, *, is_new: bool = False) -> Event:
    changed = _changed(player, before)
    public = [name for name in changed if name not in PRIVATE]
    return (e.PlayerAdded if is_new else e.PlayerChanged)(
        player.id,
        player.label,
        before={name: before[name] for name in public if not is_new},
        after={name: getattr(player, name) for name in public},
        withheld=[name for name in changed if name in PRIVATE],
    )
