"""What the dealer's hands must do: what is owed, less what they are taken to have done."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tables.blackjack.rules.settlement import MAIN, Wager
from tables.blackjack.rules.slots import Slot, box_in
from tables.machine.facts import Payment
from tables.machine.inputs import Read
from tables.machine.move import Move
from tables.machine.state import TableState


class Task(NamedTuple):
    kind: Literal["settle", "adjust", "place_marker", "remove_marker", "stake"]
    payment: Payment
    #: Free Bet markers to collect with it.
    markers: int = 0
    #: What the player must add for a double or a split, which `payment.wager` names, or get back.
    stake: int = 0


def tasks_of(table: TableState) -> list[Task]:
    differences = [Task("adjust", each.payment) for each in table.differences if each.shown_at]
    if table.round is None:
        return differences
    round_, position = table.in_play()
    told = {each.key: each.amount for each in round_.told}
    tasks, on_felt = [], _markers_on_felt(table)
    for wager in table.wagers:
        if wager.outcome is None:
            continue
        if wager.key not in told:
            hand = position.round.boxes[wager.box].hands[wager.hand]
            markers = len(hand.markers) if wager.kind == MAIN else 0
            tasks.append(Task("settle", Payment(*wager.key, wager.net), markers))
            on_felt[wager.slot] = on_felt.get(wager.slot, 0) + markers
        elif more := wager.net - told.pop(wager.key):
            tasks.append(Task("adjust", Payment(*wager.key, more)))
    tasks += [Task("adjust", Payment(*key, -amount)) for key, amount in told.items() if amount]
    tasks.sort(key=lambda task: -task.payment.hand)
    return _stake_tasks(table) + _marker_tasks(table, on_felt) + tasks + differences


def paid_early(table: TableState) -> tuple[Payment, ...]:
    """The payments taken as made. Those of the final list count only once Paid is pressed."""
    if table.round and table.stage == "pay":
        return table.round.told
    return tuple([Payment(*wager.key, wager.net) for wager in table.wagers if wager.outcome])


def settled_earlier(table: TableState) -> list[Wager]:
    """The wagers whose early payment stands. One that an amendment has changed is a task again."""
    told = {each.key: each.amount for each in table.round.told} if table.round else {}
    return [it for it in table.wagers if it.outcome and it.net and told.get(it.key) == it.net]


def take_as_done(move: Move, before: TableState) -> None:
    """The round has moved on from `before`, so the dealer has seen to what was on the board."""
    round_ = move.table.round
    if round_ and before.round and (before.stage != "pay" or move.new_slots):
        is_paying = before.stage == "pay"
        told = paid_early(before)
        markers = before.round.markers_told if is_paying else _markers_on_felt(before)
        stakes = before.round.stakes_told if is_paying else _stakes_added(before)
        if moved := move.new_slots:
            told, stakes = _moved(told, moved), stakes and _moved(stakes, moved)
            markers = {moved.get(slot, slot): count for slot, count in markers.items()}
        if (told, markers, stakes) != (round_.told, round_.markers_told, round_.stakes_told):
            move.set_round(told=told, markers_told=markers, stakes_told=stakes)


def show_differences(move: Move) -> None:
    """Shows the dealer what corrections left to pay. A round under way is finished first."""
    table = move.table
    if table.stage == "pay" or not (table.round or table.bets):
        table.differences = tuple(
            replace(each, shown_at=each.shown_at or move.now) for each in table.differences
        )


def drop_differences_seen(move: Move) -> None:
    """A reading that waited out an outage was made before the dealer could have seen them."""
    what, table = move.input.what, move.table
    acted_at = (isinstance(what, Read) and what.late_since) or move.moment.server
    table.differences = tuple(
        each for each in table.differences if each.shown_at is None or each.shown_at > acted_at
    )


def _moved(payments: tuple[Payment, ...], to: Mapping[Slot, Slot]) -> tuple[Payment, ...]:
    return tuple([replace(it, slot=to.get(it.slot, it.slot)) for it in payments])


def _stakes_added(table: TableState) -> tuple[Payment, ...]:
    """What each bet has put up for its doubles, and for its splits."""
    felt, added = table.in_play()[1].round, Counter[tuple[Slot, str]]()
    for wager in table.wagers:
        if wager.kind == MAIN:
            is_free = "split" in felt.boxes[wager.box].hands[wager.hand].markers
            first = 0 if is_free else felt.bet_in(wager.slot).amount
            added[wager.slot, "split"] += first if wager.hand else 0
            added[wager.slot, "double"] += wager.stake - first
    return tuple([Payment(*key, 0, amount) for key, amount in added.items() if amount])


def _stake_tasks(table: TableState) -> list[Task]:
    if (told := table.in_play()[0].stakes_told) is None:
        return []
    more = Counter({each.key: each.amount for each in _stakes_added(table)})
    more.subtract({each.key: each.amount for each in told})
    return [Task("stake", Payment(*key, 0), stake=it) for key, it in more.items() if it]


def _markers_on_felt(table: TableState) -> dict[Slot, int]:
    """A hand's markers go back to the dealer when it is settled."""
    boxes, on_felt = table.in_play()[1].round.boxes, dict[Slot, int]()
    for wager in table.wagers:
        if wager.free_stake and wager.outcome is None:
            markers = len(boxes[wager.box].hands[wager.hand].markers)
            on_felt[wager.slot] = on_felt.get(wager.slot, 0) + markers
    return on_felt


def _marker_tasks(table: TableState, due: dict[Slot, int]) -> list[Task]:
    round_, position = table.in_play()
    tasks = []
    for slot in sorted(due.keys() | round_.markers_told.keys()):
        more = due.get(slot, 0) - round_.markers_told.get(slot, 0)
        # A split's marker goes with the new hand, which sits after the one that it came from.
        hands = [
            at.hand + (choice.decision == "split")
            for at, choice in zip(position.decided, round_.choices, strict=False)
            if at.box == box_in(slot) and choice.decision in ("double", "split")
        ]
        tasks += [Task("remove_marker", Payment(slot, "", 0, 0))] * -more
        if more > 0:
            tasks += [Task("place_marker", Payment(slot, MAIN, hand, 0)) for hand in hands[-more:]]
    return tasks
