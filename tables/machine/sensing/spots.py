"""What each spot is for, and the waits for the sensors to catch up."""

from collections.abc import Iterable

from msgspec.structs import replace

from devices.readings import VOUCH_SECONDS
from tables.blackjack.rules.settlement import INSURANCE, Wager
from tables.core.sentences import Why
from tables.machine.events import SpotsSwept
from tables.machine.move import Blameless, Move
from tables.machine.sensed import Holds, Pause, Spot, Watch, box_of, layout_of, stake_among
from tables.machine.state import TableState

#: After this long, the dealer need not wait for the sensors.
PATIENCE_SECONDS = 10
LAGS_KEPT = 5
#: A report that seems this much slower than the quickest shows that a clock has been set.
JUMP_SECONDS = 5


def is_sensing(table: TableState) -> bool:
    has_sensors = any(device.role == "bets" for device in table.hardware.devices)
    is_watched = has_sensors and table.hardware.is_linked
    return is_watched and table.records_rounds and not table.is_credit


def held_on(table: TableState, spot: str) -> Holds:
    """The wagers that are placed there, by the slots where they lie."""
    if box_of(spot) > table.settings.box_count:
        return {}
    return layout_of(table.sensing, table.rules).get(spot, {})


def bets_held_on(table: TableState, spot: str) -> Holds:
    """Those of them that are placed before the deal."""
    return {
        slot: placed
        for slot, kinds in held_on(table, spot).items()
        if (placed := tuple([kind for kind in kinds if kind != INSURANCE]))
    }


def betting_spots(table: TableState) -> dict[str, Spot]:
    """The spots for bets as they lie or, once the first card is out, as they lay then."""
    spots = table.sensing.at_close or table.sensing.spots
    return {name: spot for name, spot in spots.items() if bets_held_on(table, name)}


def stake_on(table: TableState, spot: str) -> int:
    """What the bets that are down have there."""
    return stake_among(held_on(table, spot), table.bets)


def played_on(table: TableState, spot: str, watch: Watch) -> Holds:
    """The wagers that are placed there, by their slots in the round."""
    return {watch.played_as.get(slot, slot): it for slot, it in held_on(table, spot).items()}


def wagers_among(table: TableState, holds: Holds) -> list[Wager]:
    return [wager for wager in table.wagers if wager.kind in holds.get(wager.slot, ())]


def totals_of(choices: Iterable[Iterable[int]]) -> set[int]:
    """Every sum of one amount from each."""
    totals = {0}
    for amounts in choices:
        totals = {total + amount for amount in amounts for total in totals}
    return totals


def agrees(spot: Spot, stake: int) -> bool:
    return stake > 0 if spot.is_covered else spot.value == stake and not spot.strange


def dead_spots(table: TableState) -> list[str]:
    spots = table.sensing.spots if is_sensing(table) else {}
    return [name for name, spot in spots.items() if spot.is_dead and held_on(table, name)]


def clock(move: Move) -> float:
    """When this step's key was pressed or its reading made, by the agent's clock."""
    moment = move.moment
    return moment.server - move.table.sensing.clock_lag if moment.agent is None else moment.agent


def compare_clocks(move: Move, lag: float, *, afresh: bool) -> None:
    """Goes by the quickest of the last reports, since a slow one would date keys too early."""
    sensing = move.table.sensing
    earlier = () if afresh or lag > sensing.clock_lag + JUMP_SECONDS else sensing.lags
    lags = (*earlier, lag)[-LAGS_KEPT:]
    move.set_sensing(lags=lags, clock_lag=min(lags))


def pause_from(move: Move, at: float) -> Pause:
    """A wait for the sensors, which is over at once if they are not going to report."""
    table = move.table
    is_heard = move.now - (table.hardware.last_reading_at or 0) < VOUCH_SECONDS * 3 / 4
    has_live_spot = any(not spot.is_dead for spot in table.sensing.spots.values())
    return Pause(at, is_over=not (is_heard and has_live_spot))


def end_pause(move: Move) -> None:
    if pause := move.table.sensing.pause:
        move.set_sensing(pause=replace(pause, is_over=True))
        move.log_change(SpotsSwept())


def stop_waiting(move: Move) -> None:
    """Next, while the sensors catch up. If it always worked, two presses would skip their check."""
    pause = move.table.sensing.pause
    if pause and is_sensing(move.table) and clock(move) - pause.at < PATIENCE_SECONDS:
        raise Blameless(Why.SENSORS_BEHIND)
    end_pause(move)


def check_is_no_second_paid(move: Move) -> None:
    """Paid seemed to do nothing, so it was pressed again, just as the round ended."""
    paid_at = move.table.sensing.paid_at
    if paid_at and not move.table.at("held") and abs(clock(move) - paid_at) < PATIENCE_SECONDS:
        raise Blameless(Why.ALREADY_PAID)
