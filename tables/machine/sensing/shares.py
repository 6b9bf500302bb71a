"""Who has what on a spot that several places share. Its sensor knows only the total."""

from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.settlement import MAIN
from tables.blackjack.rules.slots import Slot, box_and_place
from tables.machine import limits
from tables.machine.sensed import Holds, Spot, part_of, stake_among
from tables.machine.sensing.spots import agrees, bets_held_on
from tables.machine.state import TableState

#: Stakes by slot, and then by kind. A slot that has none is left out.
Shares = dict[Slot, dict[str, int]]


def stakes_of(bet: Bet | None, kinds: tuple[str, ...]) -> dict[str, int]:
    stakes = limits.stakes_of(bet) if bet else {}
    return {kind: stakes[kind] for kind in kinds if stakes.get(kind)}


def share_out(
    table: TableState, name: str, spot: Spot, last: dict[Slot, Bet]
) -> tuple[Shares, bool]:
    """The likeliest shares, and whether they are sure. If none add up, those that were keyed."""
    sensing, holds = table.sensing, bets_held_on(table, name)
    keyed = _shares_in(holds, sensing.keyed)
    if not (spot.is_covered or spot.chips or spot.strange):
        return {}, True
    if sensing.disputed.get(name) or (not spot.is_covered and _add_up(spot, keyed)):
        return keyed, True
    same = _shares_in(holds, last | sensing.keyed)
    down = _shares_in(holds, table.bets | sensing.keyed)
    first, *behind = holds
    stand = {
        it for it in behind if it not in sensing.keyed and table.sitting_on(*box_and_place(it))
    }
    if spot.is_covered:
        # As for one player, a covered spot repeats what was bet there.
        shares = down if sensing.has_same_bets else same
        return shares, not shares or stand <= shares.keys()
    expected = stand | {it for it in behind if it in same and it not in sensing.keyed}
    is_main = not part_of(name) and not spot.strange
    others = {slot: it for slot, it in keyed.items() if slot != first}
    if is_main and not (others or sensing.keyed_since.get(name) or _may_be_two(table, holds, spot)):
        return {first: {MAIN: spot.value}}, not expected
    if _add_up(spot, same):
        return same, sensing.has_same_bets
    if _add_up(spot, down):
        return down, False
    rest = spot.value - _total(keyed)
    is_one_bet = _least(table, holds) <= rest <= table.settings.max_bet
    if is_main and is_one_bet and not expected and first not in sensing.keyed:
        return keyed | {first: {MAIN: rest}}, False
    return same if sensing.has_same_bets else keyed, True


def overrule(table: TableState, name: str, spot: Spot) -> bool:
    """Whether the keyed shares differ from the spot, with none still to come that could mend it."""
    holds, since = bets_held_on(table, name), table.sensing.keyed_since[name]
    to_come = {slot: kinds for slot, kinds in holds.items() if slot not in since}
    keyed = stake_among(holds, {slot: table.sensing.keyed[slot] for slot in since})
    if to_come and (spot.is_covered or spot.value - keyed >= _least(table, to_come)):
        return False
    return not agrees(spot, keyed)


def _shares_in(holds: Holds, bets: dict[Slot, Bet]) -> Shares:
    return {slot: it for slot, kinds in holds.items() if (it := stakes_of(bets.get(slot), kinds))}


def _total(shares: Shares) -> int:
    return sum([sum(stakes.values()) for stakes in shares.values()])


def _add_up(spot: Spot, shares: Shares) -> bool:
    return agrees(spot, _total(shares))


def _least(table: TableState, holds: Holds) -> int:
    """The smallest stake that any of these may be."""
    return min(
        limits.minimum_on(table, slot) if kind == MAIN else limits.side_bet_limits(table, kind)[0]
        for slot, kinds in holds.items()
        for kind in kinds
    )


def _may_be_two(table: TableState, holds: Holds, spot: Spot) -> bool:
    """Whether the chips could be parted into two bets."""
    least, too_small = _least(table, holds), {0}
    for chip in spot.chips.values():
        piles = {pile + chip for pile in too_small}
        if any(least <= pile <= spot.value - least for pile in piles):
            return True
        too_small |= {pile for pile in piles if pile < least}
    return False
