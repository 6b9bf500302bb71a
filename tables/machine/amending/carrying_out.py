"""Carries out a `void` or a `correct`, on the round in play or on one already paid."""

from collections import Counter

from msgspec.structs import asdict, replace

from tables.blackjack.rules.record import RoundRecord
from tables.blackjack.rules.script import play_to_the_end
from tables.blackjack.rules.settlement import net_by_slot
from tables.blackjack.rules.slots import Slot, box_and_place, box_in, place_in, slot_at
from tables.core.refusal import Refusal
from tables.core.sentences import Remark, Why
from tables.machine import dealing, players, shoe
from tables.machine.amending.amend import amend, moves_cards
from tables.machine.amending.authority import shows_hole_card
from tables.machine.commands import Correct, EditDecision, EditInsurance, EditPlay, Void
from tables.machine.events import AmendedAlone, AmendedWithApproval, Amendment, RoundVoided
from tables.machine.facts import Approval, Difference, Edited, Payment, Undoable
from tables.machine.inputs import PaidRound
from tables.machine.move import Assessment, Move
from tables.machine.state import table_of


def carry_out(move: Move, command: Void | Correct, number: int, approval: Approval) -> Assessment:
    table = move.table
    if table.round is None or table.round.number != number:
        return _amend_paid_round(move, command, number, approval)
    if isinstance(command, Correct):
        return amend_round_in_play(move, command, approval)
    dealing.take_as_done(move, table)
    move.flag("void")
    move.set_round(void=approval)
    if table.hole:
        move.set_card(table.hole, is_up=True)
    if table.fault:
        move.set_shoe(is_finished=True)
    shoe.burn_held(move)
    return Assessment((Edited("void", number),), table)


def amend_round_in_play(move: Move, command: Correct, approval: Approval | None) -> Assessment:
    """With no `approval` it is logged as the dealer's own, so the caller must judge it."""
    before, edits = move.table.draft(), command.edits
    amended = amend(move, edits, "corrected" if approval else "keyed")
    if before.is_credit:
        players.check_would_have_followed(move.table, before, move.table)
    if approval:
        move.flag("corrected")
        _start_afresh(move, amended)
        shows = shows_hole_card(before, move.table)
        event = AmendedWithApproval(edits=edits, changes=amended.changes, showed_hole_card=shows)
        number = move.log_change(replace(event, **asdict(approval)))
    else:
        number = move.log_change(AmendedAlone(edits=edits, changes=amended.changes))
    if before.at("dealt"):
        move.flag("cards_moved")
    was, first = before.in_play()[0], edits[0]
    names_only_decisions = all(isinstance(edit, EditDecision | EditPlay) for edit in edits)
    if names_only_decisions and not moves_cards(amended.changes):
        move.remember(Undoable("decisions", number, choices=was.choices))
    elif isinstance(first, EditInsurance) and len(edits) == 1:
        slot = slot_at(first.box, first.place)
        move.remember(Undoable("insurance", number, slot=slot, amount=was.insurance.get(slot, 0)))
    return amended


def _start_afresh(move: Move, approved: Assessment) -> None:
    """The dealer's later amendments are judged against the round that the pit has approved."""
    move.set_round(seen={})
    if approved.table.stage == "pay":
        # The pit has seen that the round ends without these.
        for card in move.table.at("held"):
            move.set_card(card, has_decided=False)


def _amend_paid_round(
    move: Move, command: Void | Correct, number: int, approval: Approval
) -> Assessment:
    table, paid = move.table, _paid_round(move, number)
    before = paid.record
    if isinstance(command, Void):
        after = replace(before, void=command.reason, flags=(*before.flags, "void"))
        event: Amendment = RoundVoided(changes=(Edited("void", number),))
        gains, new_slots = Counter[Slot](), {}
    else:
        after, amended = _replayed(move, paid, command)
        event = AmendedWithApproval(edits=command.edits, changes=amended.changes)
        gains, new_slots = amended.nets_as_they_lay(), amended.new_slots
        if table.is_credit:
            gains.update(_passed_on(before, after, amended))
    was, now = before.replay()[1], after.replay()[1]
    gains.subtract(net_by_slot(was))
    due = {at: gains[at] for at in sorted(gains, key=box_and_place, reverse=True) if gains[at]}
    dues = [Edited("due", box_in(at), after=gain, place=place_in(at)) for at, gain in due.items()]
    event = replace(
        event,
        record=after,
        house_win=-sum(wager.net for wager in now),
        house_win_before=-sum(wager.net for wager in was),
        changes=(*event.changes, *dues),
        **asdict(approval),
    )
    move.log_change(event, number)

    if table.is_credit:
        owed = players.standings(was, before.owners), players.standings(now, after.owners)
        players.book(move, *owed, number, is_amendment=True)
    elif table.is_open:
        for at, gain in due.items():
            owner = after.owners.get(new_slots.get(at, at)) or before.owners.get(at)
            table.differences += (Difference(Payment(at, "", 0, gain), sitting=owner),)
    if table.last_round and table.last_round.number == number:
        table.last_round = after
        if table.last_bets:
            played = before.owners.values()
            table.last_bets = {at: it for at, it in table.last_bets.items() if it[1] not in played}
            dealing.remember_bets(table, after)
    is_deferred = table.differences and (table.round or table.bets)
    sentence = Remark.PUT_RIGHT_WITH_DIFFERENCE if is_deferred else Remark.PUT_RIGHT
    move.set_notice(sentence, round=number)
    return Assessment(event.changes, table_of(after, paid.settings), new_slots)


def _passed_on(before: RoundRecord, after: RoundRecord, amended: Assessment) -> Counter[Slot]:
    """A bet that changes hands takes its result from one player's balance to another's."""
    had, has = net_by_slot(before.replay()[1]), amended.nets_as_they_lay()
    lay, passed = {bet.slot: bet for bet in before.script.bets}, Counter[Slot]()
    for bet in after.script.bets:
        old = lay.get(amended.slot_before(bet.slot))
        if old and before.owners.get(old.slot) != after.owners.get(bet.slot):
            passed[old.slot] -= has[old.slot] - had[old.slot]
            passed[old.player_slot] -= had[old.slot]
            passed[bet.player_slot] += has[old.slot]
    return passed


def _paid_round(move: Move, number: int) -> PaidRound:
    paid = move.input.found.paid
    if paid is None or paid.record.number != number:
        raise Refusal(Why.NO_SUCH_ROUND, round=number)
    if paid.record.void is not None:
        raise Refusal(Why.ALREADY_VOID, round=number)
    if paid.settings.kind != move.table.settings.kind:
        raise Refusal(Why.KIND_HAS_CHANGED, round=number)
    return paid


def _replayed(move: Move, paid: PaidRound, command: Correct) -> tuple[RoundRecord, Assessment]:
    """Lays a paid round out on a table of its own, and amends it there like any other."""
    aside = move.fork()
    aside.table = then = table_of(paid.record, paid.settings, paid.seated)
    was, dealt = then.draft(), then.at("dealt")
    changes, _onward, new_slots = amend(aside, command.edits, "corrected", is_paid=True)
    # The new cards may call for either, and nobody is left to press Next.
    aside.set_round(insurance_closed=True, hole_turned=then.rules.hole_card)
    aside.flag("corrected")
    for card in then.at("held"):
        if then.stage in ("card", "hole"):
            aside.put_card(card, "dealt")
    play_to_the_end(then.rules, then.script(then.in_play()[0]))
    if then.is_credit:
        players.check_would_have_followed(move.table, was, then)
    if spare := then.at("held"):
        changes += (Edited("cards_burned", after=" ".join(card.face or "??" for card in spare)),)
    move.logged = aside.logged
    if move.table.shoe and move.table.shoe.number == paid.shoe:
        shoe.count_spent(move, dealt, sign=-1)
        shoe.count_spent(move, then.at("dealt") + spare)
        if not (move.table.round or move.table.rules.continuous_shuffler):
            shoe.ready_shoe(move)
    return then.record(), Assessment(changes, then, new_slots)
