"""Bets for the next round. They are taken whenever none is in play, during the shuffle too."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from tables.blackjack.rules.betting import check_place_exists, check_side_bet_choice
from tables.blackjack.rules.round import Bet, Decision
from tables.blackjack.rules.slots import FRONT, slot_at, slot_label
from tables.core.refusal import Refusal
from tables.core.sentences import Remark, Rule, Why
from tables.machine import dealing, limits, places, players
from tables.machine.betting.checking import Bets, check_new_bet, check_with_a_card_out, giving_way
from tables.machine.commands import ChooseSideBets, ClearBets, Follow, PlaceBet, Ready, Rebet
from tables.machine.events import (
    BetsChanged,
    BetsGaveWay,
    FollowingChosen,
    PlayerReady,
    SideBetsChosen,
)
from tables.machine.facts import SentBack, Sitting, Undoable
from tables.machine.move import Move
from tables.machine.state import TableState


def place_bet(move: Move, command: PlaceBet) -> None:
    table, sitting, bet = move.table, _bettor(move), limits.bet_in(command)
    limits.check_box_exists(table.settings, command.box)
    check_place_exists(table.rules, command.place)
    down = bets_of(table, sitting)
    if sitting is None:
        others = [it for it in down if (it.box, it.place) != (command.box, command.place)]
        bet = bet and _as_keyed(table, bet, command.seat)
    elif command.seat not in (None, *sitting.boxes):
        raise Refusal(Why.NOT_YOUR_BOX, box=command.seat or 0)
    elif command.place == FRONT:
        if bet and command.box not in sitting.boxes:
            players.claim(move, sitting.id, command.box)
        players.check_may_act_for(move, command.box)
        others = [it for it in down if it.box != command.box]
    else:
        others = [it for it in down if it.box != command.box or it.place == FRONT]
        bet = bet and places.behind_for(table, sitting, bet)
    _replace_bets(move, [*others, bet] if bet else others)


def rebet(move: Move, command: Rebet) -> None:
    table, sitting = move.table, _bettor(move)
    if sitting is None and table.is_credit:
        raise Refusal(Why.PLAYERS_REBET)
    down = bets_of(table, sitting)
    if command.times == 1 or not down:
        last = last_bets_of(table, sitting)
        if not last:
            raise Refusal(Why.NO_EARLIER_BETS)
        # A place that has been keyed in already keeps its new bet.
        kept = [] if sitting else down
        down = kept + [replace(bet, for_dealer=0) for bet in last if not _is_among(bet, kept)]
        if sitting:
            # A side bet that the player has since swapped for another must not come back.
            down = _on_only(sitting.side_bets, down)
    _replace_bets(move, _with_room(table, sitting, [_multiplied(it, command.times) for it in down]))
    is_asked = table.at("held") and not (table.keeping or table.sensing.asks_for_shares)
    if sitting is None and table.stage == "bets" and is_asked:
        # The first card is out already, and this answers "same bets?".
        dealing.start_round(move)


def clear_bets(move: Move, _command: ClearBets) -> None:
    _replace_bets(move, [])


def put_back_bets(move: Move, done: Undoable) -> None:
    _replace_bets(move, _with_room(move.table, _bettor(move), done.bets), is_undo=True)


def ready(move: Move, _command: Ready) -> None:
    sitting = _bettor(move)
    if sitting is None or not bets_of(move.table, sitting):
        raise Refusal(Why.BET_FIRST)
    move.table.ready |= set(sitting.slots)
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


def follow(move: Move, command: Follow) -> None:
    sitting = players.own_sitting(move)
    check_place_exists(move.table.rules, FRONT + 1)
    follows: dict[Decision, bool] = {"double": command.doubles, "split": command.splits}
    players.set_declines(move, sitting, tuple([it for it in follows if not follows[it]]))
    # `seq` stays, or this would refuse the decision that a neighbour is just sending.
    move.log(FollowingChosen(sitting.id, command.doubles, command.splits))


def drop_side_bets_not_offered(move: Move) -> None:
    """A seat cannot remove a choice that the rules no longer show."""
    rules = move.table.rules
    for sitting in move.table.sittings.values():
        offered = [name for name in sitting.side_bets if name in rules.paytables]
        if (kept := offered[: rules.side_bets_per_player]) != list(sitting.side_bets):
            _choose(move, sitting, kept)


def bets_of(table: TableState, sitting: Sitting | None) -> list[Bet]:
    """A player's bets that are down or, for the dealer, all of them."""
    return [
        bet for bet in table.bets.values() if sitting is None or bet.player_slot in sitting.slots
    ]


def last_bets_of(table: TableState, sitting: Sitting | None) -> list[Bet]:
    last = table.last_bets.values()
    if sitting is None:
        return [bet for bet, _owner in last]
    return [bet for bet, owner in last if owner == sitting.id and bet.player_slot in sitting.slots]


def _bettor(move: Move) -> Sitting | None:
    """The player who is betting for themselves. None is the dealer."""
    sitting = players.own_sitting(move) if move.role == "seat" else None
    if move.table.round:
        raise Refusal(Why.BETTING_CLOSED)
    return sitting


def _as_keyed(table: TableState, bet: Bet, seat: int | None) -> Bet:
    if bet.place != FRONT and all(other.box != bet.box for other in table.bets.values()):
        raise Refusal(Rule.NOTHING_IN_FRONT, box=slot_label(bet.slot))
    keyed, there = (
        places.with_its_player(table, bet, seat, table.bets.values()),
        table.bets.get(bet.slot),
    )
    meant = bet.slot if table.sitting_on(bet.box, bet.place) and not seat else keyed.player_slot
    if table.is_credit and there and there.player_slot != meant:
        raise Refusal(Why.OTHERS_BET, box=slot_label(bet.slot))
    return keyed


def _is_among(bet: Bet, others: list[Bet]) -> bool:
    on_box = [other for other in others if other.box == bet.box]
    return any(bet.place == it.place or bet.player_slot == it.player_slot for it in on_box)


def _with_room(table: TableState, sitting: Sitting | None, bets: Sequence[Bet]) -> list[Bet]:
    """The bets that a player asks for. Behind a box that has no room for one, nothing changes."""
    if sitting is None:
        return list(bets)
    kept = [bet for bet in bets if bet.place == FRONT]
    others = [bet for bet in table.bets.values() if bet.player_slot not in sitting.slots]
    for bet in bets:
        with suppress(Refusal):
            behind = bet.place != FRONT and places.behind_for(table, sitting, bet)
            if behind and not limits.is_over_the_box_maximum(table, bet.box, [*others, behind]):
                kept.append(behind)
            elif behind and behind.slot in table.bets:
                kept.append(table.bets[behind.slot])
    return kept


def _replace_bets(move: Move, bets: Sequence[Bet], *, is_undo: bool = False) -> None:
    table, sitting = move.table, _bettor(move)
    before = {bet.slot: bet for bet in bets_of(table, sitting)}
    after = {bet.slot: bet for bet in bets}
    changed = [bet for bet in bets if bet != before.get(bet.slot)]
    cleared = [slot for slot in before if slot not in after]
    asked = {slot: bet for slot, bet in table.bets.items() if slot not in before} | after
    # The dealer's Undo puts every bet back just as it lay.
    down = asked if is_undo and not sitting else giving_way(table, asked, changed, cleared)
    for bet in changed:
        check_new_bet(move, bet, down)
    check_with_a_card_out(table, down)
    if not is_undo and after != before:
        owner = sitting.id if sitting else None
        move.remember(Undoable("bets", move.next_number, owner, tuple(before.values())))
    if sitting:
        players.forget_bets(table, None)
    table.bets = down
    touched = {bet.player_slot for bet in [*changed, *(before[slot] for slot in cleared)]}
    for player in table.sittings.values():
        if touched.intersection(player.slots):
            table.ready -= set(player.slots)
            if player.sent_back:
                move.set_sitting(player.id, sent_back=())
            _keep_to_one_choice(move, player)
    players.check_covered(table)
    move.log_change(BetsChanged(changed, cleared))
    if down != asked:
        moved = [bet for slot, bet in down.items() if bet != asked.get(slot)]
        move.log_change(BetsGaveWay(moved, [slot for slot in asked if slot not in down]))
        _note_sent_back(move, asked, down)
        if moved and not sitting:
            move.set_notice(Remark.MOVED_UP, box=moved[0].box)


def _note_sent_back(move: Move, asked: Bets, down: Bets) -> None:
    """A player whose bet went back is told why, and is no longer ready."""
    table, staying = move.table, {(bet.box, bet.player_slot) for bet in down.values()}
    for bet in asked.values() if table.is_credit else ():
        if (bet.box, bet.player_slot) not in staying and (player := table.bettor_of(bet)):
            is_raise = slot_at(bet.box) in down
            went = SentBack(table.round_number, bet.box, "raised" if is_raise else "withdrawn")
            earlier = [it for it in player.sent_back if it.round == went.round]
            move.set_sitting(player.id, sent_back=(*earlier, went))
            table.ready -= set(player.slots)


def _keep_to_one_choice(move: Move, sitting: Sitting) -> None:
    """A player's choice of side bets holds for all their boxes, and follows what they stake."""
    rules, bets = move.table.rules, bets_of(move.table, sitting)
    on_own = {name: None for bet in bets if bet.box in sitting.boxes for name in bet.side_bets}
    check_side_bet_choice(rules, list(on_own))
    staked = [*on_own, *(name for bet in bets for name in bet.side_bets)]
    chosen = list(dict.fromkeys([*staked, *sitting.side_bets]))[: rules.side_bets_per_player]
    if set(chosen) != set(sitting.side_bets):
        _choose(move, sitting, chosen)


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
