"""Whose a sensed bet is. Chips stay their player's as they move up a box, or ride a round."""

from collections import Counter
from collections.abc import Container, Iterator

from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.slots import FRONT, Slot, box_and_place, box_in, place_in
from tables.machine import places
from tables.machine.move import Move
from tables.machine.sensed import Sensing, Spot, part_of
from tables.machine.sensing.spots import bets_held_on
from tables.machine.state import TableState


def with_its_player(
    table: TableState, bet: Bet, spot: Spot | None, down: dict[Slot, Bet], last: dict[Slot, Bet]
) -> Bet:
    """`spot` has its main bet, if that is sensed."""
    others = [it for it in down.values() if it.box == bet.box and it.place != bet.place]
    taken = {it.player_slot for it in others}
    for slot in _likely_players(table, bet, spot, last.get(bet.slot)):
        if slot not in taken and (
            box_in(slot) == bet.box or table.sitting_on(*box_and_place(slot))
        ):
            return bet if slot == bet.player_slot else places.of_player_at(table, bet, slot, others)
    return places.with_its_player(table, bet, None, others)


def remember(move: Move, spots: dict[str, Spot]) -> None:
    """Notes whose the chips are, on each spot that has one place's main bet."""
    table, whose = move.table, dict(move.table.sensing.whose)
    sightings = Counter([tag for spot in spots.values() for tag in spot.chips])
    for name, spot in spots.items():
        slot, *others = bets_held_on(table, name)
        if (bet := table.bets.get(slot)) and not (others or part_of(name)):
            for tag in [tag for tag in spot.chips if sightings[tag] == 1]:
                whose[tag] = slot, bet.player_slot
                if bet.place == FRONT and not bet.player_at:
                    del whose[tag]
    move.set_sensing(whose=whose)


def forget(move: Move, slots: Container[Slot]) -> None:
    whose = move.table.sensing.whose
    move.set_sensing(whose={tag: it for tag, it in whose.items() if it[0] not in slots})


def still_on_the_felt(sensing: Sensing) -> dict[str, tuple[Slot, Slot]]:
    """A chip that has been taken may come back as anybody's."""
    lying = {tag for spot in sensing.spots.values() for tag in spot.chips}
    return {tag: it for tag, it in sensing.whose.items() if tag in lying}


def last_bets_as_they_lay(table: TableState) -> dict[Slot, Bet]:
    """The last round's bets, each in the slot where its chips were."""
    record = table.last_round
    repeated = places.as_repeated(table, record.script.bets if record else ())
    played = {bet.slot: slot for slot, bet in repeated.items()}
    lay = {slot: lay for lay, slot in table.sensing.moved_up.items()}
    last = {played.get(slot, slot): bet for slot, (bet, _owner) in table.last_bets.items()}
    bets = [places.moved_to(table, bet, place_in(lay.get(at, at))) for at, bet in last.items()]
    return {bet.slot: bet for bet in bets}


def _likely_players(
    table: TableState, bet: Bet, spot: Spot | None, last: Bet | None
) -> Iterator[Slot]:
    sensing, worth = table.sensing, Counter[Slot]()
    for tag, value in spot.chips.items() if spot else ():
        lay, player = sensing.whose.get(tag, (None, None))
        if lay and player and box_in(lay) == bet.box and place_in(lay) >= bet.place:
            worth[player] += value
    # One chip of a neighbour's does not make the bet theirs.
    yield from (player for player in worth if spot and 2 * worth[player] >= spot.value)
    if bet.slot in table.bets or bet.slot in sensing.keyed:
        yield bet.player_slot
    elif last and box_in(last.player_slot) != bet.box and not table.sitting_on(bet.box, bet.place):
        yield last.player_slot
