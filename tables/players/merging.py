"""Saying that two records are one person, and taking that back."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.log import events as e
from tables.log.appending import log_in_office
from tables.models import Casino, Exclusion, Merge, Player
from tables.players.cash_watch import watching_a_merge
from tables.players.clearing import Stops
from tables.players.excluding import log_exclusion
from tables.players.exclusions import exclusions_of
from tables.players.limits.setting import keeping_limits
from tables.players.people import end_of_links
from tables.players.seated import look_at_seated


@transaction.atomic
def merge(by: Actor, player_id: int, into_id: int) -> Merge:
    Casino.lock()
    player, into = (Player.objects.get(id=id_).person for id_ in (player_id, into_id))
    if player == into:
        raise Refusal(_("They are one player already."))
    if player.name and not into.name:
        player, into = into, player
    if player.born and into.born and player.born != into.born:
        raise Refusal(_("Their birth dates differ. If one is wrong, put it right first."))
    stops = Stops.around([player.id, into.id])
    with watching_a_merge(player, into):
        link = Merge.objects.create(
            player=player, into=into, made_by=by.name, made_at=timezone.now()
        )
        player.records.update(merged_into=into)
    _log(by, e.PlayersMerged, link)
    stops.account_for(by)
    look_at_seated([into.id])
    return link


@transaction.atomic
def undo_merge(by: Actor, merge_id: int, reason: str) -> Merge:
    Casino.lock()
    link = Merge.objects.get(id=merge_id)
    if link.undone_at:
        raise Refusal(_("That merge has already been undone."))
    exclusions, records = list(exclusions_of(link.into).standing()), list(link.into.records)
    stops = Stops([link.player_id, link.into_id])
    link.undone_at = timezone.now()
    link.save()
    standing = Merge.objects.filter(player__in=records, undone_at=None)
    links = dict(standing.values_list("player", "into"))
    with keeping_limits(by, link.into, (link.player_id, link.into_id)):
        for record in records:
            person_id = end_of_links(record.id, links)
            record.merged_into_id = None if person_id == record.id else person_id
            record.save(update_fields=["merged_into"])
        _log(by, e.MergeUndone, link, reason=reason)
    for side in Player.objects.filter(id__in=(link.player_id, link.into_id)):
        _keep_excluded(by, side, exclusions)
    stops.account_for(by)
    look_at_seated([link.player_id, link.into_id])
    return link


def _keep_excluded(by: Actor, player: Player, exclusions: list[Exclusion]) -> None:
    """Otherwise undoing a merge would lift an exclusion on one person's word."""
    own = set(exclusions_of(player))
    for exclusion in [each for each in exclusions if each not in own]:
        kept = ("kind", "first_day", "last_day", "reason", "other_names", "set_by")
        copy = player.exclusions.create(**{name: getattr(exclusion, name) for name in kept})
        log_exclusion(by, e.PlayerExcluded, copy)


def _log(by: Actor, kind: type[e.MergeEvent], link: Merge, reason: str = "") -> None:
    one, into = link.player, link.into
    log_in_office(by, kind(one.id, one.label, into.id, into.label, reason))
