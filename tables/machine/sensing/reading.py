"""Works out the bets from the chips. Until the deal, a bet's slot is where its chips lie."""

from typing import NamedTuple

from msgspec.structs import replace

from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.settlement import FOR_DEALER, MAIN
from tables.blackjack.rules.slots import Slot, box_and_place
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.machine import limits, places
from tables.machine.sensed import Spot, part_of
from tables.machine.sensing import bettors, shares
from tables.machine.sensing.spots import agrees, bets_held_on
from tables.machine.state import TableState


class Reading(NamedTuple):
    bets: dict[Slot, Bet]
    #: Why the chips in a slot are no bet.
    objections: dict[Slot, Message]
    #: The spots whose total fits those bets, and might fit others.
    guessed: list[str]


def read_bets(table: TableState, spots: dict[str, Spot]) -> Reading:
    """`spots` are the live ones. What has none, or was keyed against one, stays as it was keyed."""
    sensing, last = table.sensing, bettors.last_bets_as_they_lay(table)
    holds = {name: bets_held_on(table, name) for name in spots}
    slots = sorted({slot for held in holds.values() for slot in held}, key=box_and_place)
    disputed = {slot for name in sensing.disputed for slot in holds[name] if slot in sensing.keyed}
    known = {slot: table.bets.get(slot) or sensing.keyed.get(slot) for slot in slots}
    stakes = {slot: limits.stakes_of(bet) if bet else {} for slot, bet in known.items()}
    guessed = []
    # Main bets come first, since only they can have side bets.
    for name in sorted(spots, key=part_of):
        held, spot = holds[name], spots[name]
        betting = [slot for slot in held if len(held) == 1 or stakes[slot].get(MAIN)]
        if len(held) > 1 and (not part_of(name) or sensing.keyed_since.get(name) or betting[1:]):
            found, is_sure = shares.share_out(table, name, spot, last)
            guessed += [] if is_sure else [name]
        else:
            found = {
                slot: _own_stakes(
                    spot, held[slot], known[slot], sensing.keyed.get(slot), last.get(slot)
                )
                for slot in betting
            }
        for slot in held.keys() - disputed:
            stakes[slot] |= dict.fromkeys(held[slot], 0) | found.get(slot, {})
    mains = {slot: spots[name] for name in spots if not part_of(name) for slot in holds[name]}
    bets = {slot: it for slot, it in table.bets.items() if slot in disputed or slot not in mains}
    objections = {}
    for slot in slots:
        if slot not in disputed and stakes[slot].get(MAIN):
            bet = _staking(slot, stakes[slot], known[slot])
            bet = bettors.with_its_player(table, bet, mains.get(slot), bets, last)
            if objection := _objection(table, bet, bets | {slot: bet}):
                objections[slot] = objection
            else:
                bets[slot] = bet
    return Reading(bets, objections, guessed)


def _own_stakes(spot: Spot, kinds: tuple[str, ...], *earlier: Bet | None) -> dict[str, int]:
    """One player's. An amount that cannot be told is left out."""
    known = (shares.stakes_of(bet, kinds) for bet in earlier)
    own: dict[str, int] = next(filter(None, known), {})
    if agrees(spot, sum(own.values())):
        return own
    only = kinds if len(kinds) == 1 else list(own)
    return {only[0]: spot.value} if len(only) == 1 and not spot.strange else {}


def _staking(slot: Slot, stakes: dict[str, int], known: Bet | None) -> Bet:
    box, place = box_and_place(slot)
    side_bets = {kind: it for kind, it in stakes.items() if it and kind not in (MAIN, FOR_DEALER)}
    return replace(known or Bet(box, 0, place=place), amount=stakes[MAIN], side_bets=side_bets)


def _objection(table: TableState, bet: Bet, among: dict[Slot, Bet]) -> Message | None:
    try:
        limits.check_can_be_played(table.settings, table.rules, bet)
        refusal = limits.limit_breach(table, bet, among.values())
        places.check_one_place_each(table, bet.box, among.values())
    except Refusal as fault:
        refusal = fault
    return refusal.message if refusal else None
