"""Which role may send each command, and what carries it out."""

from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import uuid4

from django.utils.translation import gettext_noop as _

from tables.machine import commands as c
from tables.models import Role
from tables.rules.refusal import Refusal
from tables.shell import (
    advancing,
    approvals,
    backlog,
    betting,
    boxes,
    cards,
    dealers,
    deciding,
    players,
    practice,
    shoe,
)
from tables.shell.change import Change
from tables.shell.checks import pending_check
from tables.shell.following import catch_up
from tables.shell.refusals import Stale, record_refusal
from tables.shell.state import Waiting

DEALER = frozenset({Role.DEALER})
SEAT = frozenset({Role.SEAT})
PIT = frozenset({Role.PIT})
AGENT = frozenset({Role.AGENT})


class Handler(NamedTuple):
    run: Callable[[Change, Any], None]
    roles: frozenset[Role]
    when_halted: bool = False
    when_closed: bool = False


def _next(change: Change, _command: c.Next) -> None:
    if pending_check(change):
        _answer(change, None)
    else:
        advancing.go_on(change)


def _answer(change: Change, command: c.Answer | None) -> None:
    is_about_readings = change.state.hardware.needs_check
    answer = advancing.chosen_answer(change, command.answer if command else None)
    if not is_about_readings:
        advancing.answer_about_a_card(change, answer)
        return
    for waiting in backlog.release(change, answer):
        deal_reading(change, waiting, pressed=False)


HANDLERS: dict[type[c.Command], Handler] = {
    c.Shuffle: Handler(shoe.shuffle, DEALER | AGENT),
    c.CutCard: Handler(shoe.cut_card, DEALER | AGENT, when_halted=True),
    c.DealCard: Handler(cards.deal_card, DEALER | AGENT),
    c.Discard: Handler(cards.discard, DEALER),
    c.Next: Handler(_next, DEALER | AGENT),
    c.Answer: Handler(_answer, DEALER),
    c.Peek: Handler(deciding.peek, DEALER),
    c.Undo: Handler(deciding.undo, DEALER | AGENT | SEAT),
    c.PracticeCard: Handler(practice.practice_card, DEALER),
    c.PracticeBets: Handler(practice.practice_bets, DEALER),
    **dict.fromkeys(
        (c.Hit, c.Stand, c.Double, c.Split, c.Surrender),
        Handler(deciding.decide, DEALER | AGENT | SEAT),
    ),
    c.PlaceBet: Handler(betting.place_bet, DEALER | SEAT),
    c.Rebet: Handler(betting.rebet, DEALER | AGENT | SEAT),
    c.ClearBets: Handler(betting.clear_bets, DEALER | SEAT),
    c.Ready: Handler(betting.ready, SEAT),
    c.Insure: Handler(betting.insure, DEALER | SEAT),
    c.ChooseSideBets: Handler(betting.choose_side_bets, SEAT),
    c.ClaimBox: Handler(boxes.claim_box, SEAT),
    c.ReleaseBox: Handler(boxes.release_box, DEALER | SEAT),
    c.SeatPlayer: Handler(players.seat_player, DEALER | PIT),
    c.BuyIn: Handler(players.buy_in, DEALER),
    c.CashOut: Handler(players.cash_out, DEALER, when_halted=True),
    c.SendToCage: Handler(players.send_to_cage, PIT, when_halted=True),
    c.Tip: Handler(players.tip, DEALER | SEAT),
    c.TapIn: Handler(dealers.tap_in, DEALER),
    c.TapOut: Handler(dealers.tap_out, DEALER),
    c.CallPit: Handler(approvals.call_pit, DEALER | AGENT, True, True),
    c.AnswerCall: Handler(approvals.answer_call, PIT, True, True),
    c.Resume: Handler(approvals.resume, PIT, when_halted=True),
    c.Approve: Handler(approvals.approve, DEALER | PIT, True, True),
    c.Decline: Handler(approvals.decline, DEALER | PIT, True, True),
    c.Correct: Handler(approvals.correct, DEALER | PIT, True, True),
    c.Void: Handler(approvals.ask, DEALER | PIT, True, True),
}
_BY_TYPE = {command.__struct_config__.tag: command for command in HANDLERS}


def dispatch(change: Change, command: c.Command) -> None:
    handler, state = HANDLERS[type(command)], change.state
    if command.seq not in (None, change.table.seq):
        raise Stale(_("The table has moved on. Look again."))
    names_any_round = isinstance(command, c.Void | c.Correct)
    if command.round not in (None, state.round_number) and not names_any_round:
        raise Stale(_("That was meant for round {round}, which is over."), round=command.round)
    if not change.table.is_open and not handler.when_closed:
        raise Refusal(_("The table is closed."))
    if state.is_halted and not handler.when_halted:
        raise Refusal(_("The table is halted until the pit acts."))
    if command.pressed and is_a_double_tap(change, command.type):
        change.note("key_ignored", key=command.type, why="a double tap")
        return
    handler.run(change, command)


def is_a_double_tap(change: Change, key: str) -> bool:
    guards = change.state.guards
    last, guards.last_press = guards.last_press, (key, change.moment)
    if last is None or last[0] != key:
        return False
    return change.moment.seconds_after(last[1]) < change.table.double_tap_ms / 1000


def deal_reading(change: Change, waiting: Waiting, *, pressed: bool) -> None:
    """A refused button is logged like any other. A card is never lost to a refusal."""
    try:
        with change.attempt():
            if waiting.action:
                dispatch(change, _BY_TYPE[waiting.action](id=uuid4(), pressed=pressed))
            elif waiting.drawn and waiting.from_side_reader:
                cards.take_side_card(change, waiting.drawn)
            elif waiting.drawn:
                cards.take(change, waiting.drawn, may_be_a_retry=waiting.rescans)
            catch_up(change)
    except Refusal as refusal:
        if waiting.drawn:
            shoe.burn(change, waiting.drawn)
        change.state.notice = record_refusal(change, waiting.action or "card", refusal)
