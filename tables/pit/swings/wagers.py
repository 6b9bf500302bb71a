"""Finds the large bets and payouts that went to make a swing."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models.functions import Coalesce

from tables.blackjack.rules.slots import slot_at, slot_label
from tables.models import Alert, Sitting, Wager

Kind = Alert.Kind
#: A table, and the label of a place at one of its boxes.
Place = tuple[str, str]


def place_of(alert: Alert) -> Place | None:
    """Where the bet lay, for an alert on a large bet or payout."""
    values = alert.message.values
    if alert.kind in (Kind.LARGE_BET, Kind.LARGE_PAYOUT) and "box" in values:
        return str(alert.table_id), repr(values["box"])
    return None


def swings_made_by(standing: Collection[Alert]) -> dict[Place, Alert]:
    """A large wager is part of its player's swing, or else its table's, if it went the same way."""
    swings = defaultdict(list)
    for alert in standing:
        if alert.kind == Kind.SWING:
            swings[alert.table_id].append(alert)
    large = {
        (place, number)
        for it in standing
        if it.table_id in swings and (place := place_of(it)) and (number := _round_of(it))
    }
    if not large:
        return {}
    codes = {code for (code, _label), _number in large}
    people = _people_in([swing for code in codes for swing in swings[code]])
    wagers = Wager.objects.filter(round__table__in=codes, round__number__in={n for _, n in large})
    whose = Coalesce("sitting__player__merged_into", "sitting__player")
    columns = ("round__table", "round__number", "box", "place", "net", "sitting", whose)
    found = {}
    for code, number, box, at, net, sitting, person in wagers.values_list(*columns):
        place = code, repr(slot_label(slot_at(box, at)))
        if (place, number) in large:
            same_way = [it for it in swings[code] if int(it.subject[-1]) * net < 0]
            own = [it for it in same_way if people.get(it.id) == _who(sitting, person)]
            if made := own or [it for it in same_way if it.id not in people]:
                found[place] = made[0]
    return found


def _round_of(alert: Alert) -> int | None:
    match alert.kind, alert.subject:
        case Kind.LARGE_BET, [_, number, _]:
            return int(number)
        case Kind.LARGE_PAYOUT, _ if "round" in alert.message.values:
            return int(alert.message.values["round"])
    return None


def _people_in(swings: list[Alert]) -> dict[int, tuple[str, int | None]]:
    """Whose each swing is, by its alert's id. A table's is left out."""
    subjects = {it.id: it.subject[1].split(" ", 1) for it in swings}
    sittings = {id_: int(name) for id_, (kind, name) in subjects.items() if kind == "sitting"}
    rows = Sitting.objects.filter(id__in=sittings.values())
    people = dict(rows.values_list("id", Coalesce("player__merged_into", "player")))
    return {id_: _who(sitting, people.get(sitting)) for id_, sitting in sittings.items()}


def _who(sitting: int | None, person: int | None) -> tuple[str, int | None]:
    return ("person", person) if person else ("unnamed", sitting)
