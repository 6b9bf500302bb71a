"""A buy-in that was keyed wrongly is undone by a second entry, with a supervisor."""

from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.refusal import gettext_noop as _
from tables.core.two_people import check_is_another_person
from tables.machine.commands import ReverseBuyIn
from tables.machine.events import BuyInReversed
from tables.machine.move import Move
from tables.machine.players.dealers import check_has_dealer
from tables.machine.players.ledger import transfer


def reverse_buy_in(move: Move, command: ReverseBuyIn) -> None:
    supervisor, bought = move.input.found.signer, move.input.found.buy_in
    check_has_dealer(move.table)
    if bought is None:
        sentence = _("Seat {box} has made no such buy-in today, since the tray was last counted.")
        raise Refusal(sentence, box=command.box)
    if supervisor is None:
        raise Refusal(_("That takes a supervisor's badge number and PIN."))
    check_is_another_person(supervisor, move.by)
    accounts = (bought.destination, bought.source)
    transfer(move, bought.sitting, "reversal", accounts, bought.amount, reverses=bought.event)
    move.log_change(BuyInReversed(command.box, bought.amount, move.by, supervisor))
    sentence = _("Seat {box}'s buy-in of {amount} is reversed.")
    move.set_notice(sentence, box=command.box, amount=Money(bought.amount))
