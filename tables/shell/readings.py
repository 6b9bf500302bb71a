"""The way in for an agent's readings. Each is logged once: dealt, held or set aside."""

from uuid import UUID, uuid5

from django.utils.translation import gettext_noop as _

from devices import readings
from devices.protocol import Delivery
from tables.rules.cards import VALUE
from tables.rules.refusal import Refusal
from tables.rules.script import play as play_script
from tables.shell import backlog, shoe
from tables.shell.actor import Actor
from tables.shell.change import Change, changing
from tables.shell.dispatch import deal_reading, is_a_double_tap
from tables.shell.following import following
from tables.shell.state import Drawn, Moment, Waiting
from tables.shell.statements import receipt_for
from tables.wording import explain, say

SCANS_REMEMBERED = 100
SPOOLS_REMEMBERED = 5


def take_reading(
    table_code: str, agent: Actor, spool: UUID, delivery: Delivery, late_since: float | None = None
) -> None:
    """`late_since` is when it was read, by the server's clock, if it had to wait for the link."""
    reading_id = uuid5(spool, str(delivery.number))
    with changing(table_code, agent) as change:
        highest = change.state.hardware.committed.get(str(spool), 0)
        is_surely_new = 0 < highest < delivery.number
        if not is_surely_new and receipt_for(table_code, reading_id):
            return
        change.receipt = (reading_id, "")
        change.moment = Moment(change.moment.server, delivery.at)
        with following(change):
            _take(change, delivery, late_since)
        change.entries[0].data["reading"] = {
            "spool": spool,
            "number": delivery.number,
            "device": delivery.role,
            "at": delivery.at,
        }
        hardware = change.state.hardware
        hardware.last_reading_at = change.moment.server
        hardware.committed.pop(str(spool), None)
        hardware.committed[str(spool)] = max(highest, delivery.number)
        hardware.committed = dict(list(hardware.committed.items())[-SPOOLS_REMEMBERED:])


def _take(change: Change, delivery: Delivery, late_since: float | None) -> None:
    reading, state = delivery.reading, change.state
    match reading:
        case readings.Notice():
            change.note("device_notice", text=reading.text)
        case readings.Alarm():
            change.note("device_alarm", text=reading.text)
            state.notice = say(_("The shoe says: {text}. Check the felt."), text=reading.text)
        case readings.Gap():
            _take_gap(change, reading, late_since)
        case readings.CutCard():
            _deal_or_hold(change, Waiting(action="cut_card"), late_since)
        case readings.Button():
            _deal_or_hold(change, Waiting(action=reading.action), late_since)
        case _ if backlog.is_full(state):
            _set_aside(change)
        case _:
            if drawn := _record_scan(change, delivery):
                is_side = delivery.role == "side"
                _deal_or_hold(change, Waiting(drawn, None, is_side, delivery.rescans), late_since)


def _take_gap(change: Change, gap: readings.Gap, late_since: float | None) -> None:
    state, hardware = change.state, change.state.hardware
    is_first_start = gap.cause == "agent_started" and not hardware.committed
    # With no bets down, a card is asked about anyway.
    is_idle = state.play is None and state.stage != "burn" and not state.layout.bets
    if is_first_start or is_idle or not change.table.is_open:
        change.note("gap", cause=gap.cause)
    else:
        change.log("gap", cause=gap.cause)
        hardware.has_gap = True
    if not hardware.has_overlap:
        # Nothing was being read before the gap, so earlier keying repeats no reading.
        since = late_since or change.moment.server
        hardware.keyed = [entry for entry in hardware.keyed if entry.at > since]


def _record_scan(change: Change, delivery: Delivery) -> Drawn | None:
    """Logs a card, or a failure to read one. Returns it if there is something to deal."""
    reading, state = delivery.reading, change.state
    if isinstance(reading, readings.Withheld):
        drawn = shoe.record_card(change, None, "unread")
        drawn.position = reading.position
        return drawn if change.table.is_open else None
    is_read = isinstance(reading, readings.CardRead) and reading.card in VALUE
    scans = state.hardware.recent_scans + ("." if is_read else "x")
    state.hardware.recent_scans = scans[-SCANS_REMEMBERED:]
    if not (isinstance(reading, readings.CardRead) and is_read):
        return _record_misread(change, delivery)
    if not change.table.is_open:
        change.note("card_set_aside", card=reading.card, why="the table is closed")
        return None
    if delivery.rescans and _is_a_reread(change, delivery, reading):
        # No value: this may be the hole card, and the event that it repeats has it.
        change.note("reread_dropped")
        return None
    if reading.position is not None and _gives_withheld_value(change, reading):
        return None
    drawn = shoe.record_card(change, reading.card, "scanned")
    drawn.tag = reading.tag
    return drawn


def _record_misread(change: Change, delivery: Delivery) -> Drawn | None:
    stays_face_down = change.stage in ("hole", "burn") and delivery.role == "shoe"
    is_gone = not delivery.rescans and delivery.role == "shoe"
    if change.table.is_open and (stays_face_down or is_gone):
        if change.stage == "hole":
            sentence = _("The hole card was not read. Leave it face down, and go on.")
            change.state.notice = say(sentence)
        return shoe.record_card(change, None, "unread")
    change.note("misread")
    change.state.notice = say(_("That card was not read. Scan it again, or key it in."))
    return None


def _is_a_reread(change: Change, delivery: Delivery, reading: readings.CardRead) -> bool:
    scans = change.state.guards.last_scans
    code = reading.tag or reading.card
    last, scans[delivery.role] = scans.get(delivery.role), (code, change.moment)
    if last is None or last[0] != code:
        return False
    return change.moment.seconds_after(last[1]) < change.table.reread_ms / 1000


def _gives_withheld_value(change: Change, reading: readings.CardRead) -> bool:
    state = change.state
    newest_first = [
        *reversed([waiting.drawn for waiting in state.hardware.backlog if waiting.drawn]),
        *reversed(state.held),
        *reversed(state.play.cards if state.play else []),
        *reversed(state.shoe.burned if state.shoe else []),
    ]
    withheld = next((drawn for drawn in newest_first if drawn.position == reading.position), None)
    if withheld is None:
        return False
    withheld.position = None
    if withheld.card:
        change.note("card_set_aside", why="the dealer had keyed it in", event=withheld.event)
    else:
        read = shoe.record_card(change, reading.card, "scanned", value_of=withheld.event)
        withheld.card, withheld.source = read.card, read.source
        withheld.event, withheld.salt = read.event, read.salt
        _leave_unturned_if_it_belies_the_peek(change)
    return True


def _leave_unturned_if_it_belies_the_peek(change: Change) -> None:
    """A reading cannot be refused, so the round waits at the turn for the pit."""
    if play := change.state.play:
        try:
            play_script(change.state.rules, play.script())
        except Refusal as refusal:
            play.hole_turned, change.state.notice = False, explain(refusal)


def _deal_or_hold(change: Change, waiting: Waiting, late_since: float | None) -> None:
    hardware = change.state.hardware
    if late_since and not hardware.needs_check and change.table.is_open:
        hardware.has_overlap = backlog.overlaps_keying(change, late_since)
    answers_the_check = waiting.action in ("next", "call") and not late_since
    if not hardware.needs_check or answers_the_check:
        if not hardware.needs_check:
            hardware.keyed = []
        deal_reading(change, waiting, pressed=True)
    elif waiting.action and is_a_double_tap(change, waiting.action):
        change.note("key_ignored", key=waiting.action, why="a double tap")
    elif backlog.is_full(change.state):
        _set_aside(change)
    else:
        hardware.backlog.append(waiting)
        if waiting.action:
            change.log("key_held", key=waiting.action)


def _set_aside(change: Change) -> None:
    # No value: this may be the hole card, and there is no room to keep it until it can be shown.
    change.note("reading_set_aside")
    change.state.notice = say(_("Too many readings wait, so new ones are set aside. Call the pit."))
