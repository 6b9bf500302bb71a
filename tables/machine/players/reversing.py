"""A buy-in that was keyed wrongly is undone by a second entry, with a supervisor."""

from tables.blackjack.rules.slots import slot_at, slot_label
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.sentences import Remark, Why
from tables.core.two_people import check_is_another_person
from tables.machine.commands import ReverseBuyIn
from tables.machine.events import BuyInReversed
from tables.machine.move import Move
from tables.machine.players.dealers import check_has_dealer
from tables.machine.players.ledger import transfer


def reverse_buy_in(move: Move, _command: ReverseBuyIn) -> None:
    supervisor, bought = move.input.found.signer, move.input.found.buy_in
    check_has_dealer(move.table)
    if bought is None:
        raise Refusal(Why.NO_SUCH_ENTRY)
    if supervisor is None:
        raise Refusal(Why.NEEDS_SUPERVISOR)
    check_is_another_person(supervisor, move.by)
    accounts = (bought.destination, bought.source)
    details = {"reverses": bought.event, "gaming_day": bought.gaming_day, "shift": bought.shift}
    transfer(move, bought.sitting, "reversal", accounts, bought.amount, None, **details)
    move.log_change(BuyInReversed(bought.box, bought.amount, move.by, supervisor, bought.place))
    seat = slot_label(slot_at(bought.box, bought.place))
    move.set_notice(Remark.BUY_IN_REVERSED, box=seat, amount=Money(bought.amount))
