"""Bets on the layout before the deal, and insurance."""

from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from tables.machine.commands import ChooseSideBets, ClearBets, Insure, PlaceBet, Ready, Rebet
from tables.models import Role, Sitting
from tables.rules import betting
from tables.rules.refusal import Refusal
from tables.rules.round import Bet
from tables.shell import boxes
from tables.shell.change import Change
from tables.shell.limits import (
    check_bet_for_dealer,
    check_box_exists,
    is_empty,
    limit_breach,
    parse_bet,
)
from tables.shell.prompts import not_now
from tables.shell.rounds import start_round
from tables.shell.snapshot import Snapshot
from tables.shell.state import DEALERS_HISTORY
from tables.wording import parse_amount

UNDO_DEPTH = 20


def place_bet(change: Change, command: PlaceBet) -> None:
    sitting = _bettor(change)
    bet = parse_bet(command.box, command.bet, command.side_bets, command.for_dealer)
    if sitting and command.box not in sitting.boxes and not is_empty(bet):
        boxes.claim(change, sitting, command.box)
    boxes.check_may_act_for(change, command.box)
    check_box_exists(change.table, command.box)
    others = [other for other in bets_of(change, sitting) if other.box != command.box]
    _replace_bets(change, sitting, others if is_empty(bet) else [*others, bet])


def rebet(change: Change, command: Rebet) -> None:
    sitting = _bettor(change)
    if sitting is None and change.table.is_credit:
        raise Refusal(_("At a credit table each player repeats their own bets."))
    down = bets_of(change, sitting)
    if command.times == 1 or not down:
        # A box that has been keyed in already keeps its new bet.
        kept = [] if sitting else down
        taken = {bet.box for bet in kept}
        last = last_bets_of(change, sitting)
        if not last:
            raise Refusal(_("There are no earlier bets to repeat."))
        down = kept + [replace(bet, for_dealer=0) for bet in last if bet.box not in taken]
    _replace_bets(change, sitting, [_multiplied(bet, command.times) for bet in down])
    if sitting is None and change.state.held and not change.state.keeping:
        # The first card is out already, and this answers "same bets?".
        start_round(change)


def clear_bets(change: Change, _command: ClearBets) -> None:
    _replace_bets(change, _bettor(change), [])


def undo_bet(change: Change) -> None:
    sitting = _bettor(change)
    history = change.state.layout.history.get(sitting.id if sitting else DEALERS_HISTORY)
    if not history:
        raise Refusal(_("There is nothing to undo."))
    _replace_bets(change, sitting, history.pop(), remember=False)


def ready(change: Change, _command: Ready) -> None:
    sitting = _bettor(change)
    if sitting is None or not bets_of(change, sitting):
        raise Refusal(_("Place a bet first."))
    _mark_ready(change, sitting.boxes)
    change.log("player_ready", sitting=sitting.id)


def choose_side_bets(change: Change, command: ChooseSideBets) -> None:
    sitting = boxes.own_sitting(change)
    if change.state.play:
        raise Refusal(_("Side bets can be changed between rounds."))
    chosen = command.side_bets
    if len(set(chosen)) < len(chosen):
        raise Refusal(_("Choose different side bets."))
    betting.check_side_bet_choice(change.state.rules, chosen)
    _choose(change, sitting, chosen)
    down = bets_of(change, sitting)
    kept = [
        replace(
            bet, side_bets={name: bet.side_bets[name] for name in chosen if name in bet.side_bets}
        )
        for bet in down
    ]
    if kept != down:
        _replace_bets(change, sitting, kept)


def drop_side_bets_not_offered(change: Change) -> None:
    """A seat cannot remove a choice that the rules no longer show."""
    rules = change.state.rules
    for sitting in change.sittings:
        offered = [name for name in sitting.side_bets if name in rules.paytables]
        if (kept := offered[: rules.side_bets_per_player]) != sitting.side_bets:
            _choose(change, sitting, kept)


def insure(change: Change, command: Insure) -> None:
    play, position = change.in_play()
    boxes.check_may_act_for(change, command.box)
    round_ = position.round
    if position.due.step != "insurance":
        if round_.is_dealt and not betting.offers_insurance(round_):
            raise Refusal(_("Insurance is not offered against this up card."))
        raise not_now(change)
    if command.box not in round_.boxes:
        raise Refusal(_("Box {box} has no bet to insure."), box=command.box)
    if command.amount is None:
        amount = betting.full_insurance(round_.rules, round_.boxes[command.box].bet)
    else:
        amount = parse_amount(str(command.amount))
    if amount:
        betting.insure(round_, command.box, amount)
        play.insurance[command.box] = amount
    else:
        play.insurance.pop(command.box, None)
    _mark_ready(change, [command.box])
    change.log("insurance", box=command.box, amount=amount)


def bets_of(snapshot: Snapshot, sitting: Sitting | None) -> list[Bet]:
    """A player's bets on the layout or, for the dealer, all of them."""
    down = snapshot.state.layout.bets.values()
    return [bet for bet in down if sitting is None or bet.box in sitting.boxes]


def last_bets_of(snapshot: Snapshot, sitting: Sitting | None) -> list[Bet]:
    last = snapshot.state.last_bets.values()
    if sitting is None:
        return [bet for bet, _owner in last]
    return [bet for bet, owner in last if owner == sitting.id and bet.box in sitting.boxes]


def _bettor(change: Change) -> Sitting | None:
    """The player who is betting for themselves. None is the dealer."""
    sitting = boxes.own_sitting(change) if change.actor.role == Role.SEAT else None
    if change.state.play:
        raise Refusal(_("Betting has closed for this round."))
    if change.stage != "bets":
        raise not_now(change)
    return sitting


def _replace_bets(
    change: Change, sitting: Sitting | None, bets: list[Bet], *, remember: bool = True
) -> None:
    layout = change.state.layout
    before = bets_of(change, sitting)
    for bet in bets:
        _check(change, bet)
    if remember and {bet.box: bet for bet in bets} != {bet.box: bet for bet in before}:
        history = layout.history.setdefault(sitting.id if sitting else DEALERS_HISTORY, [])
        history[:] = [*history, before][-UNDO_DEPTH:]
    if sitting:
        boxes.end_dealers_undo(change)
    for bet in before:
        del layout.bets[bet.box]
    layout.bets.update((bet.box, bet) for bet in bets)
    changed = [bet for bet in bets if bet not in before]
    cleared = [bet.box for bet in before if bet.box not in layout.bets]
    for player in change.sittings:
        if any(box in player.boxes for box in [*cleared, *(bet.box for bet in changed)]):
            layout.ready = [box for box in layout.ready if box not in player.boxes]
            _keep_to_one_choice(change, player)
    change.log("bets", bets=changed, cleared=cleared)


def _check(change: Change, bet: Bet) -> None:
    betting.check_bet(change.state.rules, bet)
    check_box_exists(change.table, bet.box)
    boxes.check_may_act_for(change, bet.box)
    if breach := limit_breach(change.table, change.state.rules, bet):
        raise breach
    if change.table.is_credit and change.sitting_on(bet.box) is None:
        raise Refusal(_("Nobody has bought in at box {box}."), box=bet.box)
    check_bet_for_dealer(change.table, bet)


def _keep_to_one_choice(change: Change, sitting: Sitting) -> None:
    """A player's choice of side bets holds for all their boxes, and follows what they stake."""
    rules = change.state.rules
    staked = list(dict.fromkeys(name for bet in bets_of(change, sitting) for name in bet.side_bets))
    betting.check_side_bet_choice(rules, staked)
    if not set(staked) <= set(sitting.side_bets):
        chosen = list(dict.fromkeys(staked + sitting.side_bets))
        _choose(change, sitting, chosen[: rules.side_bets_per_player])


def _choose(change: Change, sitting: Sitting, side_bets: list[str]) -> None:
    sitting.side_bets = side_bets
    sitting.save(update_fields=["side_bets"])
    change.log("side_bets_chosen", sitting=sitting.id, side_bets=side_bets)


def _mark_ready(change: Change, ready_boxes: list[int]) -> None:
    layout = change.state.layout
    layout.ready = sorted({*layout.ready, *ready_boxes})


def _multiplied(bet: Bet, times: int) -> Bet:
    side_bets = {name: stake * times for name, stake in bet.side_bets.items()}
    return replace(bet, amount=bet.amount * times, side_bets=side_bets)
