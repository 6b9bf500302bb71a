"""From the first card until its hand is decided, a spot must hold what is staked on it."""

from itertools import product

from msgspec.structs import replace

from tables.blackjack.rules.betting import full_insurance, offers_insurance
from tables.blackjack.rules.dealing import due_from_box
from tables.blackjack.rules.settlement import CHARLIE, INSURANCE, MAIN, Wager
from tables.machine.events import BetMoved, ChipsShort, SensorsOverruled
from tables.machine.move import Move
from tables.machine.sensed import Allowed, Spot, Watch, box_of
from tables.machine.sensing.spots import agrees, clock, kinds_on, stake_on, wagers_on
from tables.machine.state import TableState

#: A player may tap Double, and then reach for the chips.
FUNDING_SECONDS = 3
#: A dealer may take a bust hand's chips, and then key its card.
KEYING_SECONDS = 5


def begin(move: Move, spots: dict[str, Spot]) -> dict[str, Watch]:
    """`spots` are as the first card found them. One that was keyed over is not watched."""
    table, watches = move.table, {}
    bets = {bet.box: bet for bet in table.in_play()[0].bets}
    for name, spot in spots.items():
        kinds, bet = kinds_on(table, name), bets.get(box_of(name))
        if spot.is_dead or not kinds:
            continue
        if agrees(spot, stake := stake_on(table, name, bet)):
            if bet and not spot.is_covered:
                watches[name] = Watch(spot, Allowed((stake,)), 0)
        elif kinds != [INSURANCE]:
            move.log(SensorsOverruled(name, spot.is_covered or spot.value, stake))
            move.flag("sensors_overruled")
    return watches


def is_in_step(table: TableState) -> bool:
    """False if the felt may be ahead of the record, with a key forgotten or a card astray."""
    is_held_up = table.is_stopped or table.hardware.needs_check or table.at("held")
    return not is_held_up and table.stage not in ("turn", "peek")


def brought_up_to_date(move: Move, name: str, watch: Watch) -> Watch | None:
    """The watch as the round now stands, or None once its spot can no longer be judged."""
    table, now = move.table, clock(move)
    spot, wagers = table.sensing.spots.get(name), wagers_on(table, name)
    deciding = wagers or [
        each for each in table.wagers if (each.box, each.kind) == (box_of(name), MAIN)
    ]
    if spot is None or spot.is_dead or spot.strange or not deciding:
        return None
    net = sum([each.net for each in wagers]) if all(each.outcome for each in deciding) else None
    if watch.net not in (None, net):
        return None
    until = None
    if net is not None or not is_in_step(table):
        was_keyed = table.last_card and not table.last_card.was_scanned
        until = watch.played_until or now - (KEYING_SECONDS if was_keyed else 0)
    allowed, staked = _allowed(table, name, wagers, net), watch.staked
    makes_it_right = spot.value in allowed.totals and staked.value not in allowed.totals
    if until is None or spot.by < until or (makes_it_right and not watch.is_settled):
        staked = spot
    since = watch.allowed_since if allowed == watch.allowed else now
    moved = watch.moved if staked.value not in allowed.totals else 0
    return replace(
        watch,
        staked=staked,
        allowed=allowed,
        allowed_since=since,
        played_until=until,
        net=net,
        moved=moved,
    )


def judged(move: Move, name: str, watch: Watch, settled: float) -> Watch:
    """Logs a bet that has moved, once the sensors have caught up with the last card or key."""
    table, staked, off = move.table, watch.staked, off_by(watch)
    if off in (0, watch.moved) or settled < watch.allowed_since:
        return watch
    if watch.net is None and not is_in_step(table):
        return watch
    bet = table.in_play()[1].round.boxes[box_of(name)].front
    if off > 0 or staked.value < stake_on(table, name, bet):
        lag, since = table.sensing.clock_lag, staked.after or staked.by
        move.log(BetMoved(name, off, round(since + lag, 1), round(staked.by + lag, 1)))
    elif table.sensing.spots[name] == staked and (
        watch.net is not None or settled >= watch.allowed_since + FUNDING_SECONDS
    ):
        move.log(ChipsShort(name, -off))
    else:
        return watch
    move.flag("bet_moved")
    return replace(watch, moved=off)


def off_by(watch: Watch) -> int:
    """How much more the spot holds than it may."""
    allowed = watch.allowed
    offs = [watch.staked.value - total for total in allowed.totals]
    is_early = any(off == allowed.exactly or 0 <= off <= allowed.up_to for off in offs)
    return 0 if is_early else min(offs, key=abs)


def _allowed(table: TableState, name: str, wagers: list[Wager], net: int | None) -> Allowed:
    # One hand of several, or insurance, may be taken or paid while the rest play on.
    each_may_be = [
        {each.stake, each.stake + each.net, 0}
        if len(wagers) > 1 and _ends_early(each)
        else {each.stake}
        for each in wagers
    ]
    totals = tuple(sorted({sum(amounts) for amounts in product(*each_may_be)}))
    felt, kinds, rules = table.in_play()[1].round, kinds_on(table, name), table.rules
    box = felt.boxes[box_of(name)]
    if net is not None or not felt.dealer:
        return Allowed(totals)
    may_add = MAIN in kinds and len(box.first_two) == 2 and due_from_box(box, rules) is not None
    exactly = box.front.amount if may_add else 0
    may_insure = offers_insurance(felt) and not (felt.insurance_closed or box.insurance)
    insurance = full_insurance(rules, box.front) if may_insure and INSURANCE in kinds else 0
    return Allowed(totals, exactly, max(insurance, exactly if rules.double_for_less else 0))


def _ends_early(wager: Wager) -> bool:
    is_early = wager.kind != MAIN or wager.outcome in ("bust", "surrender") or wager.line == CHARLIE
    return wager.outcome is not None and is_early
