"""Adding a player, changing one, and seeing their identification."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from tables import names
from tables.core.actor import Actor
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.log import events as e
from tables.log.appending import log_in_office
from tables.models import Alert, Casino, Identification, Player, Sitting
from tables.players.excluding import alert_if_seated
from tables.players.exclusions import exclusions_of
from tables.players.paper import check_paper_stays_named
from tables.players.twins import are_told_apart

DETAILS = ("name", "card_number", "born", "description")
#: The log says that these were changed, and never to what.
PRIVATE = ("born", "description")


@transaction.atomic
def save_player(by: Actor, player_id: int | None, details: Mapping[str, Any]) -> Player:
    """`details` has any of DETAILS. With no id, the player is new."""
    Casino.lock()
    player = Player.objects.get(id=player_id) if player_id else Player()
    before = {name: getattr(player, name) for name in DETAILS}
    changed = [name for name in details if details[name] != before[name]]
    if player_id and not changed:
        return player
    vars(player).update(details)
    if not (player.name or player.described):
        raise Refusal(_("Give a name or, failing that, a description."))
    player.save()
    if before["name"] and not player.name:
        check_paper_stays_named(Sitting.objects.filter(player__in=player.records), player)
    if changed != ["description"]:
        _check_told_apart(player)
    if player_id and names.name_key(before["name"]) != player.name_key:
        follow_the_new_name(player, before["name"])
        alert_if_seated(player)
    public = [name for name in changed if name not in PRIVATE]
    event = (e.PlayerChanged if player_id else e.PlayerAdded)(
        player.id,
        player.label,
        before={name: before[name] for name in public if player_id},
        after={name: details[name] for name in public},
        withheld=[name for name in changed if name in PRIVATE],
    )
    log_in_office(by, event)
    return player


def add_mover(by: Actor, moved_from: Message) -> Player:
    """Adds a record for somebody unnamed, so that their cash follows them to another table."""
    player = Player.objects.create(moved_from=moved_from)
    log_in_office(by, e.PlayerAdded(player.id, player.label, {}, {}, ["description"]))
    return player


def check_card_is_free(card_number: str, player: Player) -> None:
    holders = Player.objects.filter(card_key=names.card_key(card_number)).exclude(card_key="")
    if holder := holders.exclude(id__in=player.records if player.id else []).first():
        raise Refusal(_("{name} has this card number."), name=holder)


@transaction.atomic
def identify(by: Actor, player_id: int, document: str, details: Mapping[str, Any]) -> None:
    """`details` has the name and birth date that the document shows."""
    player = save_player(by, player_id, details)
    Identification.objects.create(
        player=player, document=document, seen_by=by.name, at=timezone.now()
    )
    log_in_office(by, e.IdentificationSeen(player.id, player.label))
    sittings = Sitting.objects.filter(player__in=player.records)
    for table, sitting in sittings.order_by("-id").values_list("table", "id")[:20]:
        Alert.close(Alert.Kind.IDENTIFY, table, f"identify:{sitting}", by.name)


def _check_told_apart(player: Player) -> None:
    namesakes = Player.objects.filter(name_key=player.name_key).exclude(name_key="")
    for other in namesakes.exclude(id__in=player.records):
        has_more = (player.card_key and not other.card_key) or (player.born and not other.born)
        if not (has_more or are_told_apart(player, other)):
            sentence = _(
                "Another player has this name. Give a card number or birth date that tells "
                "them apart or, if they are one person, merge them."
            )
            raise Refusal(sentence)


def follow_the_new_name(player: Player, old_name: str) -> None:
    """A new name must neither shake off an exclusion nor inherit the old name's clearance."""
    player.cleared_of.clear()
    for exclusion in exclusions_of(player).standing():
        if old_name and old_name not in exclusion.other_names:
            exclusion.other_names.append(old_name)
            exclusion.save()
