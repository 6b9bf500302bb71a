"""Each reading is logged once: dealt, held, left waiting or set aside."""

from msgspec.structs import replace

from devices import readings
from devices.protocol import Status
from devices.readings import Action
from tables.core.sentences import Remark
from tables.machine import dealing, events, sensing, shoe
from tables.machine.facts import Drawn, Moment, Waiting
from tables.machine.inputs import Linked, Read
from tables.machine.move import Move
from tables.machine.readings import backlog, scans
from tables.machine.state import TableState

SCANS_REMEMBERED = 100
SPOOLS_REMEMBERED = 5


def link(move: Move, linked: Linked) -> None:
    if linked.spool and move.table.hardware.has_agent:
        # The server may have been down, and then the console took no keys.
        dealing.doubt_next_hit(move, "keys")
    move.set_hardware(has_agent=True, is_linked=bool(linked.spool), changed_at=move.now)
    move.log(events.LinkUp() if linked.spool else events.LinkDown())


def report_devices(move: Move, status: Status) -> None:
    hardware = move.table.hardware
    if (hardware.devices, hardware.fault) != (status.devices, status.fault):
        move.set_hardware(devices=status.devices, fault=status.fault, changed_at=move.now)
        move.log(events.DevicesChanged(status.devices, status.fault))


def take_reading(move: Move, read: Read) -> Action | None:
    """Returns the button to press now, if it is one."""
    delivery, committed = read.delivery, move.table.hardware.committed
    if delivery.number <= committed.get(read.spool, 0):
        return None
    move.moment = Moment(move.now, delivery.at)
    waiting = None
    if _is_from_rated_play(move.table, read):
        move.log(events.ReadingWhileRated())
    else:
        waiting = _take(move, read)
    others = [each for each in committed.items() if each[0] != read.spool]
    committed = dict([*others, (read.spool, delivery.number)][-SPOOLS_REMEMBERED:])
    move.set_hardware(last_reading_at=move.now, committed=committed)
    return _deal_or_keep_waiting(move, waiting, read.late_since) if waiting else None


def deal_waiting(move: Move, waiting: Waiting) -> Action | None:
    card = next((card for card in move.table.at("waiting") if card.id == waiting.card), None)
    if card and waiting.from_side_reader:
        _deal_side_card(move, card, waiting)
    elif card:
        if waiting.at:
            sensing.close_bets(move, waiting.at)
        if move.table.sensing.is_waiting:
            move.set_hardware(backlog=(waiting, *move.table.hardware.backlog))
        else:
            dealing.take(move, card, may_be_a_retry=waiting.rescans)
            if card.doubt:
                dealing.doubt_next_hit(move, card.doubt)
    return waiting.action


def _deal_side_card(move: Move, card: Drawn, waiting: Waiting) -> None:
    """One that may be a re-read is turned up first, and waits if it equals the one before."""
    earlier = dealing.scanned_before(move.table, card)
    if card.is_hidden and earlier and earlier.place == "side":
        move.set_card(card, is_up=True)
        move.set_hardware(backlog=(waiting, *move.table.hardware.backlog))
    else:
        dealing.take_side_card(move, card)


def _take(move: Move, read: Read) -> Waiting | None:
    delivery = read.delivery
    match reading := delivery.reading:
        case readings.Button():
            press = Waiting(None, reading.action, at=delivery.at)
            return None if _is_a_double_tap(move, reading.action) else press
        case readings.CutCard():
            return Waiting(None, "cut_card")
        case readings.Notice():
            move.log(events.DeviceNotice(reading.text))
        case readings.Alarm():
            move.log(events.DeviceAlarm(reading.text))
            move.set_notice(Remark.SHOE_ALARM, text=reading.text)
        case readings.Gap():
            _take_gap(move, reading, read.late_since)
        case readings.Sensed():
            sensing.take_sensed(move, reading, (read.late_since or move.now) - delivery.at)
        case readings.Chips():
            pass
        case _ if backlog.is_full(move.table):
            _set_aside(move)
        case _:
            if card := _draw(move, read):
                # While it was on its way, the console may have taken no keys.
                move.put_card(card, "waiting", doubt="keys" if read.late_since else None)
                at = delivery.at if move.table.sensing.spots else 0
                return Waiting(card.id, None, delivery.role == "side", delivery.rescans, at)
    return None


def _is_from_rated_play(table: TableState, read: Read) -> bool:
    """Whether it was read while no rounds were recorded, however late it has come.

    What lies on the spots is still followed, and the call button still calls.
    """
    reading = read.delivery.reading
    if isinstance(reading, readings.Sensed | readings.Chips):
        return False
    if table.settings.is_switched:
        return not (isinstance(reading, readings.Button) and reading.action == "call")
    return read.late_since is not None and read.late_since < table.switched_back_at


def _is_a_double_tap(move: Move, key: str) -> bool:
    table = move.table
    last, table.last_press = table.last_press, (key, move.moment)
    guard = table.settings.double_tap_ms
    if not (last and last[0] == key and move.moment.is_within(guard, last[1])):
        return False
    move.log(events.KeyIgnored(key, "double_tap"))
    *before, first_tap = table.hardware.backlog or [Waiting()]
    if first_tap.action == key:
        move.set_hardware(backlog=(*before, replace(first_tap, repeats=first_tap.repeats + 1)))
    else:
        dealing.note_ignored_key(move, key)
    return True


def _take_gap(move: Move, gap: readings.Gap, late_since: float | None) -> None:
    table, hardware = move.table, move.table.hardware
    is_first_start = gap.cause == "agent_started" and not hardware.committed
    # With no bets down, a card is asked about anyway.
    is_idle = table.round is None and table.stage != "burn" and not table.bets
    if is_first_start or is_idle or not table.is_open:
        move.log(events.ReadingsMissed(gap.cause))
    else:
        move.log_change(events.ReadingsMissed(gap.cause))
        move.set_hardware(has_gap=True)
    if not hardware.has_overlap:
        # Nothing was being read before the gap, so earlier keying repeats no reading.
        since = late_since or move.now
        move.set_hardware(keyed=tuple([entry for entry in hardware.keyed if entry.at > since]))


def _draw(move: Move, read: Read) -> Drawn | None:
    """Logs a card, or a failure to read one. Returns it if there is something to deal."""
    reading, table = read.delivery.reading, move.table
    if not isinstance(reading, readings.Withheld):
        scan = "." if isinstance(reading, readings.CardRead) else "x"
        move.set_hardware(recent_scans=(table.hardware.recent_scans + scan)[-SCANS_REMEMBERED:])
    if not table.is_open:
        move.log(events.CardSetAside("table_closed", getattr(reading, "card", None)))
    elif isinstance(reading, readings.Withheld):
        return replace(shoe.draw(move, "", "unread"), position=reading.position)
    elif not isinstance(reading, readings.CardRead):
        return _draw_misread(move, read)
    elif read.is_reread:
        move.log(events.RereadDropped())
    elif reading.position is None or not _gives_withheld_value(move, reading.position):
        card = scans.note_scan(move, shoe.draw(move, reading.card, "scanned"), read.delivery)
        return replace(card, tag=reading.tag, read_at=read.delivery.at)
    return None


def _draw_misread(move: Move, read: Read) -> Drawn | None:
    stage = move.table.stage
    scans.forget_scans(move, read.delivery.role)
    if read.delivery.role == "shoe" and (stage in ("hole", "burn") or not read.delivery.rescans):
        if stage == "hole":
            move.set_notice(Remark.HOLE_MISREAD)
        return shoe.draw(move, "", "unread")
    move.log(events.CardMisread())
    move.set_notice(Remark.MISREAD)
    return None


def _gives_withheld_value(move: Move, position: int) -> bool:
    table = move.table
    withheld = [card for card in table.cards if card.position == position]
    if not withheld:
        return False
    card = max(withheld, key=lambda card: card.id)
    if card.source != "unread":
        move.log(events.CardSetAside("already_keyed", event=card.id))
        move.set_card(card, position=None)
        return True
    read = replace(shoe.draw(move, "", "scanned", value_of=card.id), place=card.place)
    move.swap_card(card, read)
    waiting = [replace(e, card=read.id) if e.card == card.id else e for e in table.hardware.backlog]
    move.set_hardware(backlog=tuple(waiting))
    return True


def _deal_or_keep_waiting(move: Move, waiting: Waiting, late_since: float | None) -> Action | None:
    table, hardware = move.table, move.table.hardware
    if not hardware.needs_check and hardware.keyed:
        # Only what was keyed while this reading was on its way can be a repeat of it.
        since = late_since if table.is_open else None
        keyed = [e for e in hardware.keyed if since and (e.link_was_down or e.at > since)]
        move.set_hardware(keyed=tuple(keyed), has_overlap=bool(keyed))
    # Behind a round's first card, Next is for that round and must keep its place.
    is_closing = table.sensing.is_waiting and table.round is None
    passing = ("call",) if is_closing and not table.hardware.needs_check else ("next", "call")
    must_wait = hardware.backlog or backlog.is_held_up(table, waiting, is_late=bool(late_since))
    if not must_wait or (waiting.action in passing and not late_since):
        return deal_waiting(move, waiting)
    if waiting.action and backlog.is_full(table):
        _set_aside(move)
        return None
    move.set_hardware(backlog=(*hardware.backlog, waiting))
    if waiting.action:
        move.log_change(events.KeyHeld(waiting.action))
    return None


def _set_aside(move: Move) -> None:
    # No value: this may be the hole card, and there is no room to keep it until it can be shown.
    move.log(events.ReadingSetAside())
    move.set_notice(Remark.READINGS_SET_ASIDE)
