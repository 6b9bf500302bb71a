"""The alerts that no single event raises: they come of time passing, or of a level crossed."""

from collections.abc import Collection, Iterator

from django.db import transaction
from django.urls import reverse

from tables.core.message import Message
from tables.core.money import Money
from tables.core.sentences import DeviceName, News, Phrase
from tables.machine import sensing
from tables.machine.state import TableState
from tables.models import Alert, Casino, Table
from tables.models.clock import seconds_since
from tables.pit.full_tables import tables_to_open
from tables.pit.health import Health
from tables.play.screen_data import prompt_of
from tables.play.store.snapshot import Snapshot

Kind = Alert.Kind
#: The alert's kind, its key within the table, and its message.
Trouble = tuple[Alert.Kind, str, Message]


def check_tables() -> None:
    known = {alert.key: alert for alert in Alert.objects.filter(cause_remains=True)}
    found: dict[str, Message] = {}
    for table in Table.objects.filter(is_open=True).exclude(kind=Table.Kind.RATED):
        prefix = f"{table.code}:"
        raised = {key.removeprefix(prefix) for key in known if key.startswith(prefix)}
        for kind, key, message in _troubles(Snapshot(table), raised):
            found[prefix + key] = message
            if key not in raised:
                _raise(kind, table.code, key, message)
    prompted = {str(it.table_id) for it in known.values() if it.kind == Kind.TABLES_FULL}
    for code, message in tables_to_open(prompted):
        found[f"{code}:full"] = message
        if code not in prompted:
            _raise(Kind.TABLES_FULL, code, "full", message, reverse("pit-open", args=[code]))
    Alert.review((it for it in known.values() if not it.closed_at), lambda it: found.get(it.key))
    if ended := [alert.id for key, alert in known.items() if key not in found]:
        Alert.objects.filter(id__in=ended, closed_at__isnull=False).update(cause_remains=False)


def _troubles(snapshot: Snapshot, raised: Collection[str]) -> Iterator[Trouble]:
    """What has been raised must get clearly better, or a level that hovers would cry wolf."""
    casino, table, state = Casino.current(), snapshot.table, snapshot.state
    yield from _device_troubles(Health(state.hardware), raised)
    if "bets" not in [device.role for device in state.hardware.devices if not device.online]:
        yield from _dead_spots(state, raised)
    is_idle = seconds_since(table.changed_at.timestamp()) >= casino.stall_seconds
    if state.round and is_idle and not state.request:
        message = News.STALLED(round=state.round.number, step=prompt_of(snapshot.state))
        yield Kind.STALLED, "stalled", message
    if table.tray < casino.low_tray + casino.low_tray // 10 * ("tray" in raised):
        message = (
            News.TRAY_LOW() if casino.blind_counts else News.TRAY_DOWN_TO(tray=Money(table.tray))
        )
        yield Kind.LOW_TRAY, "tray", message


def _device_troubles(health: Health, raised: Collection[str]) -> Iterator[Trouble]:
    casino, hardware = Casino.current(), health.hardware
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
