"""Players, for a system that keeps the same list. Birth dates and reasons are not served."""

from collections.abc import Iterable
from datetime import date
from functools import partial
from typing import Annotated

from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _
from msgspec import UNSET, Meta, Struct, UnsetType

from tables import names
from tables.api.guard import Caller, Operation
from tables.api.player_limits import LimitsChange, PlayerLimits, Starts, asked_in, views_of
from tables.core.refusal import Refusal
from tables.machine.move import Malformed
from tables.models import Casino, Exclusion, Player
from tables.models.clock import earliest_now
from tables.models.token import Grant
from tables.play.store.limit_watch import review_seats_of
from tables.players import excluding, records
from tables.players.exclusions import exclusions_of
from tables.players.finding import going_by
from tables.players.limits.setting import OwnLimits, limits_by_person, set_limits

MOST_PLAYERS = 1000
_LARGEST_ID = 10**15


class PlayerView(Struct):
    """If the record has been merged, `person_id` is the one that stands for the person."""

    id: int
    person_id: int
    name: str
    card_number: str
    excluded: bool
    excluded_until: date | None
    limits: PlayerLimits
    pending_limits: PlayerLimits
    pending_limits_from: Starts


class PlayerPage(Struct):
    """An empty page is the end."""

    items: list[PlayerView]
    next: int


class PlayerQuery(Struct, forbid_unknown_fields=True):
    after: Annotated[int, Meta(ge=0, le=_LARGEST_ID, description="The `next` before.")] = 0
    limit: Annotated[int, Meta(ge=1, description=f"A page has {MOST_PLAYERS} at most.")] = 100
    card_number: Annotated[str, Meta(description="However it is spaced or swiped.")] = ""
    name: Annotated[str, Meta(description="A whole name or former name, in any spelling.")] = ""


class PlayerChange(Struct, forbid_unknown_fields=True):
    """What is left out stays as it is. No exclusion is lifted or shortened this way."""

    name: Annotated[str, Meta(max_length=names.LONGEST_NAME)] | UnsetType = UNSET
    card_number: Annotated[str, Meta(max_length=names.LONGEST_SWIPE)] | UnsetType = UNSET
    excluded: bool | UnsetType = UNSET
    excluded_until: date | None = None
    limits: LimitsChange | UnsetType = UNSET


def list_players(_caller: Caller, query: PlayerQuery) -> PlayerPage:
    """Every record, in order of id."""
    players = Player.objects.filter(id__gt=query.after).order_by("id")
    if query.card_number:
        players = players.filter(card_key=names.card_key(query.card_number)).exclude(card_key="")
    if query.name:
        players = players.filter(id__in=[each.id for each in going_by(query.name)])
    page = _views(list(players[: min(query.limit, MOST_PLAYERS)]))
    return PlayerPage(page, page[-1].id if page else query.after)


def read_player(_caller: Caller, player_id: int) -> PlayerView:
    """One record."""
    return _views([_player(player_id)])[0]


def add_player(caller: Caller, body: PlayerChange) -> PlayerView:
    """Adds a player. Sent again, it is refused, since the card or the name is taken."""
    return _save(caller, None, body)


def change_player(caller: Caller, body: PlayerChange, player_id: int) -> PlayerView:
    """Changes a name, a card number or limits, or excludes the player."""
    return _save(caller, player_id, body)


@transaction.atomic
def _save(caller: Caller, player_id: int | None, change: PlayerChange) -> PlayerView:
    Casino.lock()
    if player_id is not None:
        _player(player_id)
    details = {}
    if change.name is not UNSET or player_id is None:
        details["name"] = names.tidy(change.name or "")
        if not details["name"] or names.is_a_card(details["name"]):
            raise Malformed(_("Give a name, which is not a card number."))
    if change.card_number is not UNSET:
        card = details["card_number"] = names.without_swipe(change.card_number)
        if len(card) > names.LONGEST_CARD or (card and not names.card_key(card)):
            sentence = _("A card number has 1 to {most} letters or digits.")
            raise Malformed(sentence, most=names.LONGEST_CARD)
    limits = {} if change.limits is UNSET else asked_in(change.limits)
    player = records.save_player(caller.actor, player_id, details)
    _exclude(caller, player, change)
    if limits:
        set_limits(caller.actor, player, limits)
        transaction.on_commit(partial(review_seats_of, player), robust=True)
    return _views([player])[0]


def _exclude(caller: Caller, player: Player, change: PlayerChange) -> None:
    until, today = change.excluded_until, timezone.localdate(earliest_now(), Casino.current().zone)
    if until and (change.excluded is not True or until < today):
        raise Malformed(_("“excluded_until” is a day to come, and goes with “excluded”: true."))
    if change.excluded is UNSET:
        return
    asked = (until or date.max) if change.excluded else date.min
    standing = _last_day(exclusions_of(player).standing().values_list("last_day", flat=True))
    if asked < standing:
        raise Refusal(_("Only two supervisors can lift or shorten an exclusion."))
    if asked > standing:
        terms = {"kind": Exclusion.Kind.OTHER, "first_day": today, "last_day": until}
        excluding.exclude(caller.actor, player, **terms)


def _player(player_id: int) -> Player:
    if player := Player.objects.filter(id=min(player_id, _LARGEST_ID)).first():
        return player
    raise Http404(gettext("There is no such player."))


def _views(players: list[Player]) -> list[PlayerView]:
    their_records = Player.objects.records_of([player.id for player in players])
    theirs = Exclusion.objects.standing().filter(player__in=their_records)
    ends: dict[int, list[date | None]] = {}
    for id_, merged_into, last_day in theirs.values_list(
        "player", "player__merged_into", "last_day"
    ):
        ends.setdefault(merged_into or id_, []).append(last_day)
    views, limits = [], limits_by_person({player.person_id for player in players})
    for player in players:
        last_day = _last_day(ends.get(player.person_id, ()))
        until = last_day if date.min < last_day < date.max else None
        details = (player.name, player.card_number, last_day > date.min, until)
        own = views_of(limits.get(player.person_id, OwnLimits()))
        views.append(PlayerView(player.id, player.person_id, *details, *own))
    return views


def _last_day(ends: Iterable[date | None]) -> date:
    return max((end or date.max for end in ends), default=date.min)


_MAY_CHANGE = frozenset({Grant.CHANGE_PLAYERS})
_MAY_READ = _MAY_CHANGE | {Grant.PLAYERS}
LIST_PLAYERS = Operation(list_players, _MAY_READ, PlayerPage, PlayerQuery)
READ_PLAYER = Operation(read_player, _MAY_READ, PlayerView)
ADD_PLAYER = Operation(add_player, _MAY_CHANGE, PlayerView, body=PlayerChange, status=201)
CHANGE_PLAYER = Operation(change_player, _MAY_CHANGE, PlayerView, body=PlayerChange)
