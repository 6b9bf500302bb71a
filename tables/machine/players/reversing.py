"""A buy-in that was keyed wrongly is undone by a second entry, with a supervisor."""

from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.refusal import gettext_noop as _
from tables.machine.commands import ReverseBuyIn
from tables.machine.events import Noted
from tables.machine.move import Move
from tables.machine.players.dealers import check_has_dealer
from tables.machine.players.ledger import transfer


def reverse_buy_in(move: Move, command: ReverseBuyIn) -> None:
    supervisor, bought = move.input.found.signer, move.input.found.buy_in
    check_has_dealer(move.table)
    if bought is None:
        sentence = _("Seat {box} has made no such buy-in today, since the tray was last counted.")
        raise Refusal(sentence, box=command.box)
    if supervisor is None or supervisor.identity == move.by.identity:
        raise Refusal(_("That takes a supervisor's badge number and PIN."))
    accounts = (bought.destination, bought.source)
    transfer(move, bought.sitting, "reversal", accounts, bought.amount, reverses=bought.event)
    people = {"asked_by": move.by, "approved_by": supervisor}
    move.tell(Noted("buy_in_reversed", {"box": command.box, "amount": bought.amount, **people}))
    sentence = _("Seat {box}'s buy-in of {amount} is reversed.")
    move.say(sentence, box=command.box, amount=Money(bought.amount))
