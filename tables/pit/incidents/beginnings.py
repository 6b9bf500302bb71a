"""Reads where an incident is begun from the address: an alert, a player, a table or a round."""

from django.db.models import QuerySet
from django.http import Http404, QueryDict
from django.shortcuts import get_object_or_404

from tables.access.scope import within
from tables.core.actor import Actor
from tables.models import Alert, Incident, Player, Round, Sitting, Table
from tables.pit import alerts
from tables.pit.incidents import from_alerts
from tables.pit.incidents.forms import Beginning
from tables.players.finding import people_of

Kind = Incident.Kind


def beginning_of(actor: Actor, query: QueryDict) -> Beginning:
    if "alert" in query:
        return _at_alert(actor, _number(query["alert"]))
    if "player" in query:
        return _with_player(actor, _number(query["player"]))
    if "table" not in query:
        return Beginning(_first(Kind.HANDOVER if query.get("kind") == "handover" else Kind.DISPUTE))
    tables = Table.objects.filter(within(actor.tables, "code"))
    code = get_object_or_404(tables, code=str(query["table"]).replace("\0", "")).code
    if "round" not in query:
        seated = Sitting.objects.filter(table=code, ended_at=None)
        return Beginning(_first(Kind.DISPUTE), code, people=_people_at(seated))
    round_ = get_object_or_404(Round, table=code, number=_number(query["round"]))
    # A round in play has no wagers on record yet.
    sittings = Sitting.objects.filter(wagers__round=round_).distinct()
    if round_.status == Round.Status.PLAYING:
        sittings = Sitting.objects.filter(table=code, ended_at=None)
    people = _people_at(sittings)
    is_theirs = len(people) == 1 and not sittings.filter(player=None).exists()
    return Beginning(_first(Kind.DISPUTE), code, round_.number, people, is_theirs)


def _at_alert(actor: Actor, alert_id: int) -> Beginning:
    offered = alerts.alerts_for(actor.tables).exclude(kind__in=alerts.ANSWERED_OTHERWISE)
    alert = get_object_or_404(offered, id=alert_id)
    player = from_alerts.player_of(alert)
    seated = Sitting.objects.filter(table=alert.table_id, ended_at=None)
    people = (player.person,) if player else _people_at(seated)
    kinds = _first(Kind.CONVERSATION if alert.kind == Alert.Kind.EXCLUDED else Kind.DISPUTE)
    if alert.kind in Alert.PRIVATE_KINDS:
        # Its words must not reach those who read disputes.
        kinds = [Kind.CONVERSATION]
    return Beginning(kinds, alert.table_id, None, people, bool(player), alert)


def _with_player(actor: Actor, player_id: int) -> Beginning:
    person = get_object_or_404(Player, id=player_id).person
    seated = Sitting.objects.filter(within(actor.tables), player__in=person.records, ended_at=None)
    code = seated.values_list("table", flat=True).last()
    return Beginning(_first(Kind.CONVERSATION), code, None, (person,), is_about_them=True)


def _first(kind: Incident.Kind) -> list[Incident.Kind]:
    return [kind, *(each for each in Kind if each != kind)]


def _people_at(sittings: QuerySet[Sitting]) -> tuple[Player, ...]:
    in_order = sittings.select_related("player__merged_into").order_by("seat__box", "place")
    return tuple(people_of(each.player for each in in_order if each.player))


def _number(text: object) -> int:
    if not (isinstance(text, str) and text.isdecimal() and len(text) < 16):
        raise Http404
    return int(text)
