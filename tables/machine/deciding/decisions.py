"""A decision goes to the hand that it was meant for, which a late key may have passed."""

from typing import cast

from tables.blackjack.rules.decisions import (
    check_may_decline,
    legal_decisions,
    objection,
    why_play_is_over,
)
from tables.blackjack.rules.record import Source
from tables.blackjack.rules.round import DEALER, Decision
from tables.core.refusal import Refusal
from tables.core.sentences import Remark, Since, Why
from tables.machine import amending, dealing, players
from tables.machine.commands import Amount, Decide, Double, Split
from tables.machine.deciding.overtaking import Overtaken, overtaking
from tables.machine.events import Decided, KeyIgnored, TimerRestarted
from tables.machine.facts import Choice, Drawn, Moment
from tables.machine.inputs import Tick
from tables.machine.limits import cents
from tables.machine.move import Blameless, Forbidden, Move
from tables.machine.prompts import not_now, place_name
from tables.machine.state import TableState

#: A Double or Split that fits nothing else may follow its card by this long.
LATE_KEY_MS = 3000


def decide(move: Move, command: Decide) -> None:
    decision, table = cast(Decision, command.type), move.table
    source: Source = "tapped" if move.role == "seat" else "keyed"
    if source == "tapped" and _declined_in(command):
        raise Forbidden(Why.OTHERS_DECLINE)
    # Only the dealer may say what a card was for. A player would say so after seeing it.
    may_be_late = source == "keyed"
    if isinstance(command, Double) and command.index is not None:
        _double_at(move, command, command.index, source)
        return
    if card := overtaking(move, command, "dealt", "side"):
        if not may_be_late:
            raise Overtaken
        _take_in_place_of(move, _hit_implied_by(move, card, command), command, source)
        return
    if decision == "stand" and command.pressed and _is_from_habit(move):
        move.log(KeyIgnored(decision, "hand_ended"))
        dealing.note_ignored_key(move, decision)
        return
    round_, position = table.in_play()
    due = position.due
    is_due = due.step == "decision" and command.box in (None, due.box)
    stood = range(len(round_.choices) - round_.open_stands, len(round_.choices))
    named = [index for index in stood if position.decided[index].box == command.box]
    plays_on = bool(named) and not is_due
    # A hand that stood after a hit can double only where any number of cards may.
    may_be_late = may_be_late and not (plays_on and table.rules.double_any_cards)
    if may_be_late and _take_before_its_card(move, decision, command, source, is_due):
        return
    if plays_on:
        _take_in_place_of(move, named[-1], command, source)
        return
    _take_in_turn(move, command, source)


def take_decision(
    move: Move,
    decision: Decision,
    source: Source,
    for_less: Amount | None = None,
    declined: tuple[int, ...] = (),
) -> None:
    table, amount = move.table, None if for_less is None else cents(for_less)
    round_, position = table.in_play()
    felt, due = position.round, position.due
    if due.step != "decision":
        is_over = due.step in ("turn", "pay") or (due.step == "card" and due.box == DEALER)
        raise why_play_is_over(felt, decision) if is_over and felt.is_dealt else not_now(table)
    if dealing.suspected_reread(table):
        raise Refusal(Why.ANSWER_FIRST)
    if refusal := objection(decision, felt, due, amount):
        raise refusal
    if not _is_open(table, decision):
        raise amending.TakesThePit(Since.SECOND_CARD_SEEN)
    if amount == felt.boxes[due.box].front.amount:
        amount = None
    check_may_decline(decision, felt, due, declined)
    excused = players.excused_from(table, decision) if table.is_credit else {}
    declined = tuple(sorted({*declined, *excused}))
    decided = Decided(decision, source, due.box, due.hand + 1, None, amount, declined)
    choice = Choice(
        decision, source, move.log_change(decided), amount, declined, (*excused.values(),)
    )
    move.set_round(choices=(*round_.choices, choice), open_stands=0)
    players.check_covered(table)
    table.last_card = table.doubt = None
    if table.keeping == "undone":
        table.keeping = None


def open_decisions(table: TableState) -> list[Decision]:
    position = table.in_play()[1]
    return [each for each in legal_decisions(position.round, position.due) if _is_open(table, each)]


def tick(move: Move, clock: Tick) -> None:
    """Time when the server could not take the player's decision does not count."""
    table = move.table
    afresh = clock.serving_since + table.settings.decision_seconds
    # A deadline beyond the whole time allowed was set before the clock stepped back.
    longest = move.now + table.settings.decision_seconds
    if table.decide_by and not afresh <= table.decide_by <= longest:
        table.decide_by = afresh
        move.log(TimerRestarted())
    elif table.decide_by and table.decide_by <= move.now:
        position = table.in_play()[1]
        take_decision(move, "stand", "timed_out")
        move.set_notice(Remark.TIMED_OUT, place=place_name(position.round, position.due))


def _take_in_turn(move: Move, command: Decide, source: Source) -> None:
    due, decision = move.table.in_play()[1].due, cast(Decision, command.type)
    if due.step == "decision":
        players.check_may_act_for(move, due.box)
        if command.box not in (None, due.box):
            raise Refusal(Why.OUT_OF_TURN, box=due.box)
    take_decision(move, decision, source, _amount_in(command), _declined_in(command))


def _double_at(move: Move, command: Double, index: int, source: Source) -> None:
    """An amount takes several keys, so its card may have been taken for a hit long before."""
    round_, position = move.table.in_play()
    since = round_.choices[index : position.decisions_used]
    is_assumed = bool(since) and all(choice.source == "implied" for choice in since)
    if index == len(round_.choices):
        _take_in_turn(move, command, source)
    elif is_assumed and source == "keyed" and command.box in (None, position.decided[index].box):
        _take_in_place_of(move, index, command, source)
    else:
        raise Blameless(Why.MOVED_ON)


def _is_open(table: TableState, decision: Decision) -> bool:
    """An amendment may reopen a hand when the dealer's cards are known. It may only finish."""
    return decision in ("hit", "stand") or "second_card" not in table.in_play()[0].passed


def _is_from_habit(move: Move) -> bool:
    table, last = move.table, move.table.last_card
    if last is None or not last.ended_its_hand:
        return False
    is_prompt = last.was_scanned and move.moment.is_within(table.settings.late_key_ms, last.moment)
    return is_prompt or table.stage != "decision"


def _hit_implied_by(move: Move, card: Drawn, command: Decide) -> int:
    """Where a key goes that `card` overtook, unless it may have been about the card before."""
    table = move.table
    earlier = [each.scanned_at for each in table.cards if each.scanned_at <= move.moment.server]
    before = max(earlier, default=0)
    is_prompt = move.moment.is_within(table.settings.late_key_ms, Moment(before))
    hit, choices = Choice("hit", "implied", card.id), table.in_play()[0].choices
    if is_prompt or command.box or hit not in choices:
        raise Overtaken
    return choices.index(hit)


def _take_before_its_card(
    move: Move, decision: Decision, command: Decide, source: Source, is_due: bool
) -> bool:
    """The last card was taken for a hit, and this key says what it really was."""
    table, last = move.table, move.table.last_card
    if decision not in ("double", "split") or last is None or not last.was_implied_hit:
        return False
    round_, position = table.in_play()
    index = len(round_.choices) - round_.open_stands - 1
    fits_now = is_due and not objection(decision, position.round, position.due)
    guard = table.settings.late_key_ms * (command.pressed and last.was_scanned)
    is_late_key = move.moment.is_within(guard if fits_now else LATE_KEY_MS, last.moment)
    if not is_late_key or command.box not in (None, position.decided[index].box):
        return False
    try:
        _take_in_place_of(move, index, command, source)
    except amending.TakesThePit:
        raise
    except Refusal:
        return False
    return True


def _take_in_place_of(move: Move, index: int, command: Decide, source: Source) -> None:
    decision, for_less = cast(Decision, command.type), _amount_in(command)
    round_, position = move.table.in_play()
    implied, at = round_.choices[index], position.decided[index]
    players.check_may_act_for(move, at.box)
    card = implied.event if implied.decision == "hit" else None
    is_late_key = any(it.id == card and move.is_inside_the_guard(it) for it in move.table.cards)
    declined = _declined_in(command)
    edits = amending.from_then_on(round_, index, decision, for_less, declined)
    amending.amend_alone(move, edits, source, is_late_key=is_late_key)
    move.log_change(
        Decided(decision, source, at.box, at.hand + 1, card, cents(for_less or 0) or None, declined)
    )


def _amount_in(command: Decide) -> Amount | None:
    return command.amount if isinstance(command, Double) else None


def _declined_in(command: Decide) -> tuple[int, ...]:
    return tuple(sorted(set(command.declined))) if isinstance(command, Double | Split) else ()
