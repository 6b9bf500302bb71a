"""Bets for the next round, as the sensors find them. The dealer's keys come first."""

from collections import Counter

from msgspec.structs import replace

from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.settlement import INSURANCE, MAIN
from tables.blackjack.rules.slots import (
    Slot,
    slot_at,
)
from tables.core.message import Message
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.sentences import Question, Sensor
from tables.machine import limits
from tables.machine.commands import Command, PlaceBet, Rebet
from tables.machine.events import BetsChanged
from tables.machine.move import Move
from tables.machine.sensed import Doubt, Spot, box_of, spot_name
from tables.machine.sensing.spots import agrees, is_sensing, kinds_on, pause_from, stake_on
from tables.machine.state import TableState


def betting_spots(table: TableState) -> dict[str, Spot]:
    """The spots for bets as they lie or, once the first card is out, as they lay then."""
    spots = table.sensing.at_close or table.sensing.spots
    return {
        name: it for name, it in spots.items() if kinds_on(table, name) not in ([], [INSURANCE])
    }


def close_bets(move: Move, drawn_at: float) -> None:
    """A card has been scanned. If it is a round's first, the sensors must catch up with it."""
    table, sensing = move.table, move.table.sensing
    is_first = table.stage == "bets" and (table.keeping or not table.at("held"))
    if is_first and not sensing.pause and is_sensing(table) and not table.is_stopped:
        is_stale = any(spot.by > drawn_at for spot in sensing.spots.values())
        pause = pause_from(move, drawn_at)
        move.set_sensing(pause=pause, at_close=sensing.spots, is_stale=is_stale)
        place_bets(move)


def note_change(move: Move, name: str, spot: Spot) -> None:
    sensing = move.table.sensing
    at_close = sensing.at_close.get(name)
    if sensing.pause and at_close and not (spot.is_dead or at_close.is_dead):
        if spot.after >= sensing.pause.at:
            return
        if spot.by > sensing.pause.at:
            move.set_sensing(unclear=sensing.unclear | {name: spot})
            return
        unclear = {each: it for each, it in sensing.unclear.items() if each != name}
        move.set_sensing(at_close=sensing.at_close | {name: spot}, unclear=unclear)
    elif sensing.at_close and spot.is_dead:
        move.set_sensing(at_close=sensing.at_close | {name: spot})
    if name in sensing.disputed:
        move.set_sensing(disputed=sensing.disputed | {name: False})


def rule_on_timing(move: Move, *, was_in_time: bool) -> None:
    """Takes the dealer's word on whether a bet was changed before the first card."""
    sensing = move.table.sensing
    name = next(iter(_unclear(move.table)))
    if was_in_time:
        disputed = {each: stands and each != name for each, stands in sensing.disputed.items()}
        move.set_sensing(
            at_close=sensing.at_close | {name: sensing.unclear[name]}, disputed=disputed
        )
    move.set_sensing(unclear={each: it for each, it in sensing.unclear.items() if each != name})
    place_bets(move)


def note_keying(move: Move, command: Command, before: dict[Slot, Bet]) -> None:
    """Keying a box takes it from the sensors. Clearing or undoing that gives it back."""
    table, sensing = move.table, move.table.sensing
    if isinstance(command, PlaceBet):
        bet = table.bets.get(slot_at(command.box))
        own = {
            name: True
            for name, spot in betting_spots(table).items()
            if box_of(name) == command.box
            and not (spot.is_dead or agrees(spot, stake_on(table, name, bet)))
        }
        move.set_sensing(
            keyed=sensing.keyed | {command.box: bet or Bet(command.box, 0)},
            disputed=sensing.disputed | own,
            unclear={e: it for e, it in sensing.unclear.items() if box_of(e) != command.box},
        )
    elif not isinstance(command, Rebet):
        kept = {
            box for box in sensing.keyed if table.bets.get(slot_at(box)) == before.get(slot_at(box))
        }
        kept = kept if table.bets or command.type == "undo" else set()
        move.set_sensing(
            keyed={box: sensing.keyed[box] for box in sorted(kept)},
            disputed={e: it for e, it in sensing.disputed.items() if box_of(e) in kept},
        )
    move.set_sensing(has_word=True)


def place_bets(move: Move) -> None:
    table, spots = move.table, betting_spots(move.table)
    live = {name: spot for name, spot in spots.items() if not spot.is_dead}
    disputed = {
        name: stands
        for name, stands in table.sensing.disputed.items()
        if name in live and not agrees(live[name], _staked(table, name))
    }
    bets, objections = dict(table.bets), {}
    for box in sorted({box_of(name) for name in live} - {box_of(name) for name in disputed}):
        bet = _bet_on(table, box, {name: it for name, it in live.items() if box_of(name) == box})
        if bet and (objection := _objection(table, bet)):
            bet, objections[box] = None, objection
        if bet:
            bets[bet.slot] = bet
        elif str(box) in live:
            bets.pop(slot_at(box), None)
    if bets != table.bets:
        changed = [bets[box] for box in sorted(bets) if bets[box] != table.bets.get(box)]
        move.log_change(BetsChanged(changed, sorted(table.bets.keys() - bets.keys())))
        table.bets = bets
    move.set_sensing(disputed=disputed)
    move.set_sensing(doubts=_doubts(table, spots, objections))


def _staked(table: TableState, name: str) -> int:
    return stake_on(table, name, table.bets.get(slot_at(box_of(name))))


def _bet_on(table: TableState, box: int, spots: dict[str, Spot]) -> Bet | None:
    """What has no live sensor stays as it was keyed. An amount that cannot be told is left out."""
    keyed = table.bets.get(slot_at(box)) or table.sensing.keyed.get(box) or Bet(box, 0)
    last = table.last_bets[slot_at(box)][0] if box in table.last_bets else None
    earlier = [it for it in (keyed, table.sensing.keyed.get(box), last) if it]
    stakes = {MAIN: keyed.amount, **keyed.side_bets}
    for name, spot in spots.items():
        kinds = [kind for kind in kinds_on(table, name) if kind != INSURANCE]
        known = ({MAIN: bet.amount, **bet.side_bets} for bet in earlier)
        own = next(filter(None, ({k: it[k] for k in kinds if it.get(k)} for it in known)), {})
        if not agrees(spot, sum(own.values())):
            only = kinds if len(kinds) == 1 else list(own)
            own = {only[0]: spot.value} if len(only) == 1 and not spot.strange else {}
        stakes |= dict.fromkeys(kinds, 0) | own
    amount = stakes.pop(MAIN)
    side_bets = {kind: stake for kind, stake in stakes.items() if stake}
    return replace(keyed, amount=amount, side_bets=side_bets) if amount else None


def _objection(table: TableState, bet: Bet) -> Message | None:
    try:
        limits.check_can_be_played(table.settings, table.rules, bet)
        refusal = limits.limit_breach(table, bet, [bet])
    except Refusal as fault:
        refusal = fault
    return refusal.message if refusal else None


def _doubts(
    table: TableState, spots: dict[str, Spot], objections: dict[int, Message]
) -> tuple[Doubt, ...]:
    sensing, doubts = table.sensing, []
    for name, spot in _unclear(table).items():
        values = {"before": _holding(spots[name]), "after": _holding(spot)}
        question = Question.IN_TIME(spot=spot_name(name, table.rules), **values)
        doubts.append(Doubt(question, "timing"))
    sightings = Counter([tag for spot in spots.values() for tag in spot.chips])
    for name, spot in spots.items():
        box, stake = box_of(name), _staked(table, name)
        is_shared = box not in sensing.keyed and any(sightings[tag] > 1 for tag in spot.chips)
        if is_shared:
            why = Sensor.CHIP_BETWEEN_SPOTS()
        elif spot.is_dead or sensing.disputed.get(name) or agrees(spot, stake):
            continue
        elif box in objections and name != str(box) and not spot.strange:
            # The box's own spot has said why.
            continue
        else:
            why = _why_not(spot, stake, objections.get(box))
        doubts.append(Doubt(Sensor.AT_SPOT(spot=spot_name(name, table.rules), finding=why), "key"))
    dead = [name for name, spot in spots.items() if spot.is_dead]
    if table.bets and sensing.is_stale:
        doubts.append(Doubt(Question.CHIPS_MOVED(), "word"))
    elif table.bets and dead and not sensing.has_word:
        doubts.append(Doubt(Question.NOT_SENSED(spot=spot_name(dead[0], table.rules)), "word"))
    return tuple(doubts)


def _unclear(table: TableState) -> dict[str, Spot]:
    spots = betting_spots(table)
    return {
        name: spot
        for name, spot in table.sensing.unclear.items()
        if name in spots
        and not spots[name].is_dead
        and (_holding(spot), spot.strange) != (_holding(spots[name]), spots[name].strange)
    }


def _holding(spot: Spot) -> Message | Money:
    if spot.is_covered or not spot.value:
        return (Sensor.COVERED if spot.is_covered else Sensor.EMPTY)()
    return Money(spot.value)


def _why_not(spot: Spot, stake: int, objection: Message | None) -> Message:
    for tag, value in spot.strange.items():
        if value is None:
            return Sensor.TAKE_OFF_UNLISTED(tag=tag)
        return Sensor.TAKE_OFF_WITHDRAWN(tag=tag, amount=Money(value))
    if objection:
        return objection
    if not stake:
        return Sensor.KEY_THE_BET()
    return Sensor.KEY_AGAIN(sensed=_holding(spot), keyed=Money(stake))
