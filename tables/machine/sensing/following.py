"""Takes the sensors' reports, and keeps what follows from them in step with the game."""

from devices.readings import PRESENT, Sensed, Sight
from tables.core.message import Message
from tables.core.money import Money
from tables.core.sentences import Sensor
from tables.machine import dealing
from tables.machine.events import ChipsSensed, HoleTurned, StrangeChip
from tables.machine.inputs import Found
from tables.machine.move import Move
from tables.machine.sensed import Sensing, Spot, spot_name
from tables.machine.sensing import bets, bettors, paying, watching
from tables.machine.sensing.spots import clock, compare_clocks, end_pause, is_sensing
from tables.machine.state import TableState


def take_sensed(move: Move, sensed: Sensed, lag: float) -> None:
    table, before = move.table, move.table.sensing.spots
    changed = {name: _spot(sight, move.input.found) for name, sight in sensed.spots.items()}
    move.set_sensing(spots=changed if sensed.is_whole else before | changed)
    compare_clocks(move, lag, afresh=sensed.is_whole)
    if changed:
        held = {e: None if it.is_dead else it.is_covered or it.value for e, it in changed.items()}
        move.log(ChipsSensed(held))
    if table.stage == "pay":
        # One bet's lost chips may be used to pay another.
        move.set_sensing(whose=bettors.still_on_the_felt(table.sensing))
    known = {tag for spot in before.values() for tag in spot.strange}
    for name, spot in changed.items():
        for tag in spot.strange if table.is_open else ():
            if tag not in known:
                move.log(StrangeChip(name, tag, spot.strange[tag]))
        if spot.is_dead:
            move.set_sensing(has_word=False)
        if table.round is None:
            bets.note_change(move, name, spot)
    pause = table.sensing.pause
    if pause and not pause.is_over and sensed.settled >= pause.at:
        end_pause(move)
    follow(move, sensed.settled)


def follow(move: Move, settled: float = 0) -> bool:
    """Returns whether the sensors moved the round on. Only their reports give `settled`."""
    table = move.table
    if (
        table.sensing.round != (table.round.number if table.round else 0)
        or not table.records_rounds
    ):
        _start_afresh(move)
    if table.round is None:
        _follow_betting(move)
        return False
    _follow_watches(move, settled)
    pause = table.sensing.pause
    if pause and (table.stage != "pay" or move.has_amended):
        move.set_sensing(pause=None)
    elif pause and pause.is_over and not (table.is_stopped or paying.mispays(table)):
        dealing.end_round(move)
        return True
    paying.log_mispays(move)
    return _turn_the_hole_card(move, settled)


def remarks(table: TableState) -> list[Message]:
    """What the dealer should see to, before any question is asked."""
    sensing, said = table.sensing, []
    for name, watch in sensing.watches.items():
        if watch.is_settled or not (watch.moved or table.stage == "turn"):
            continue
        on = spot_name(name, table.rules)
        if watching.is_not_followed(table, name, watch):
            said.append(Sensor.NOT_FOLLOWED(spot=on, amount=Money(-watching.off_by(watch))))
        elif watch.moved:
            sentence = Sensor.MORE_THAN_BET if watch.moved > 0 else Sensor.LESS_THAN_BET
            said.append(sentence(spot=on, amount=Money(abs(watch.moved))))
    said += paying.mispay_remarks(table)
    for name, spot in sensing.spots.items() if table.round and is_sensing(table) else ():
        for tag, value in spot.strange.items():
            sentence = Sensor.IS_WITHDRAWN if value else Sensor.IS_UNLISTED
            said.append(sentence(spot=spot_name(name, table.rules), tag=tag))
            break
    return said + [
        doubt.question for doubt in sensing.doubts if doubt.needs == "key" or doubt.spots
    ]


def _spot(sight: Sight, found: Found) -> Spot:
    tags = [tag for tag in sight.tags or () if tag != PRESENT]
    return Spot(
        {tag: found.chips[tag] for tag in tags if tag in found.chips},
        {tag: found.withdrawn_chips.get(tag) for tag in tags if tag not in found.chips},
        is_covered=PRESENT in (sight.tags or ()),
        is_dead=sight.tags is None,
        after=sight.after,
        by=sight.by,
        unsure=sum([found.chips.get(tag, 0) for tag in sight.unsure]),
    )


def _start_afresh(move: Move) -> None:
    """Forgets the last round's watches, and begins those of any round that has started."""
    table, old = move.table, move.table.sensing
    table.sensing = Sensing(
        old.spots,
        old.clock_lag,
        lags=old.lags,
        paid_at=0 if table.round else old.paid_at,
        whose=bettors.still_on_the_felt(old),
        moved_up=old.moved_up,
    )
    if table.bets and old.round:
        bets.put_back_where_they_lie(move)
    if table.round:
        watches = watching.begin(move, old.at_close or old.spots) if is_sensing(table) else {}
        move.set_sensing(round=table.round.number, watches={} if old.is_stale else watches)


def _follow_betting(move: Move) -> None:
    table, pause = move.table, move.table.sensing.pause
    has_first_card = table.hardware.backlog or (table.at("held") and not table.keeping)
    if pause and not (has_first_card and table.stage == "bets"):
        move.set_sensing(pause=None, at_close={}, unclear={}, is_stale=False)
    if is_sensing(table):
        bets.place_bets(move)
    else:
        move.set_sensing(doubts=())


def _follow_watches(move: Move, settled: float) -> None:
    table, watches = move.table, {}
    # What the dealer does while the link is down, the sensors cannot be matched with afterwards.
    for name, old in watching.where_the_chips_are(move).items() if is_sensing(table) else ():
        if watch := watching.brought_up_to_date(move, name, old):
            watch = watching.judged(move, name, watch, settled) if settled else watch
            watches[name] = paying.with_payment(table, name, watch)
    move.set_sensing(watches=watches)


def _turn_the_hole_card(move: Move, settled: float) -> bool:
    """Where chips are read and seats decide, turns the hole card after the last decision."""
    table, hole = move.table, move.table.hole
    round_, devices = table.in_play()[0], table.hardware.devices
    reads_chips = is_sensing(table) and any(it.format == "feig" and it.online for it in devices)
    is_due = table.stage == "turn" and hole and hole.is_hidden and not round_.hole_turned
    is_in_doubt = table.is_stopped or table.hardware.needs_check or table.keeping
    was_amended = {"undo", "cards_moved", "card_discarded"}.intersection(round_.flags)
    if not (reads_chips and table.settings.seats_decide and is_due) or is_in_doubt or was_amended:
        move.set_sensing(turn_due_since=0)
        return False
    if any(watching.is_not_followed(table, *each) for each in table.sensing.watches.items()):
        # The dealer can enter a refusal alone only while that card is unseen.
        return False
    since = table.sensing.turn_due_since or clock(move)
    move.set_sensing(turn_due_since=since)
    if round_.open_stands:
        # A hand that stood by itself has a moment to play on.
        has_had_its_say = bool(table.at("held")) or settled > since
    else:
        has_had_its_say = not round_.choices or round_.choices[-1].source == "tapped"
    if has_had_its_say:
        move.set_round(hole_turned=True, open_stands=0)
        move.log_change(HoleTurned())
    return has_had_its_say
