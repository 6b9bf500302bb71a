"""Setting an exclusion takes one supervisor, and lifting it two. No reason enters the log."""

from datetime import date
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from tables.core.actor import Actor
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.core.sentences import News
from tables.core.two_people import check_is_another_person
from tables.log import events as e
from tables.log.appending import log_in_office
from tables.log.reading import entries_of_kind
from tables.models import Alert, Casino, Exclusion, Player
from tables.players.exclusions import Match
from tables.players.seated import look_at_seated


@transaction.atomic
def exclude(by: Actor, player: Player, **terms: Any) -> Exclusion:
    Casino.lock()
    exclusion = Exclusion.objects.create(player=player, set_by=by.name, **terms)
    log_exclusion(by, e.PlayerExcluded, exclusion)
    look_at_seated([player.id])
    return exclusion


@transaction.atomic
def add_names(by: Actor, exclusion_id: int, other_names: list[str]) -> None:
    """None is ever taken away, which would be lifting it for that name."""
    exclusion = _standing(exclusion_id)
    exclusion.other_names = list(dict.fromkeys([*exclusion.other_names, *other_names]))
    exclusion.save()
    log_exclusion(by, e.ExclusionNamesAdded, exclusion)
    look_at_seated([exclusion.player_id])


@transaction.atomic
def ask_to_lift(by: Actor, exclusion_id: int, reason: str) -> None:
    exclusion = _standing(exclusion_id)
    if by.staff_id is None:
        raise Refusal(_("Only a member of staff can ask for that."))
    if exclusion.lift_asked_by:
        raise Refusal(_("{name} has already asked."), name=exclusion.lift_asked_by.name)
    exclusion.lift_asked_by_id, exclusion.lift_reason = by.staff_id, reason
    exclusion.save()
    log_exclusion(by, e.ExclusionLiftAsked, exclusion)
    message = News.LIFT_ASKED(asker=by.name, name=exclusion.player.label)
    link = f"/pit/players/exclusions/{exclusion.id}/lift"
    Alert.raise_once(Alert.Kind.SECOND_PERSON, None, f"lift:{exclusion.id}", message, link)


@transaction.atomic
def answer_lift(by: Actor, exclusion_id: int, *, is_lifted: bool) -> None:
    exclusion = _standing(exclusion_id)
    asker = exclusion.lift_asked_by
    if asker is None:
        raise Refusal(_("Nobody is asking to lift it."))
    if not is_lifted:
        exclusion.lift_asked_by, exclusion.lift_reason = None, ""
        exclusion.save()
        log_exclusion(by, e.ExclusionKept, exclusion)
    else:
        asks = entries_of_kind(e.ExclusionLiftAsked)
        as_signed = [it.person for it in asks if it.event.exclusion == exclusion.id][-1:]
        check_is_another_person(by, asker, *as_signed)
        exclusion.lifted_by, exclusion.lifted_at = by.name, timezone.now()
        exclusion.save()
        log_exclusion(by, e.ExclusionLifted, exclusion, asked_by=asker.name)
        look_at_seated([exclusion.player_id])
    Alert.close(Alert.Kind.SECOND_PERSON, None, f"lift:{exclusion.id}", by.name)


@transaction.atomic
def clear(by: Actor, player: Player, matches: list[Match]) -> None:
    """A supervisor has seen that somebody with a like name is none of these excluded people."""
    check_may_be_cleared(matches)
    for exclusion, *_how in matches:
        exclusion.cleared.add(player)
        log_in_office(by, clearance(player, exclusion))
    look_at_seated([player.id])


def check_may_be_cleared(matches: list[Match]) -> None:
    if any(match.is_certain for match in matches):
        sentence = _("This is the excluded person, or has their birth date too, and stays stopped.")
        raise Refusal(sentence)


def clearance(player: Player, exclusion: Exclusion) -> e.NearMatchCleared:
    return e.NearMatchCleared(*logged_of(exclusion), player.id, player.label)


def log_exclusion(
    by: Actor, kind: type[e.ExclusionEvent], exclusion: Exclusion, **data: Any
) -> None:
    log_in_office(by, kind(*logged_of(exclusion), **data))


def logged_of(it: Exclusion) -> tuple[int, Message | str, int, date, date | None]:
    return it.player_id, it.player.label, it.id, it.first_day, it.last_day


def _standing(exclusion_id: int) -> Exclusion:
    Casino.lock()
    if exclusion := Exclusion.objects.standing().filter(id=exclusion_id).first():
        return exclusion
    raise Refusal(_("That exclusion is over."))
