"""Whether each spot was paid or taken rightly. What was not seen raises nothing."""

from itertools import groupby

from msgspec.structs import replace

from tables.blackjack.rules.settlement import Wager, at_odds
from tables.core.message import Message
from tables.machine import dealing
from tables.machine.events import MispayLeft, MispaySeen, PaidPressed
from tables.machine.move import Move
from tables.machine.sensed import Spot, Watch, box_of, mispay_message
from tables.machine.sensing.spots import (
    clock,
    is_sensing,
    pause_from,
    played_on,
    totals_of,
    wagers_among,
)
from tables.machine.sensing.watching import off_by
from tables.machine.state import TableState


def with_payment(table: TableState, name: str, watch: Watch) -> Watch:
    spot, staked, net = table.sensing.spots[name], watch.staked.chips, watch.net
    if net is None or watch.is_settled:
        return watch
    wagers = wagers_among(table, played_on(table, name, watch))
    # What is owed from an earlier round is paid or taken along with this one's.
    if not wagers or any(each.payment.box == box_of(name) for each in table.differences):
        return replace(watch, is_settled=True, over=0)
    added = {tag: value for tag, value in spot.chips.items() if tag not in staked}
    over = spot.value - _right_total(wagers)
    is_a_push = not any(each.net for each in wagers)
    if not any(tag in spot.chips for tag in staked):
        # With the stake gone, whatever lies there is the next bet.
        is_right = net < 0 or not watch.over or over == 0
        return replace(watch, is_settled=True, over=0) if is_right else watch
    if spot.chips == staked and (over == 0 or not watch.paid_with):
        return replace(watch, over=0)
    if is_a_push and over in (0, spot.unsure):
        return replace(watch, over=0)
    if over in (0, spot.unsure) or (net > 0 and sum(added.values()) - net in (0, spot.unsure)):
        return replace(watch, is_settled=True, over=0)
    if added.keys() <= set(watch.paid_with):
        # Lifting chips mends nothing, unless it leaves the spot right.
        return watch
    if watch.over or not _is_after_paid(table, spot):
        over = _paid_too_much(table, wagers, spot.value, sum(added.values()))
        watch = replace(watch, over=over or watch.over * is_a_push)
    return replace(watch, paid_with=tuple(added))


def _paid_too_much(table: TableState, wagers: list[Wager], total: int, added: int) -> int:
    over, net = total - _right_total(wagers), sum([each.net for each in wagers])
    if not any(each.net for each in wagers):
        # A player may raise a bet that has pushed, so only a win's worth is taken for a payment.
        return over if over in _winnings(table, wagers) else 0
    is_being_taken = net < 0 and total <= sum([each.stake for each in wagers])
    if _by_bet(wagers)[1:] and (is_being_taken or total in _totals_as_players_lift(wagers)):
        return 0
    if total in _totals_on_the_way(wagers):
        return min(over, 0)
    # Some of the stake may have been lifted, or changed for other chips.
    return min(over, added - net, key=abs) if net > 0 else over


def mispays(table: TableState) -> dict[str, int]:
    """Too much shows at once. Too little, or chips not yet taken, only after Paid."""
    sensing, found = table.sensing, {}
    is_paid = sensing.pause is not None and sensing.pause.is_over
    for name, watch in sensing.watches.items():
        if watch.net is not None and not watch.is_settled:
            over = watch.over or (_left_to_take(table, name, watch) if is_paid else 0)
            if over > 0 or (over and is_paid):
                found[name] = over
    return found


def mispay_remarks(table: TableState) -> list[Message]:
    return [mispay_message(name, over, table.rules) for name, over in mispays(table).items()]


def log_mispays(move: Move) -> None:
    for name, over in mispays(move.table).items():
        watches = move.table.sensing.watches
        if watches[name].over_told != over:
            move.log(MispaySeen(name, over))
            move.flag("mispay")
            move.set_sensing(watches=watches | {name: replace(watches[name], over_told=over)})


def press_paid(move: Move) -> None:
    """The round ends now if every spot has been seen right, or else when the sensors catch up."""
    table = move.table
    watches = table.sensing.watches.values() if is_sensing(table) else ()
    if all(watch.is_settled and off_by(watch) in (0, watch.moved) for watch in watches):
        dealing.end_round(move)
    else:
        move.set_sensing(pause=pause_from(move, clock(move)), paid_at=clock(move))
        move.log_change(PaidPressed())


def end_regardless(move: Move) -> None:
    for name, over in mispays(move.table).items():
        move.log(MispayLeft(name, over))
    dealing.end_round(move)


def _right_total(wagers: list[Wager]) -> int:
    return sum([each.stake + each.net for each in wagers])


def _totals_on_the_way(wagers: list[Wager]) -> set[int]:
    """What a spot may hold when only some of its wagers have been paid or taken."""
    return totals_of((it.stake, it.stake + it.net) for it in wagers)


def _totals_as_players_lift(wagers: list[Wager]) -> set[int]:
    """On a spot that several share, one may lift their chips while another waits to be paid."""
    return totals_of({0, *_totals_on_the_way(own)} for own in _by_bet(wagers))


def _by_bet(wagers: list[Wager]) -> list[list[Wager]]:
    return [list(own) for _slot, own in groupby(wagers, lambda wager: wager.slot)]


def _left_to_take(table: TableState, name: str, watch: Watch) -> int:
    value = table.sensing.spots[name].value
    wagers = wagers_among(table, played_on(table, name, watch))
    is_untaken = (watch.net or 0) < 0 or value in _totals_on_the_way(wagers)
    return max(value - _right_total(wagers), 0) if is_untaken else 0


def _winnings(table: TableState, wagers: list[Wager]) -> set[int]:
    """What pushed hands would have won: one of them, all of them, or a blackjack."""
    for_each_bet, rules = [], table.rules
    for own in _by_bet(wagers):
        wins = [each.stake + each.free_stake for each in own]
        blackjack = at_odds(own[0].stake, rules.blackjack_odds, rules)[0]
        for_each_bet.append({0, *wins, sum(wins), blackjack})
    return totals_of(for_each_bet)


def _is_after_paid(table: TableState, spot: Spot) -> bool:
    """Halfway between its two times is the last look that did not show it."""
    pause = table.sensing.pause
    return pause is not None and (spot.after + spot.by) / 2 > pause.at
