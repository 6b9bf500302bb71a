"""People with limits whom a player may really be, since a new spelling makes a new record.

An alert's subject is "alike", and the ids of the sitting, its player and the person with limits.
"""

from collections.abc import Iterable
from itertools import product

from tables.core.message import Message
from tables.core.near_names import are_near, keys_near
from tables.core.sentences import News
from tables.models import Alert, NameKey, Player, PlayerLimit, Sitting
from tables.models.statements import is_only_a_name_among_limits
from tables.players.exclusions import are_born_apart
from tables.players.limits.setting import limits_by_person
from tables.players.sitting_alerts import SittingAlerts

#: A common name must not fill the pit's screen.
MOST_TOLD_OF = 3


def lookalikes_of(player_id: int) -> list[Player]:
    """Those who have limits of their own, and a name that is the same as or near the player's."""
    if not PlayerLimit.objects.exists():
        return []
    own = list(Player.objects.records_of([player_id]))
    names = [name for record in own for name in record.all_names]
    keyed = NameKey.objects.filter(key__in={key for name in names for key in keys_near(name)})
    near = {
        record.person_id
        for record in Player.objects.filter(id__in=keyed.values("player")).order_by()
        if record not in own and any(are_near(*it) for it in product(names, record.all_names))
    }
    if not near:
        return []
    records = list(Player.objects.records_of(list(limits_by_person(near))).order_by("id"))
    return [
        person
        for person in records
        if not person.merged_into_id
        if not are_born_apart(own, [it for it in records if it.person_id == person.id])
    ]


def held_to_limits_of(player_id: int) -> list[Player]:
    """A dealer can type any name. A card or a birth date comes from somebody who has checked."""
    return lookalikes_of(player_id) if is_only_a_name_among_limits(player_id) else []


def look_for_lookalikes(sittings: Iterable[Sitting]) -> None:
    """Tells the pit once in a sitting, and takes back what a merge or a birth date has settled."""
    if not PlayerLimit.objects.exists():
        return
    standing = Alert.objects.filter(kind=Alert.Kind.LIMIT, closed_at=None, key__contains=":alike:")
    Alert.review(standing, still_alike)
    for sitting in sittings:
        tell_of_lookalikes(sitting.id, sitting.player_id)


def tell_of_lookalikes(sitting_id: int, player_id: int | None) -> None:
    if not (player_id and (lookalikes := lookalikes_of(player_id))):
        return
    sitting = Sitting.objects.select_related("player").get(id=sitting_id)
    alerts = SittingAlerts(Alert.Kind.LIMIT, "alike", sitting)
    for person in lookalikes[:MOST_TOLD_OF]:
        link = f"/pit/players/{person.id}/merge/{player_id}"
        alerts.tell(f"{player_id}:{person.id}", _finding(sitting, person), link)


def still_alike(alert: Alert) -> Message | None:
    """What an alert about a limit should say now. It outlasts the sitting, whose play counts."""
    match alert.subject:
        case "alike", sitting_id, player_id, person_id:
            sitting = Sitting.objects.filter(id=sitting_id, player=int(player_id)).first()
            person = Player.objects.get(id=person_id).person
            stands = sitting and person in lookalikes_of(int(player_id))
            return _finding(sitting, person) if sitting and stands else None
    said: Message = alert.message
    return said


def _finding(sitting: Sitting, person: Player) -> Message:
    name = sitting.player.person.label if sitting.player else ""
    return News.MAY_HAVE_LIMITS(name=name, box=sitting.seat_label, limited=person.label)
