"""What each spot is for, and the waits for the sensors to catch up."""

from msgspec.structs import replace

from devices.readings import VOUCH_SECONDS
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.settlement import INSURANCE, MAIN, Wager
from tables.core.sentences import Why
from tables.machine.events import SpotsSwept
from tables.machine.move import Blameless, Move
from tables.machine.sensed import SIDE, Pause, Spot, box_of
from tables.machine.state import TableState

#: After this long, the dealer need not wait for the sensors.
PATIENCE_SECONDS = 10


def is_sensing(table: TableState) -> bool:
    has_sensors = any(device.role == "bets" for device in table.hardware.devices)
    return has_sensors and table.hardware.is_linked and table.is_open and not table.is_credit


def kinds_on(table: TableState, spot: str) -> list[str]:
    """The kinds of wager that are placed there. None are, if the table does not offer its own."""
    box, part, spots = box_of(spot), spot[2:], table.sensing.spots
    if box > table.settings.box_count:
        return []
    if not part:
        return [MAIN] if f"{box}:{INSURANCE}" in spots else [MAIN, INSURANCE]
    if part == SIDE:
        return [each for each in table.rules.paytables if f"{box}:{each}" not in spots]
    return [part] if part == INSURANCE or part in table.rules.paytables else []


def stake_on(table: TableState, spot: str, bet: Bet | None) -> int:
    stakes = {MAIN: bet.amount, **bet.side_bets} if bet else {}
    return sum([stakes.get(kind, 0) for kind in kinds_on(table, spot)])


def wagers_on(table: TableState, spot: str) -> list[Wager]:
    box, kinds = box_of(spot), kinds_on(table, spot)
    return [wager for wager in table.wagers if wager.box == box and wager.kind in kinds]


def agrees(spot: Spot, stake: int) -> bool:
    return stake > 0 if spot.is_covered else spot.value == stake and not spot.strange


def dead_spots(table: TableState) -> list[str]:
    spots = table.sensing.spots if is_sensing(table) else {}
    return [name for name, spot in spots.items() if spot.is_dead and kinds_on(table, name)]


def clock(move: Move) -> float:
    """When this step's key was pressed or its reading made, by the agent's clock."""
    moment = move.moment
    return moment.server - move.table.sensing.clock_lag if moment.agent is None else moment.agent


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
