"""Players sit down, buy in, tip and leave."""

from typing import Any

from msgspec.structs import replace

from tables.blackjack.rules.betting import check_chips_can_make, check_place_exists
from tables.blackjack.rules.slots import Slot, box_and_place, slot_at, slot_label
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.sentences import Remark, Why
from tables.machine import places
from tables.machine.commands import Amount, BuyIn, CashOut, SeatPlayer, SendToCage, Tip
from tables.machine.events import (
    BoxesChanged,
    PaperSigned,
    PlayerNamed,
    PlayerSeated,
    SittingBegan,
    SittingEnded,
    TipSigned,
)
from tables.machine.facts import Sitting, Undoable
from tables.machine.inputs import MoveIn, MoveOut, Rebook, Rename
from tables.machine.limits import cents, check_box_exists
from tables.machine.move import Blameless, Move
from tables.machine.players import boxes
from tables.machine.players.dealers import check_has_dealer
from tables.machine.players.ledger import transfer
from tables.machine.players.signing import signing_supervisor


def seat_player(move: Move, command: SeatPlayer) -> None:
    id_ = _sit_down(move, command.box, command.place)
    for box in sorted(command.other_boxes, key=lambda box: abs(box - command.box)):
        if box not in move.table.sittings[id_].boxes:
            boxes.claim(move, id_, box)
    sitting = move.table.sittings[id_]
    move.log_change(PlayerSeated(id_, sitting.player, sitting.boxes, sitting.place))


def buy_in(move: Move, command: BuyIn) -> None:
    check_place_exists(move.table.rules, command.place)
    _handle_money(move)
    _take(move, _sit_down(move, command.box, command.place), command)


def rebook(move: Move, again: Rebook) -> None:
    """The new entry counts in the day, the shift and the drop box of the one that was wrong."""
    wrong = again.wrong
    when = {"gaming_day": wrong.gaming_day, "shift": wrong.shift}
    _take(move, wrong.sitting, again.right, replaces=wrong.replaces or wrong.event, **when)


def tip(move: Move, command: Tip) -> None:
    boxes.check_may_act_for(move, command.box, command.place)
    amount = _amount(move, command.amount)
    _handle_money(move)
    sitting = _seated_on(move, command)
    if move.role == "seat" and sitting.id != boxes.own_sitting(move).id:
        # A seat's bet behind may have moved up to where somebody else stands.
        raise Refusal(Why.NOT_YOUR_BOX, box=slot_label(sitting.home))
    transfer(move, sitting.id, "tip", ("balance", "tips"), amount)
    if move.role != "seat":
        move.log(TipSigned(command.box, amount, move.by, signing_supervisor(move), command.place))


def leave(move: Move, command: CashOut | SendToCage | MoveOut) -> None:
    """An abandoned balance goes to the cage in chips, for its owner to claim there."""
    sitting = _seated_on(move, command)
    if any(boxes.has_stake_from(move.table, slot) for slot in sitting.slots):
        raise Refusal(Why.BET_IS_DOWN)
    repaid = min(sitting.owed, sitting.balance)
    transfer(move, sitting.id, "repayment", ("balance", "owed"), repaid)
    if amount := sitting.balance - repaid:
        if isinstance(command, SendToCage):
            transfer(move, sitting.id, "to_cage", ("balance", "cage"), amount)
            sentence = Remark.SEND_TO_CAGE
        else:
            _handle_money(move)
            purpose = "move" if isinstance(command, MoveOut) and command.to_credit else "cash_out"
            transfer(move, sitting.id, purpose, ("balance", "chips"), amount)
            sentence = Remark.GIVE_CHIPS
        move.set_notice(sentence, box=slot_label(sitting.home), amount=Money(amount))
    end_sitting(move, sitting.id)


def move_in(move: Move, arrival: MoveIn) -> None:
    if move.table.is_stopped or move.table.sitting_on(arrival.box, arrival.place):
        raise Refusal(Why.SEAT_NOT_FREE)
    id_ = _sit_down(move, arrival.box, arrival.place)
    if arrival.amount:
        check_chips_can_make(move.table.rules, arrival.amount)
        _handle_money(move)
        transfer(move, id_, "move", ("chips", "balance"), arrival.amount)
        if not arrival.is_from_here:
            seat = slot_label(move.table.sittings[id_].home)
            move.set_notice(Remark.TAKE_CHIPS, box=seat, amount=Money(arrival.amount))


def rename(move: Move, named: Rename) -> None:
    move.set_sitting(named.sitting, player=named.player)
    places.check_has_one_place(move.table, named.sitting)
    move.log_change(PlayerNamed(named.sitting, named.player))


def end_sitting(move: Move, id_: int) -> None:
    table = move.table
    boxes.forget_bets_of(table, table.sittings[id_])
    table.sittings = {other: each for other, each in table.sittings.items() if other != id_}
    move.log_change(SittingEnded(id_))


def sit_on(move: Move, home: Slot, id_: int) -> None:
    """Whoever is there goes on in a new sitting, so that none is part dealt and part rated."""
    table, (box, place) = move.table, box_and_place(home)
    new = Sitting(id_, (box,), place=place)
    if old := table.sitting_at_seat(box, place):
        end_sitting(move, old.id)
        new = replace(new, boxes=old.boxes, player=old.player)
    table.sittings = table.sittings | {id_: new}
    table.kept_minimums = {
        slot: (least, id_ if slot in new.slots and owner == (old and old.id) else owner)
        for slot, (least, owner) in table.kept_minimums.items()
    }
    move.log_change(SittingBegan(id_, box, new.player, place))
    if new.boxes != (box,):
        move.log_change(BoxesChanged(id_, new.boxes))


def _sit_down(move: Move, box: int, place: int) -> int:
    """The seat's sitting, begun now if there is none. A newcomer takes back a claimed box."""
    table, found = move.table, move.input.found
    check_box_exists(table.settings, box)
    sitting = table.sitting_at_seat(box, place)
    if sitting is None:
        check_place_exists(table.rules, place)
        if neighbour := table.sitting_on(box, place):
            boxes.release(move, neighbour, box)
        sitting = Sitting(found.sitting, (box,), found.player, place=place)
        table.sittings = table.sittings | {sitting.id: sitting}
        places.check_has_one_place(table, sitting.id)
        boxes.forget_bets(table, None)
        move.log_change(SittingBegan(sitting.id, box, found.player, place))
    elif found.player and sitting.player != found.player:
        if sitting.player:
            raise Blameless(Why.SEAT_TAKEN, box=slot_label(sitting.home))
        rename(move, Rename(sitting.id, found.player))
    return sitting.id


def _take(move: Move, sitting_id: int, command: BuyIn, **details: Any) -> None:
    amount, is_credit = _amount(move, command.amount), move.table.is_credit
    if command.paid_with == "chips" and not is_credit:
        raise Refusal(Why.CHIPS_FOR_CHIPS)
    kind, number = command.paper_kind, command.paper_number
    if {bool(kind), bool(number)} != {command.paid_with == "paper"}:
        raise Refusal(Why.PAPER_DETAILS)
    accounts = (command.paid_with, "balance" if is_credit else "chips")
    details |= {"paper_kind": kind, "paper_number": number}
    transfer(move, sitting_id, "buy_in", accounts, amount, **details)
    if move.input.found.takes_a_supervisor:
        signed = move.by, signing_supervisor(move)
        move.log(PaperSigned(command.box, amount, kind, number, *signed, command.place))


def _seated_on(move: Move, named: Tip | CashOut | SendToCage | MoveOut) -> Sitting:
    sitting = move.table.sitting_on(named.box, named.place)
    if sitting is None:
        raise Refusal(Why.NOBODY_SEATED, box=slot_label(slot_at(named.box, named.place)))
    return sitting


def _handle_money(move: Move) -> None:
    """Moving money needs a dealer, whose Undo cannot go back past it."""
    check_has_dealer(move.table)
    if move.role == "dealer":
        move.remember(Undoable("money", move.next_number))


def _amount(move: Move, typed: Amount) -> int:
    amount = cents(typed)
    if amount == 0:
        raise Refusal(Why.ZERO_AMOUNT)
    check_chips_can_make(move.table.rules, amount)
    return amount
