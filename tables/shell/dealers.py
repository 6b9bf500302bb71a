"""Dealers tap in and out."""

from django.utils.translation import gettext_noop as _

from tables.machine.commands import TapIn, TapOut
from tables.models import Role, Staff
from tables.rules.refusal import Refusal
from tables.shell.change import Change
from tables.shell.pins import staff_by_pin


def tap_in(change: Change, command: TapIn) -> None:
    if command.badge is None and change.actor.staff_id:
        dealer = Staff.objects.get(id=change.actor.staff_id)
    else:
        dealer = staff_by_pin(command.badge, command.pin, Role.DEALER, change.table.code)
    if dealer.id == change.table.dealer_id:
        raise Refusal(_("{name} is already dealing here."), name=dealer.name)
    set_dealer(change, dealer)
    state, rules = change.state, change.state.rules
    has_dealt = bool(state.shoe and state.shoe.seen) and not rules.continuous_shuffler
    if state.stage == "bets" and has_dealt and rules.burn_on_dealer_change:
        state.stage = "burn"


def tap_out(change: Change, _command: TapOut) -> None:
    if change.table.dealer_id is None:
        raise Refusal(_("No dealer has tapped in."))
    set_dealer(change, None)


def set_dealer(change: Change, dealer: Staff | None) -> None:
    if change.state.play:
        raise Refusal(_("Dealers change between rounds."))
    before = change.state.dealer_name
    change.table.dealer = dealer
    change.state.dealer_name = dealer.name if dealer else ""
    after = change.state.dealer_name
    change.log("dealer_changed", dealer=change.table.dealer_id, before=before, after=after)
