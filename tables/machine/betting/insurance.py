"""Insurance, or even money, is taken bet by bet, and then closed."""

from tables.blackjack.rules import betting
from tables.blackjack.rules.script import play
from tables.blackjack.rules.slots import slot_at, slot_label
from tables.core.refusal import Refusal
from tables.core.sentences import Rule, Why
from tables.machine import players
from tables.machine.commands import Insure
from tables.machine.events import InsuranceClosed, Insured
from tables.machine.facts import Cover, Undoable
from tables.machine.limits import cents
from tables.machine.move import Move
from tables.machine.prompts import not_now


def insure(move: Move, command: Insure) -> None:
    table, slot = move.table, slot_at(command.box, command.place)
    round_, position = table.in_play()
    players.check_may_act_for(move, command.box, command.place)
    if position.due.step != "insurance":
        if position.round.is_dealt and not betting.offers_insurance(position.round):
            raise Refusal(Why.NO_INSURANCE)
        raise not_now(table)
    if all(bet.slot != slot for bet in round_.bets):
        raise Refusal(Rule.NO_BET_TO_INSURE, box=slot_label(slot))
    full = betting.full_insurance(table.rules, position.round.bet_in(slot))
    amount = full if command.amount is None else cents(command.amount)
    cover: Cover = "even_money" if command.even_money else amount
    was = round_.insurance.get(slot, 0)
    if cover != was and "second_card" in round_.passed:
        raise Refusal(Why.SECOND_CARD_SEEN)
    move.set_round(insurance={b: a for b, a in (round_.insurance | {slot: cover}).items() if a})
    # The rules refuse what may not be taken.
    play(table.rules, table.script(table.in_play()[0]))
    players.check_covered(table)
    table.ready |= {slot}
    staked = 0 if command.even_money else amount
    number = move.log_change(Insured(command.box, staked, command.even_money, command.place))
    # The dealer's Undo never goes back past a player's own word on that bet.
    if move.role == "seat":
        kept = (done for done in table.undoable if (done.what, done.slot) != ("insurance", slot))
        table.undoable = tuple(kept)
    else:
        move.remember(Undoable("insurance", number, slot=slot, amount=was))


def close_insurance(move: Move) -> None:
    move.set_round(insurance_closed=True)
    move.remember(Undoable("insurance_closed", move.log_change(InsuranceClosed())))
