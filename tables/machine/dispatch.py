"""What carries out each input, and which role may send each command."""

from collections.abc import Callable
from typing import Any, NamedTuple

from devices.protocol import Status
from tables.blackjack.rules.ruleset import BOXES
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine import (
    amending,
    betting,
    checks,
    dealing,
    deciding,
    players,
    readings,
    sensing,
    shoe,
    table_control,
)
from tables.machine import commands as c
from tables.machine import inputs as i
from tables.machine.move import Blameless, Forbidden, Malformed, Move
from tables.machine.state import TableState


class Handler(NamedTuple):
    run: Callable[[Move, Any], None]
    roles: str
    when_halted: bool = False
    when_closed: bool = False


def _deal_card(move: Move, command: c.DealCard) -> None:
    is_practice = isinstance(command, c.PracticeCard)
    dealing.key_in(move, command.card, "practice" if is_practice else "keyed")


COMMANDS: dict[type[c.Command], Handler] = {
    c.Shuffle: Handler(shoe.shuffle, "dealer agent"),
    c.CutCard: Handler(shoe.cut_card, "dealer agent", when_halted=True),
    c.DealCard: Handler(_deal_card, "dealer agent"),
    c.PracticeCard: Handler(_deal_card, "dealer"),
    c.Discard: Handler(amending.discard, "dealer", when_halted=True),
    c.Next: Handler(checks.answer, "dealer agent"),
    c.Answer: Handler(checks.answer, "dealer"),
    c.Peek: Handler(deciding.take_peek, "dealer"),
    c.Undo: Handler(amending.undo, "dealer agent seat"),
    **dict.fromkeys(c.Decide.__subclasses__(), Handler(deciding.decide, "dealer agent seat")),
    c.UnusedKeys: Handler(deciding.take_unused_keys, "dealer", True, True),
    c.PlaceBet: Handler(betting.place_bet, "dealer seat"),
    c.Rebet: Handler(betting.rebet, "dealer agent seat"),
    c.ClearBets: Handler(betting.clear_bets, "dealer seat"),
    c.PracticeBets: Handler(betting.clear_bets, "dealer"),
    c.Ready: Handler(betting.ready, "seat"),
    c.Insure: Handler(betting.insure, "dealer seat"),
    c.Follow: Handler(betting.follow, "seat", when_halted=True),
    c.ChooseSideBets: Handler(betting.choose_side_bets, "seat"),
    c.ClaimBox: Handler(players.claim_box, "seat"),
    c.ReleaseBox: Handler(players.release_box, "dealer seat"),
    c.SeatPlayer: Handler(players.seat_player, "dealer pit"),
    c.BuyIn: Handler(players.buy_in, "dealer"),
    c.ReverseBuyIn: Handler(players.reverse_buy_in, "dealer", when_closed=True),
    c.CashOut: Handler(players.leave, "dealer", when_halted=True),
    c.SendToCage: Handler(players.leave, "pit", when_halted=True),
    c.Tip: Handler(players.tip, "dealer seat pit"),
    c.TapIn: Handler(players.tap_in, "dealer", when_halted=True),
    c.TapOut: Handler(players.tap_out, "dealer"),
    c.CallPit: Handler(amending.call_pit, "dealer agent", True, True),
    c.AnswerCall: Handler(amending.answer_call, "pit", True, True),
    c.Resume: Handler(amending.resume, "pit", when_halted=True),
    c.Approve: Handler(amending.approve, "dealer pit", True, True),
    c.Decline: Handler(amending.decline, "dealer pit", True, True),
    c.Correct: Handler(amending.correct, "dealer pit", True, True),
    c.Void: Handler(amending.ask, "dealer pit", True, True),
}

#: These come from the store itself, whose callers check who may send them.
OTHER_INPUTS: dict[type, Callable[[Move, Any], Any]] = {
    i.Shown: shoe.show,
    i.Peeked: deciding.take_peek,
    i.Linked: readings.link,
    Status: readings.report_devices,
    i.Tick: deciding.tick,
    i.StaffLeft: amending.staff_left,
    i.Configure: table_control.configure,
    i.Open: table_control.open_table,
    i.Close: table_control.close_table,
    i.Switch: table_control.switch,
    i.SetDealer: lambda move, new: players.set_dealer(move, new.dealer),
    i.Halt: table_control.halt,
    i.MoveOut: players.leave,
    i.MoveIn: players.move_in,
    i.Rename: players.rename,
    i.Rebook: players.rebook,
    i.Repay: players.repay,
}
#: What a switched table still takes, besides what the pit sends at any rated table.
_ON_RATED_PLAY = (c.Resume, c.CallPit, c.AnswerCall, c.TapIn, c.TapOut, c.UnusedKeys)


def check_may_send(table: TableState, role: str, command: c.Command) -> None:
    if isinstance(command, c.SeatPlayer | c.BuyIn | c.ReverseBuyIn | c.SendToCage):
        if table.is_rated and role == "pit":
            return
        if command.box and command.box not in BOXES and not table.is_rated:
            raise Malformed(Why.NO_SUCH_BOX, box=command.box)
    if table.settings.is_switched:
        if not isinstance(command, _ON_RATED_PLAY):
            raise Blameless(Why.ON_RATED_PLAY)
    elif table.is_rated and not isinstance(command, c.Resume):
        raise Refusal(Why.RATED_TABLE)
    if role not in COMMANDS[type(command)].roles.split():
        raise Forbidden(Why.NOT_YOURS_TO_SEND, type=command.type)
    may_decide = table.settings.seats_decide and isinstance(command, c.Decide)
    if role == "seat" and not (table.is_credit or may_decide):
        raise Forbidden(Why.DEALER_TAKES_BETS)


def obey(move: Move, command: c.Command) -> None:
    handler, table = COMMANDS[type(command)], move.table
    if command.seq is not None and not _oldest_seq(table, command) <= command.seq <= table.seq:
        raise Blameless(Why.MOVED_ON)
    may_name_any_round = isinstance(command, c.Void | c.Correct)
    if command.round not in (None, table.round_number) and not may_name_any_round:
        raise Blameless(Why.ROUND_IS_OVER, round=command.round)
    if not table.is_open and not handler.when_closed:
        raise Refusal(Why.CLOSED)
    if table.is_halted and not handler.when_halted:
        raise Refusal(Why.HALTED)
    if not isinstance(command, c.Decide) and deciding.overtaking(move, command, "dealt", "side"):
        raise deciding.Overtaken
    before = table.draft()
    handler.run(move, command)
    if move.role == "dealer" and dealing.doubted_card(before):
        said = command.answer if isinstance(command, c.Answer) else command.type
        readings.pass_over_key(move, said)
    amending.check_keeps_to_what_is_seen(move, before)
    is_about_bets = isinstance(command, c.PlaceBet | c.Rebet | c.ClearBets | c.Undo)
    if table.sensing.spots and is_about_bets and table.round is None:
        sensing.note_keying(move, command, before.bets)


def _oldest_seq(table: TableState, command: c.Command) -> int:
    """A tip, a buy-in or a call changes nothing that a decision, the peek or Next rests on."""
    is_going_on = isinstance(command, c.Next) and not checks.pending_check(table)
    is_play = is_going_on or isinstance(command, c.Decide | c.Peek)
    # Insurance is closed on the bets that the dealer saw.
    is_in_play = table.round and table.stage != "insurance" and table.plays
    return table.played_at if is_play and is_in_play else table.seq
