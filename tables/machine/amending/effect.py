"""What a correction or a void does to the felt and the money, for whoever must agree to it."""

from collections import Counter

from tables.blackjack.rules.round import Hand
from tables.blackjack.rules.settlement import net_by_slot
from tables.blackjack.rules.slots import Slot, box_and_place
from tables.machine.amending.authority import shows_hole_card
from tables.machine.facts import Effect
from tables.machine.move import Assessment
from tables.machine.state import TableState


def effect_of(before: TableState, amended: Assessment) -> Effect:
    """`before` has the round on it as it was recorded."""
    after = amended.table
    owners = {amended.slot_before(at): it for at, it in after.in_play()[0].owners.items()}
    owners |= before.in_play()[0].owners
    at_stake = sum(wager.stake for wager in after.wagers if wager.outcome is None)
    # In either case the felt stops short, so it says nothing true of any hand or payment.
    if shows_hole_card(before, after):
        return Effect(owners, at_stake, "hole_card")
    if after.stage == "peek" and after.in_play()[0].choices:
        return Effect(owners, at_stake, "peek")
    was, now = _hands_on(before), _hands_on(after)
    hands = {box: (was.get(box, ()), now.get(box, ())) for box in sorted({*was, *now})}
    gains = amended.nets_as_they_lay()
    gains.subtract(net_by_slot(before.wagers))
    return Effect(
        owners,
        at_stake,
        hands={box: pair for box, pair in hands.items() if pair[0] != pair[1]},
        dealer=(before.in_play()[1].round.dealer, after.in_play()[1].round.dealer),
        gains={at: gains[at] for at in sorted(gains, key=box_and_place) if gains[at]},
    )


def effect_of_void(before: TableState) -> Effect:
    returned = Counter[Slot]()
    for wager in before.wagers:
        if wager.outcome is None:
            returned[wager.slot] += wager.stake
    gains = {at: -net for at, net in net_by_slot(before.wagers).items() if net}
    return Effect(before.in_play()[0].owners, gains=gains, returned=dict(+returned))


def _hands_on(table: TableState) -> dict[int, tuple[Hand, ...]]:
    return {number: tuple(box.hands) for number, box in table.in_play()[1].round.boxes.items()}
