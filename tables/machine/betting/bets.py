"""Bets for the next round. They are taken whenever none is in play, during the shuffle too."""

from collections.abc import Sequence

from msgspec.structs import replace

from tables.blackjack.rules.betting import check_side_bet_choice
from tables.blackjack.rules.round import Bet
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine import dealing, limits, players
from tables.machine.commands import ChooseSideBets, ClearBets, PlaceBet, Ready, Rebet
from tables.machine.events import BetsChanged, PlayerReady, SideBetsChosen
from tables.machine.facts import Sitting, Undoable
from tables.machine.move import Move
from tables.machine.state import TableState


def place_bet(move: Move, command: PlaceBet) -> None:
    sitting, bet = _bettor(move), limits.bet_in(command)
    if sitting and bet and command.box not in sitting.boxes:
        players.claim(move, sitting.id, command.box)
    players.check_may_act_for(move, command.box)
    limits.check_box_exists(move.table.settings, command.box)
    others = [other for other in bets_of(move.table, sitting) if other.box != command.box]
    _replace_bets(move, [*others, bet] if bet else others)


def rebet(move: Move, command: Rebet) -> None:
    table, sitting = move.table, _bettor(move)
    if sitting is None and table.is_credit:
        raise Refusal(Why.PLAYERS_REBET)
    down = bets_of(table, sitting)
    if command.times == 1 or not down:
        # A box that has been keyed in already keeps its new bet.
        kept = [] if sitting else down
        taken = {bet.box for bet in kept}
        last = last_bets_of(table, sitting)
        if not last:
            raise Refusal(Why.NO_EARLIER_BETS)
        down = kept + [replace(bet, for_dealer=0) for bet in last if bet.box not in taken]
        if sitting:
            # A side bet that the player has since swapped for another must not come back.
            down = _on_only(sitting.side_bets, down)
    _replace_bets(move, [_multiplied(bet, command.times) for bet in down])
    if sitting is None and table.stage == "bets" and table.at("held") and not table.keeping:
        # The first card is out already, and this answers "same bets?".
        dealing.start_round(move)


def clear_bets(move: Move, _command: ClearBets) -> None:
    _replace_bets(move, [])


def put_back_bets(move: Move, done: Undoable) -> None:
    _replace_bets(move, done.bets, remember=False)


def ready(move: Move, _command: Ready) -> None:
    sitting = _bettor(move)
    if sitting is None or not bets_of(move.table, sitting):
        raise Refusal(Why.BET_FIRST)
    move.table.ready |= set(sitting.boxes)
    move.log_change(PlayerReady(sitting.id))


def choose_side_bets(move: Move, command: ChooseSideBets) -> None:
    sitting, chosen = players.own_sitting(move), command.side_bets
    if move.table.round:
        raise Refusal(Why.SIDE_BETS_BETWEEN_ROUNDS)
    if len(set(chosen)) < len(chosen):
        raise Refusal(Why.SAME_SIDE_BET)
    check_side_bet_choice(move.table.rules, chosen)
    _choose(move, sitting, chosen)
    down = bets_of(move.table, sitting)
    if (kept := _on_only(chosen, down)) != down:
        _replace_bets(move, kept)


def drop_side_bets_not_offered(move: Move) -> None:
    """A seat cannot remove a choice that the rules no longer show."""
    rules = move.table.rules
    for sitting in move.table.sittings.values():
        offered = [name for name in sitting.side_bets if name in rules.paytables]
        if (kept := offered[: rules.side_bets_per_player]) != list(sitting.side_bets):
            _choose(move, sitting, kept)


def bets_of(table: TableState, sitting: Sitting | None) -> list[Bet]:
    """A player's bets that are down or, for the dealer, all of them."""
    return [bet for bet in table.bets.values() if sitting is None or bet.box in sitting.boxes]


def last_bets_of(table: TableState, sitting: Sitting | None) -> list[Bet]:
    last = table.last_bets.values()
    if sitting is None:
        return [bet for bet, _owner in last]
    return [bet for bet, owner in last if owner == sitting.id and bet.box in sitting.boxes]


def _bettor(move: Move) -> Sitting | None:
    """The player who is betting for themselves. None is the dealer."""
    sitting = players.own_sitting(move) if move.role == "seat" else None
    if move.table.round:
        raise Refusal(Why.BETTING_CLOSED)
    return sitting


def _replace_bets(move: Move, bets: Sequence[Bet], *, remember: bool = True) -> None:
    table, sitting = move.table, _bettor(move)
    before = {bet.box: bet for bet in bets_of(table, sitting)}
    after = {bet.box: bet for bet in bets}
    changed = [bet for bet in bets if bet != before.get(bet.box)]
    cleared = [box for box in before if box not in after]
    for bet in changed:
        _check(move, bet)
    if remember and after != before:
        owner = sitting.id if sitting else None
        move.remember(Undoable("bets", move.next_number, owner, tuple(before.values())))
    if sitting:
        players.forget_bets(table, None)
    table.bets = {box: bet for box, bet in table.bets.items() if box not in before} | after
    touched = {*cleared, *(bet.box for bet in changed)}
    for player in table.sittings.values():
        if touched.intersection(player.boxes):
            table.ready -= set(player.boxes)
            _keep_to_one_choice(move, player)
    players.check_covered(table)
    move.log_change(BetsChanged(changed, cleared))


def _check(move: Move, bet: Bet) -> None:
    table = move.table
    limits.check_can_be_played(table.settings, table.rules, bet)
    players.check_may_act_for(move, bet.box)
    if breach := limits.limit_breach(table, bet):
        raise breach
    if table.is_credit and table.sitting_on(bet.box) is None:
        raise Refusal(Why.NOBODY_BOUGHT_IN, box=bet.box)
    if out := table.at("held") + table.at("waiting"):
        _check_with_a_card_out(table, bet, is_seen=any(card.face for card in out))


def _check_with_a_card_out(table: TableState, bet: Bet, *, is_seen: bool) -> None:
    """Bets that were not keyed in time may still be, unless the card could be the reason."""
    last = limits.last_stakes_on(table, bet.box)
    down = limits.stakes_of(table.bets.get(bet.box, Bet(bet.box, 0)))
    line = 0 if is_seen else limits.large_bet_line(table)
    for on, stake in limits.stakes_of(bet).items():
        if stake > max(last.get(on, 0), down.get(on, 0), line):
            raise Refusal(Why.CARD_IS_OUT, box=bet.box)


def _keep_to_one_choice(move: Move, sitting: Sitting) -> None:
    """A player's choice of side bets holds for all their boxes, and follows what they stake."""
    table = move.table
    staked = list(dict.fromkeys(name for bet in bets_of(table, sitting) for name in bet.side_bets))
    check_side_bet_choice(table.rules, staked)
    if not set(staked) <= set(sitting.side_bets):
        chosen = list(dict.fromkeys([*staked, *sitting.side_bets]))
        _choose(move, sitting, chosen[: table.rules.side_bets_per_player])


def _choose(move: Move, sitting: Sitting, side_bets: list[str]) -> None:
    move.set_sitting(sitting.id, side_bets=tuple(side_bets))
    move.log_change(SideBetsChosen(sitting.id, tuple(side_bets)))


def _on_only(chosen: Sequence[str], bets: list[Bet]) -> list[Bet]:
    return [
        replace(bet, side_bets={id_: bet.side_bets[id_] for id_ in chosen if id_ in bet.side_bets})
        for bet in bets
    ]


def _multiplied(bet: Bet, times: int) -> Bet:
    side_bets = {name: stake * times for name, stake in bet.side_bets.items()}
    return replace(bet, amount=bet.amount * times, side_bets=side_bets)
