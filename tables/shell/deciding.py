"""Players' decisions, the peek, and undo."""

from typing import cast

from django.utils.translation import gettext_noop as _

from tables.machine.commands import Decide, Peek, Undo
from tables.machine.record import Source
from tables.models import Role
from tables.rules.decisions import objection, why_play_is_over
from tables.rules.refusal import Refusal
from tables.rules.round import DEALER, Decision
from tables.rules.script import play as play_script
from tables.shell import betting
from tables.shell.boxes import check_may_act_for
from tables.shell.change import Change
from tables.shell.prompts import not_now
from tables.shell.rounds import reopen_betting
from tables.shell.state import Choice, Moment

#: A Double or Split that fits nothing else may follow its card by this long.
LATE_KEY_SECONDS = 3.0


def decide(change: Change, command: Decide) -> None:
    decision = cast(Decision, command.type)
    if decision == "stand" and command.pressed and _is_from_habit(change):
        change.note("key_ignored", key=decision, why="the hand had ended by itself")
        return
    if decision in ("double", "split") and _take_before_its_card(change, decision, command):
        return
    due = change.in_play()[1].due
    if due.step == "decision":
        check_may_act_for(change, due.box)
        if command.box not in (None, due.box):
            raise Refusal(_("It is box {box}'s turn."), box=due.box)
    take_decision(change, decision, "tapped" if change.actor.role == Role.SEAT else "keyed")


def take_decision(change: Change, decision: Decision, source: Source) -> None:
    play, position = change.in_play()
    round_, due = position.round, position.due
    if due.step != "decision":
        is_over = due.step in ("turn", "pay") or (due.step == "card" and due.box == DEALER)
        raise why_play_is_over(round_, decision) if is_over and round_.is_dealt else not_now(change)
    if refusal := objection(decision, round_, due):
        raise refusal
    entry = change.log("decision", decision=decision, how=source, box=due.box, hand=due.hand + 1)
    play.choices.append(Choice(decision, source, entry.number))
    state = change.state
    state.guards.hand_ended = state.guards.implied_hit = None
    if state.keeping == "undone":
        state.keeping = None


def peek(change: Change, command: Peek) -> None:
    report_peek(change, command.blackjack)


def report_peek(change: Change, blackjack: bool) -> None:
    if change.stage != "peek":
        raise not_now(change)
    change.in_play()[0].peek = blackjack
    change.log("peek", blackjack=blackjack)


def undo(change: Change, _command: Undo) -> None:
    state = change.state
    if state.play is None or change.actor.role == Role.SEAT:
        betting.undo_bet(change)
        return
    play, position = change.in_play()
    if not play.cards and not state.held:
        reopen_betting(change)
        return
    if change.table.is_credit or play.hole_turned:
        raise Refusal(_("That takes the pit. Call a supervisor."))
    if play.choices:
        undone: str = play.choices.pop().decision
    elif play.peek is not None:
        play.peek, undone = None, "peek"
    elif play.insurance_closed and position.round.peeked_blackjack is None:
        play.insurance_closed, undone = False, "insurance_closed"
    else:
        raise Refusal(_("There is nothing to undo. A wrong card takes the pit."))
    play.flag("undo")
    loose = set_spare_cards_loose(change)
    change.log("undo", undone=undone, cards_moved=loose)
    state.guards.hand_ended = state.guards.implied_hit = None
    if loose:
        play.flag("cards_moved")
        state.keeping = "undone"


def set_spare_cards_loose(change: Change) -> int:
    """After the script has changed, the cards that it no longer reaches are held again."""
    play, position = change.in_play()
    spare = play.cards[position.cards_used :]
    del play.cards[position.cards_used :]
    change.state.held[:0] = spare
    return len(spare)


def _is_from_habit(change: Change) -> bool:
    ended = change.state.guards.hand_ended
    if ended is None or change.state.play is None:
        return False
    return change.stage != "decision" or _is_within(change, ended, change.table.late_key_ms / 1000)


def _take_before_its_card(change: Change, decision: Decision, command: Decide) -> bool:
    """The last card was taken for a hit, and this key says what it really was."""
    play, position = change.in_play()
    hit_at = change.state.guards.implied_hit
    if hit_at is None or not play.choices or play.choices[-1].event != play.cards[-1].event:
        return False
    fits_now = position.due.step == "decision" and not objection(
        decision, position.round, position.due
    )
    guard = change.table.late_key_ms / 1000 if command.pressed else 0
    if not _is_within(change, hit_at, guard if fits_now else LATE_KEY_SECONDS):
        return False
    implied = play.choices[-1]
    play.choices[-1] = Choice(decision, "keyed", implied.event)
    try:
        play_script(change.state.rules, play.script())
    except Refusal:
        play.choices[-1] = implied
        return False
    entry = change.log("decision", decision=decision, how="keyed", before_card=implied.event)
    play.choices[-1] = Choice(decision, "keyed", entry.number)
    change.state.guards.implied_hit = None
    return True


def _is_within(change: Change, earlier: Moment, seconds: float) -> bool:
    return change.moment.seconds_after(earlier) < seconds
