"""Bets for the next round, as the sensors find them. The dealer's keys come first."""

from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.slots import Slot, box_and_place, place_in, slot_at
from tables.machine import places
from tables.machine.commands import Command, PlaceBet, Rebet
from tables.machine.events import BetsChanged
from tables.machine.move import Move
from tables.machine.sensed import Spot, box_of
from tables.machine.sensing import bettors, shares
from tables.machine.sensing.doubts import doubts_about, unclear_changes
from tables.machine.sensing.reading import read_bets
from tables.machine.sensing.spots import (
    agrees,
    bets_held_on,
    betting_spots,
    is_sensing,
    pause_from,
    stake_on,
)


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
            keyed_since = sensing.keyed_since | {name: frozenset[Slot]()}
            move.set_sensing(unclear=sensing.unclear | {name: spot}, keyed_since=keyed_since)
            return
        unclear = {each: it for each, it in sensing.unclear.items() if each != name}
        move.set_sensing(at_close=sensing.at_close | {name: spot}, unclear=unclear)
    elif sensing.at_close and spot.is_dead:
        move.set_sensing(at_close=sensing.at_close | {name: spot})
    _forget_the_keys_on(move, name)


def rule_on_timing(move: Move, *, was_in_time: bool) -> None:
    """Takes the dealer's word on whether a bet was changed before the first card."""
    sensing = move.table.sensing
    name = next(iter(unclear_changes(move.table)))
    if was_in_time:
        move.set_sensing(at_close=sensing.at_close | {name: sensing.unclear[name]})
        _forget_the_keys_on(move, name)
    move.set_sensing(unclear={each: it for each, it in sensing.unclear.items() if each != name})
    place_bets(move)


def note_keying(move: Move, command: Command, before: dict[Slot, Bet]) -> None:
    """Keying a bet takes it from the sensors. Clearing or undoing that gives it back."""
    table, sensing = move.table, move.table.sensing
    if isinstance(command, PlaceBet):
        _note_bet(move, command, before)
    elif isinstance(command, Rebet):
        move.set_sensing(has_same_bets=True)
    else:
        kept = {slot for slot in sensing.keyed if table.bets.get(slot) == before.get(slot)}
        kept = kept if table.bets or command.type == "undo" else set()
        taken_back = sensing.keyed.keys() - kept
        bettors.forget(move, taken_back)
        move.set_sensing(
            keyed={slot: sensing.keyed[slot] for slot in sorted(kept)},
            keyed_since={name: slots & kept for name, slots in sensing.keyed_since.items()},
            disputed={
                name: stands
                for name, stands in sensing.disputed.items()
                if taken_back.isdisjoint(bets_held_on(table, name))
            },
            has_same_bets=False,
        )
    move.set_sensing(has_word=True)


def place_bets(move: Move) -> None:
    table, spots = move.table, betting_spots(move.table)
    live = {name: spot for name, spot in spots.items() if not spot.is_dead}
    disputed = {
        name: stands
        for name, stands in table.sensing.disputed.items()
        if name in live and not agrees(live[name], stake_on(table, name))
    }
    move.set_sensing(disputed=disputed)
    reading = read_bets(table, live)
    _lay(move, reading.bets)
    bettors.remember(move, live)
    move.set_sensing(doubts=doubts_about(table, spots, reading))


def put_back_where_they_lie(move: Move) -> None:
    """Betting has reopened, with the bets as they closed up. Their chips did not move."""
    table = move.table
    lay = {slot: lay for lay, slot in table.sensing.moved_up.items()}
    bets = [places.moved_to(table, it, place_in(lay.get(at, at))) for at, it in table.bets.items()]
    _lay(move, {bet.slot: bet for bet in bets})
    move.set_sensing(moved_up={})


def _note_bet(move: Move, command: PlaceBet, before: dict[Slot, Bet]) -> None:
    table, slot = move.table, slot_at(command.box, command.place)
    spots = {name: it for name, it in betting_spots(table).items() if box_of(name) == command.box}
    is_withdrawn = len(table.bets) < len(before)
    if is_withdrawn and is_sensing(table) and not all(it.is_dead for it in spots.values()):
        # Those behind it wait for the deal to move up, since their chips lie where they did.
        _lay(move, {other: bet for other, bet in before.items() if other != slot})
        table.notice = None
    bettors.forget(move, {slot})
    bet = None if is_withdrawn else table.bets.get(slot)
    keyed = table.sensing.keyed | {slot: bet or Bet(command.box, 0, place=command.place)}
    move.set_sensing(keyed=keyed)
    for name, spot in spots.items():
        if slot in bets_held_on(table, name):
            _note_on_spot(move, name, spot, slot)


def _note_on_spot(move: Move, name: str, spot: Spot, slot: Slot) -> None:
    table, sensing = move.table, move.table.sensing
    keyed = sensing.keyed_since.get(name, frozenset()) | {slot}
    move.set_sensing(keyed_since=sensing.keyed_since | {name: keyed})
    if keyed.issuperset(bets_held_on(table, name)):
        move.set_sensing(unclear={each: it for each, it in sensing.unclear.items() if each != name})
    is_overruled = shares.overrule(table, name, spot)
    others = {each: stands for each, stands in sensing.disputed.items() if each != name}
    move.set_sensing(disputed=others | ({name: True} if is_overruled and not spot.is_dead else {}))


def _forget_the_keys_on(move: Move, name: str) -> None:
    """What was keyed for a spot is no longer the dealer's word on it, once its chips change."""
    sensing = move.table.sensing
    if name in sensing.disputed:
        move.set_sensing(disputed=sensing.disputed | {name: False})
    if name in sensing.keyed_since:
        move.set_sensing(keyed_since=sensing.keyed_since | {name: frozenset()})


def _lay(move: Move, bets: dict[Slot, Bet]) -> None:
    down = move.table.bets
    if bets != down:
        slots = sorted(bets.keys() | down.keys(), key=box_and_place)
        changed = [bets[slot] for slot in slots if slot in bets and bets[slot] != down.get(slot)]
        move.log_change(BetsChanged(changed, [slot for slot in slots if slot not in bets]))
        move.table.bets = bets
