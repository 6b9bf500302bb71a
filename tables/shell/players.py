"""Players sit down, buy in, tip and leave."""

from django.utils.translation import gettext_noop as _

from tables.machine.commands import Amount, BuyIn, CashOut, SeatPlayer, SendToCage, Tip
from tables.models import Seat, Sitting
from tables.models.ledger import Account
from tables.players.cash_watch import watch_cash, watch_newly_named
from tables.players.exclusions import check_may_play
from tables.players.finding import find_player
from tables.players.refusals import NotSeated
from tables.rules.betting import check_chips_can_make
from tables.rules.money import Money
from tables.rules.refusal import Refusal
from tables.shell import boxes
from tables.shell.change import Change
from tables.shell.ledger import Kind, move
from tables.shell.limits import check_box_exists
from tables.wording import parse_amount, say


def seat_player(change: Change, command: SeatPlayer) -> None:
    sitting = _sit_down(change, command.box, command.player)
    for box in sorted(command.other_boxes, key=lambda box: abs(box - command.box)):
        if box not in sitting.boxes:
            boxes.claim(change, sitting, box)
    change.log("player_seated", sitting=sitting.id, player=sitting.player_id, boxes=sitting.boxes)


def buy_in(change: Change, command: BuyIn) -> None:
    table = change.table
    amount = _amount(change, command.amount)
    if command.paid_with == "chips" and not table.is_credit:
        raise Refusal(_("Changing chips for other chips needs no entry."))
    sitting = _sit_down(change, command.box, command.player)
    source = Account.CASH if command.paid_with == "cash" else Account.CHIPS
    destination = Account.BALANCE if table.is_credit else Account.CHIPS
    move(change, sitting, Kind.BUY_IN, source, destination, amount)
    table.tray += amount * ((source == Account.CHIPS) - (destination == Account.CHIPS))
    if source == Account.CASH:
        watch_cash(sitting, change.casino.gaming_day(change.now), Kind.BUY_IN, amount)


def tip(change: Change, command: Tip) -> None:
    boxes.check_may_act_for(change, command.box)
    amount = _amount(change, command.amount)
    move(change, _seated_on(change, command.box), Kind.TIP, Account.BALANCE, Account.TIPS, amount)
    change.table.tray -= amount


def cash_out(change: Change, command: CashOut) -> None:
    _leave(change, _seated_on(change, command.box), Kind.CASH_OUT, Account.CHIPS)


def send_to_cage(change: Change, command: SendToCage) -> None:
    """An abandoned balance goes to the cage in chips, for its owner to claim there."""
    _leave(change, _seated_on(change, command.box), Kind.TO_CAGE, Account.CAGE)


def end_sitting(change: Change, sitting: Sitting) -> None:
    state = change.state
    sitting.ended_at = change.now
    sitting.save(update_fields=["ended_at"])
    change.sittings.remove(sitting)
    state.last_bets = {box: last for box, last in state.last_bets.items() if last[1] != sitting.id}
    change.log("sitting_ended", sitting=sitting.id)


def _sit_down(change: Change, box: int, name_or_card: str) -> Sitting:
    """The seat's sitting, begun now if there is none. A newcomer takes back a claimed box."""
    check_box_exists(change.table, box)
    player = find_player(name_or_card) if name_or_card.strip() else None
    sitting = boxes.sitting_at_seat(change, box)
    if sitting is None:
        if neighbour := change.sitting_on(box):
            boxes.release(change, neighbour, box)
        seat = Seat.objects.get(table=change.table, box=box)
        sitting = Sitting.objects.create(
            table=change.table, seat=seat, player=player, boxes=[box], started_at=change.now
        )
        change.sittings.append(sitting)
        boxes.end_dealers_undo(change)
        change.log("sitting_began", sitting=sitting.id, box=box, player=sitting.player_id)
    elif sitting.player:
        check_may_play(sitting.player)
        if player and player.person_id != sitting.player.person_id:
            raise NotSeated(_("Another player has seat {box}. Cash them out first."), box=box)
    elif player:
        sitting.player = player
        sitting.save(update_fields=["player"])
        change.log("player_named", sitting=sitting.id, player=player.id)
        watch_newly_named(sitting, change.casino.gaming_day(change.now))
    return sitting


def _seated_on(change: Change, box: int) -> Sitting:
    sitting = change.sitting_on(box)
    if sitting is None:
        raise Refusal(_("Nobody is seated at box {box}."), box=box)
    return sitting


def _leave(change: Change, sitting: Sitting, kind: Kind, destination: Account) -> None:
    if any(boxes.has_stake_on(change, box) for box in sitting.boxes):
        raise Refusal(_("This player has a bet down. Clear it, or finish the round, first."))
    repaid = min(sitting.owed, sitting.balance)
    move(change, sitting, Kind.REPAYMENT, Account.BALANCE, Account.OWED, repaid)
    amount = sitting.balance
    move(change, sitting, kind, Account.BALANCE, destination, amount)
    change.table.tray -= amount
    end_sitting(change, sitting)
    if amount:
        sentence = (
            _("Give seat {box} {amount} in chips.")
            if kind == Kind.CASH_OUT
            else _("Send seat {box}'s {amount} to the cage, in chips.")
        )
        change.state.notice = say(sentence, box=sitting.home_box, amount=Money(amount))
    if amount and kind == Kind.CASH_OUT:
        watch_cash(sitting, change.casino.gaming_day(change.now), kind, amount)


def _amount(change: Change, typed: Amount) -> int:
    amount = parse_amount(str(typed))
    if amount == 0:
        raise Refusal(_("The amount must be more than nothing."))
    check_chips_can_make(change.state.rules, amount)
    return amount
