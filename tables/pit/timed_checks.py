"""The alerts that no single event raises: they come of time passing, or of a level crossed."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from datetime import timedelta
from itertools import chain

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from tables.core.message import Message
from tables.core.money import Money
from tables.core.sentences import DeviceName, News, Phrase
from tables.machine import sensing
from tables.machine.facts import Hardware
from tables.machine.state import TableState
from tables.models import Alert, Casino, Table
from tables.models.clock import seconds_since
from tables.pit.alerts import is_urgent
from tables.pit.full_tables import tables_to_open
from tables.pit.health import Health
from tables.play.screen_data import prompt_of
from tables.play.store.snapshot import Snapshot
from tables.play.store.stints import overdue_stints

Kind = Alert.Kind
#: The alert's kind, its key within the table, and its message.
Trouble = tuple[Alert.Kind, str, Message]


def check_tables() -> None:
    known = {alert.key: alert for alert in Alert.objects.filter(cause_remains=True)}
    raised = defaultdict(set)
    for key, alert in known.items():
        raised[str(alert.table_id)].add(key.partition(":")[2])
    found: dict[str, Message] = {}
    for code, (kind, key, message) in chain(_troubles_in_play(raised), _breaks_due()):
        found[f"{code}:{key}"] = message
        if key not in raised[code]:
            _raise(kind, code, key, message)
    prompted = {str(it.table_id) for it in known.values() if it.kind == Kind.TABLES_FULL}
    for code, message in tables_to_open(prompted):
        found[f"{code}:full"] = message
        if code not in prompted:
            _raise(Kind.TABLES_FULL, code, "full", message, reverse("pit-open", args=[code]))
    Alert.review((it for it in known.values() if not it.closed_at), lambda it: found.get(it.key))
    if ended := [alert.id for key, alert in known.items() if key not in found]:
        Alert.objects.filter(id__in=ended, closed_at__isnull=False).update(cause_remains=False)


def _troubles_in_play(
    raised: Mapping[str, Collection[str]],
) -> Iterator[tuple[str, Trouble]]:
    """What a known cause explains is not raised beside it, and is raised if it outlasts it."""
    fills = Alert.objects.filter(kind=Kind.FILL, closed_at=None)
    being_filled = set(fills.values_list("table", flat=True))
    for table in Table.objects.filter(is_open=True).exclude(Table.RATED_NOW):
        snapshot, own = Snapshot(table), raised[table.code]
        troubles = [*_device_troubles(snapshot.state, own)]
        if not (troubles and _is_out_of_action(snapshot.state.hardware)):
            troubles += _stall(snapshot)
        if table.code not in being_filled:
            troubles += _low_tray(table, own)
        yield from ((table.code, trouble) for trouble in troubles)


def _breaks_due() -> Iterator[tuple[str, Trouble]]:
    """One for each person, at the table that they came to last."""
    minutes = Casino.current().dealer_break_after_minutes
    overdue = overdue_stints().select_related("dealer").order_by("id")
    for stint in {stint.dealer_id: stint for stint in overdue}.values():
        message = News.BREAK_DUE(name=stint.dealer.name, minutes=minutes)
        yield stint.table_id, (Kind.BREAK_DUE, f"break:{stint.dealer_id}", message)


def _stall(snapshot: Snapshot) -> Iterator[Trouble]:
    """A round that waits for the pit has not stalled, until the pit has had time to come."""
    table, state, seconds = snapshot.table, snapshot.state, Casino.current().stall_seconds
    is_idle = seconds_since(table.changed_at.timestamp()) >= seconds
    if not (state.round and is_idle) or state.request or state.is_halted:
        return
    lately = Q(closed_at=None) | Q(closed_at__gt=timezone.now() - timedelta(seconds=seconds))
    calls = Alert.objects.filter(lately, kind=Kind.CALL, table=table) if state.call else ()
    if not any(map(is_urgent, calls)):
        message = News.STALLED(round=state.round.number, step=prompt_of(state))
        yield Kind.STALLED, "stalled", message


def _low_tray(table: Table, raised: Collection[str]) -> Iterator[Trouble]:
    """What has been raised must get clearly better, or a level that hovers would cry wolf."""
    casino = Casino.current()
    if table.tray < casino.low_tray + casino.low_tray // 10 * ("tray" in raised):
        message = (
            News.TRAY_LOW() if casino.blind_counts else News.TRAY_DOWN_TO(tray=Money(table.tray))
        )
        yield Kind.LOW_TRAY, "tray", message


def _is_out_of_action(hardware: Hardware) -> bool:
    is_cut_off = hardware.has_agent and not hardware.is_linked
    return is_cut_off or not all(device.online for device in hardware.devices)


def _device_troubles(state: TableState, raised: Collection[str]) -> Iterator[Trouble]:
    casino, hardware, health = Casino.current(), state.hardware, Health(state.hardware)
    has_lasted = seconds_since(hardware.changed_at) >= casino.offline_seconds
    absent: dict[str, Message] = {
        device.role: News.OFFLINE(device=DeviceName.of(device.role)())
        for device in hardware.devices
        if not device.online
    }
    if hardware.has_agent and not hardware.is_linked:
        absent = {"link": News.LINK_DOWN()}
    for key, message in absent.items():
        if has_lasted or key in raised:
            yield Kind.DEVICE, key, message
    if not absent.keys() & {"link", "bets"}:
        yield from _dead_spots(state, raised)
    if hardware.is_linked and hardware.fault:
        yield Kind.DEVICE, "fault", Phrase.AS_IS(text=hardware.fault)
    is_still_poor = "misreads" in raised and health.misread_percent > casino.misread_percent / 2
    if health.misreads_too_often or is_still_poor:
        yield Kind.DEVICE, "misreads", News.MISREADS(misreads=health.misreads, scans=health.scans)


def _dead_spots(state: TableState, raised: Collection[str]) -> Iterator[Trouble]:
    sensed = state.sensing
    for name in sensing.dead_spots(state):
        dead_for = seconds_since(sensed.spots[name].by + sensed.clock_lag)
        if dead_for >= Casino.current().offline_seconds or f"spot {name}" in raised:
            spot = sensing.spot_name(name, state.rules)
            yield Kind.DEVICE, f"spot {name}", News.DEAD_SENSOR(spot=spot)


@transaction.atomic
def _raise(kind: Alert.Kind, table_code: str, key: str, message: Message, link: str = "") -> None:
    Alert.raise_once(kind, table_code, key, message, link)
    standing = Alert.objects.filter(kind=kind, key=f"{table_code}:{key}", closed_at=None)
    standing.update(cause_remains=True)
