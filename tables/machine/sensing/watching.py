"""From the first card until its hand is decided, a spot must hold what is staked on it."""

from msgspec.structs import replace

from tables.blackjack.rules.betting import full_insurance, offers_insurance
from tables.blackjack.rules.dealing import due_from_box
from tables.blackjack.rules.settlement import CHARLIE, EVEN_MONEY, INSURANCE, MAIN, Wager
from tables.blackjack.rules.slots import FRONT, Slot, box_in, slot_at
from tables.machine.events import BetMoved, ChipsShort, SensorsOverruled
from tables.machine.move import Move
from tables.machine.sensed import Allowed, Holds, Spot, Watch, box_of, part_of, stake_among
from tables.machine.sensing.spots import (
    PATIENCE_SECONDS,
    agrees,
    bets_held_on,
    clock,
    held_on,
    played_on,
    totals_of,
    wagers_among,
)
from tables.machine.state import TableState

#: A player may tap Double, and then reach for the chips.
FUNDING_SECONDS = 3
#: A dealer may take a bust hand's chips, and then key its card.
KEYING_SECONDS = 5
#: Chips that are slid up a box may show on both spots, or on neither, for this long.
SLIDING_SECONDS = 3


def begin(move: Move, spots: dict[str, Spot]) -> dict[str, Watch]:
    """`spots` are as the first card found them. One that was keyed over is not watched."""
    table, watches = move.table, {}
    bets = {bet.slot: bet for bet in table.in_play()[0].bets}
    for name, spot in spots.items():
        if spot.is_dead or not held_on(table, name):
            continue
        played_as = _closing_up(table, box_of(name))
        dealt_to = tuple(spot.chips) if played_as else ()
        watch = Watch(spot, Allowed(()), 0, played_as=played_as, dealt_to=dealt_to)
        if agrees(spot, stake := stake_among(played_on(table, name, watch), bets)):
            if slot_at(box_of(name)) in bets and not spot.is_covered:
                watches[name] = replace(watch, allowed=Allowed((stake,)))
        elif bets_held_on(table, name):
            move.log(SensorsOverruled(name, spot.is_covered or spot.value, stake))
            move.flag("sensors_overruled")
    return watches


def where_the_chips_are(move: Move) -> dict[str, Watch]:
    """A watch goes with chips that are slid up. It ends if a correction moves its box's bets."""
    table, spots = move.table, move.table.sensing.spots
    amended = {box_in(slot) for slot in move.new_slots}
    watches = {
        name: it for name, it in table.sensing.watches.items() if box_of(name) not in amended
    }
    for name in sorted([name for name, watch in watches.items() if watch.dealt_to]):
        tags = set(watches[name].dealt_to)
        if name in spots and tags.isdisjoint(spots[name].chips):
            for other in watches.keys() & spots.keys():
                if tags & spots[other].chips.keys() and _may_change_places(table, name, other):
                    watches[name], watches[other] = (
                        _moved(table, watches[other], other, name),
                        _moved(table, watches[name], name, other),
                    )
                    break
    return watches


def is_not_followed(table: TableState, name: str, watch: Watch) -> bool:
    """Whether the spot lacks chips for a double or split which a bet behind is taken to follow."""
    if off_by(watch) >= 0:
        return False
    holds = played_on(table, name, watch)
    bets = {bet.slot: bet for bet in table.in_play()[0].bets}
    mains = [it for it in wagers_among(table, holds) if it.kind == MAIN and it.place != FRONT]
    has_followed = sum(it.stake for it in mains) > sum(
        bets[at].amount for at in {it.slot for it in mains}
    )
    return has_followed and watch.staked.value >= stake_among(holds, bets)


def is_in_step(table: TableState) -> bool:
    """False if the felt may be ahead of the record, with a key forgotten or a card astray."""
    is_held_up = table.is_stopped or table.hardware.needs_check or table.at("held")
    return not is_held_up and table.stage not in ("turn", "peek")


def brought_up_to_date(move: Move, name: str, watch: Watch) -> Watch | None:
    """The watch as the round now stands, or None once its spot can no longer be judged."""
    table, now = move.table, clock(move)
    spot, holds = table.sensing.spots.get(name), played_on(table, name, watch)
    wagers = wagers_among(table, holds)
    deciding = wagers or [
        each for each in table.wagers if (each.box, each.kind) == (box_of(name), MAIN)
    ]
    if spot is None or spot.is_dead or spot.strange or not deciding:
        return None
    net = sum([each.net for each in wagers]) if all(each.outcome for each in deciding) else None
    # A key's time is worked out from the server's clock, which may have jumped ahead.
    if watch.net not in (None, net) or (watch.played_until or 0) > now + PATIENCE_SECONDS:
        return None
    until = None
    if net is not None or not is_in_step(table):
        was_keyed = table.last_card and not table.last_card.was_scanned
        until = watch.played_until or now - (KEYING_SECONDS if was_keyed else 0)
    allowed, staked = _allowed(table, box_of(name), holds, net), watch.staked
    makes_it_right = spot.value in allowed.totals and staked.value not in allowed.totals
    if until and spot.after >= until and is_not_followed(table, name, watch):
        # They came too late to follow with. A win on the bet alone is just as much.
        makes_it_right = False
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
    if watch.played_as and watch.net is None and settled < staked.by + SLIDING_SECONDS:
        return watch
    bets = {bet.slot: bet for bet in table.in_play()[0].bets}
    # Following takes no key, so only the chips can show that it was meant.
    is_as_it_lay = table.sensing.spots[name] == staked or is_not_followed(table, name, watch)
    if off > 0 or staked.value < stake_among(played_on(table, name, watch), bets):
        lag, since = table.sensing.clock_lag, staked.after or staked.by
        move.log(BetMoved(name, off, round(since + lag, 1), round(staked.by + lag, 1)))
    elif is_as_it_lay and (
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
    is_early = any(off in allowed.early or 0 <= off <= allowed.up_to for off in offs)
    return 0 if is_early else min(offs, key=abs)


def _allowed(table: TableState, box_number: int, holds: Holds, net: int | None) -> Allowed:
    # One wager of several may be taken or paid while the rest play on.
    wagers = wagers_among(table, holds)
    each_may_be = [
        {each.stake, each.stake + each.net, 0}
        if len(wagers) > 1 and _ends_early(each)
        else {each.stake}
        for each in wagers
    ]
    totals = tuple(sorted(totals_of(each_may_be)))
    felt, rules = table.in_play()[1].round, table.rules
    box = felt.boxes[box_number]
    if net is not None or not felt.dealer:
        return Allowed(totals)
    may_add = len(box.first_two) == 2 and due_from_box(box, rules) is not None
    adding = [bet for bet in box.bets if may_add and MAIN in holds.get(bet.slot, ())]
    early = totals_of({0, bet.amount} for bet in adding) - {0}
    # Only the front may double for less.
    for_less = max(early) if rules.double_for_less and box.front in adding else 0
    may_insure = offers_insurance(felt) and not felt.insurance_closed
    insurance = sum(
        full_insurance(rules, bet)
        for bet in box.bets
        if may_insure and INSURANCE in holds.get(bet.slot, ()) and bet.place not in box.insurance
    )
    return Allowed(totals, tuple(sorted(early)), max(insurance, for_less))


def _ends_early(wager: Wager) -> bool:
    is_early = wager.outcome in ("bust", "surrender") or wager.line in (CHARLIE, EVEN_MONEY)
    return wager.outcome is not None and (is_early or wager.kind != MAIN)


def _closing_up(table: TableState, box: int) -> dict[Slot, Slot]:
    """Where the box's slots went at the deal, the empty ones to the back, if any moved."""
    moved = {lay: slot for lay, slot in table.sensing.moved_up.items() if box_in(lay) == box}
    emptied, filled = moved.keys() - moved.values(), set(moved.values()) - moved.keys()
    return moved | dict(zip(sorted(filled), sorted(emptied), strict=True))


def _may_change_places(table: TableState, name: str, other: str) -> bool:
    is_alike = (box_of(name), part_of(name)) == (box_of(other), part_of(other))
    return is_alike and len(held_on(table, name)) == len(held_on(table, other)) == 1


def _moved(table: TableState, watch: Watch, was_on: str, now_on: str) -> Watch:
    slots = zip(held_on(table, now_on), played_on(table, was_on, watch), strict=True)
    return replace(watch, played_as=dict(slots))
