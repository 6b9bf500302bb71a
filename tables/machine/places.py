"""Who is in which place on a box, as bets come and go."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from tables.blackjack.rules.betting import check_place_exists
from tables.blackjack.rules.round import BET_ORDER, Bet
from tables.blackjack.rules.slots import FRONT, PLACES, Slot, box_and_place, box_in, slot_at
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine.facts import Sitting
from tables.machine.state import TableState


def closed_up(table: TableState, bets: Iterable[Bet]) -> dict[Slot, Bet]:
    """Moves bets up into the gaps before them. The keys are their slots as they were."""
    closed = {bet.slot: bet for bet in sorted(bets, key=BET_ORDER)}
    last = Bet(0, 0)
    for slot, bet in closed.items():
        place = last.place + 1 if last.box == bet.box else FRONT
        last = closed[slot] = moved_to(table, bet, place, closed.values())
    return closed


def moves_up(taken: Collection[Slot]) -> dict[Slot, Slot]:
    """Where each slot goes as the gaps close. An empty one counts as going to the back."""
    moved: dict[Slot, Slot] = {}
    for box in set(map(box_in, taken)):
        slots = [slot_at(box, place) for place in PLACES]
        in_order = sorted(slots, key=lambda slot: slot not in taken)
        moved |= {old: new for old, new in zip(in_order, slots, strict=True) if old != new}
    return moved


def moved_to(table: TableState, bet: Bet, place: int, among: Iterable[Bet] = ()) -> Bet:
    """It stays its player's. Where nobody is seated, one place is as good as another."""
    if place == bet.place:
        return bet
    return of_player_at(table, replace(bet, place=place), bet.player_slot, among)


def as_repeated(table: TableState, bets: Iterable[Bet]) -> dict[Slot, Bet]:
    """Puts those who had moved up back in their own places. The keys are the slots as played."""
    played = {bet.slot: bet for bet in bets}
    repeated: dict[Slot, Bet] = {}
    for bet in sorted(played.values(), key=lambda bet: box_in(bet.player_slot) != bet.box):
        others = [it for slot, it in (played | repeated).items() if slot != bet.slot]
        kept = of_player_at(table, replace(bet, skipped=None), bet.player_slot, others)
        box, own = box_and_place(kept.player_slot)
        taken = {other.place for other in repeated.values() if other.box == bet.box}
        wanted = (own if box == bet.box else bet.place, *PLACES[1:], FRONT)
        place = next(it for it in wanted if it not in taken)
        repeated[bet.slot] = moved_to(table, kept, place, others)
    return repeated


def behind_for(table: TableState, sitting: Sitting, bet: Bet) -> Bet:
    """A seated player's bet, in the place that they have on that box or else the first free."""
    check_place_exists(table.rules, bet.place)
    if bet.box in sitting.boxes:
        raise Refusal(Why.ONE_PLACE_A_BOX, box=bet.box)
    if slot_at(bet.box) not in table.bets:
        raise Refusal(Why.BOX_HAS_NO_BET, box=bet.box)
    whose = {it.place: it.player_slot for it in table.bets.values() if it.box == bet.box}
    own = [place for place in whose if whose[place] == sitting.home]
    places = PLACES[1 : table.rules.bets_per_box]
    # A place is kept for whoever stands there, unless their bet has moved up from it.
    standing = [it for it in places if table.sitting_on(bet.box, it)]
    kept = [it for it in standing if slot_at(bet.box, it) not in whose.values()]
    for place in own or [it for it in places if it not in whose and it not in kept]:
        return replace(bet, place=place, player_at=sitting.home)
    raise Refusal(Why.BOX_IS_FULL, box=bet.box)


def with_its_player(table: TableState, bet: Bet, seat: int | None, down: Iterable[Bet]) -> Bet:
    """Whose a keyed bet is: the named seat's, or that of the bet it changes, or its own slot's."""
    on_box = {other.place: other for other in down if other.box == bet.box}
    changed = on_box.pop(bet.place, None)
    if seat:
        if bet.place == FRONT:
            raise Refusal(Why.SEAT_IS_FOR_BEHIND)
        if (sitting := table.sitting_on(seat)) is None:
            raise Refusal(Why.NOBODY_SEATED, box=seat)
        return replace(bet, player_at=sitting.home)
    if changed:
        return replace(bet, player_at=changed.player_at)
    # Its slot's own player may have moved up, and this is then whoever they passed.
    taken = {other.player_slot for other in on_box.values()}
    slots = (slot_at(bet.box, place) for place in (bet.place, *PLACES))
    free = [slot for slot in slots if slot not in taken]
    if table.is_credit:
        # Only a balance can bet, and a seat's bet may have moved up into its owner's place.
        lost = [it.slot for it in on_box.values() if it.place != FRONT and it.slot in free]
        free = [it for it in (free[0], *lost) if table.sitting_on(*box_and_place(it))] or free
    return of_player_at(table, bet, free[0], on_box.values())


def stand_ins(table: TableState) -> list[Bet]:
    """Empty bets, for the free places where a keyed one would not be that place's own player's."""
    down = table.round.bets if table.round else table.bets.values()
    taken = {bet.slot for bet in down}
    empty = [
        Bet(box, 0, place=place)
        for box in sorted({bet.box for bet in down if bet.player_at})
        for place in PLACES[: table.rules.bets_per_box]
        if slot_at(box, place) not in taken
    ]
    return [bet for it in empty if (bet := with_its_player(table, it, None, down)).player_at]


def check_one_place_each(table: TableState, box: int, bets: Iterable[Bet]) -> None:
    sittings = [it for bet in bets if bet.box == box and (it := table.bettor_of(bet))]
    players = [it.player for it in sittings if it.player]
    if len({it.id for it in sittings}) < len(sittings) or len(set(players)) < len(players):
        raise Refusal(Why.ONE_PLACE_A_BOX, box=box)


def check_has_one_place(table: TableState, sitting_id: int) -> None:
    """After a player is seated or named, or takes a box. The round in play counts too."""
    sitting = table.sittings[sitting_id]
    for other in table.sittings.values():
        is_theirs = sitting.player and other.player == sitting.player and other is not sitting
        if is_theirs and (shared := set(sitting.boxes) & set(other.boxes)):
            raise Refusal(Why.ONE_PLACE_A_BOX, box=min(shared))
    down = table.round.bets if table.round else table.bets.values()
    for box in sorted({bet.box for bet in down if bet.player_slot in sitting.slots}):
        check_one_place_each(table, box, down)


def of_player_at(table: TableState, bet: Bet, slot: Slot, among: Iterable[Bet]) -> Bet:
    """An unnamed player is taken for its place's own, unless that one has a bet here already."""
    matters = slot != bet.slot and (
        box_in(slot) != bet.box
        or any(table.sitting_on(*box_and_place(each)) for each in (slot, bet.slot))
        or any((it.box, it.player_slot) == (bet.box, bet.slot) for it in among)
    )
    return replace(bet, player_at=slot if matters else None)
