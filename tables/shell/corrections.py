"""Carries out a void or a correction, on the round in play or one already paid."""

import copy
from collections import Counter
from typing import Any, NamedTuple

from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from tables.machine.commands import Correct, Void
from tables.machine.record import RoundRecord, Source, read_record
from tables.models import Round
from tables.rules.money import Money
from tables.rules.refusal import Refusal
from tables.rules.script import play as play_script
from tables.rules.script import play_to_the_end
from tables.shell import ledger, shoe
from tables.shell.amending import amend, apply_edits
from tables.shell.change import Change
from tables.shell.deciding import set_spare_cards_loose
from tables.shell.past import table_as_it_was
from tables.shell.rounds import end_round
from tables.shell.rows import rows_of_record, store_rows
from tables.shell.state import Instruction, Play
from tables.wording import say


class Rehearsal(NamedTuple):
    changes: list[str]
    after: RoundRecord


def rehearse(change: Change, command: Void | Correct, number: int) -> Rehearsal:
    """What the command would do. Refuses what `carry_out` would, unless that tells a secret."""
    play, rules = change.state.play, change.state.rules
    if play and play.number == number:
        if isinstance(command, Void):
            voided = play.record(rules, void=command.reason)
            return Rehearsal([say(_("Void the round in play"))], voided)
        # Trying the edits against a face-down card would let anyone who may ask probe for it.
        try_out = apply_edits if any(drawn.salt for drawn in play.cards) else amend
        play = copy.deepcopy(play)
        return Rehearsal(try_out(change, play, rules, command, "corrected"), play.record(rules))
    row, before = _paid_round(change, number)
    after, summary = _reworked(change, row, before, command)
    return Rehearsal(summary + _in_words(differences(before, after)), after)


def carry_out(change: Change, command: Void | Correct, number: int, **approval: Any) -> None:
    play = change.state.play
    details = {"reason": command.reason, **approval}
    if play is None or play.number != number:
        _rework_paid_round(change, command, number, details)
    elif isinstance(command, Void):
        _void_round_in_play(change, play, command.reason, details)
    else:
        play.flag("corrected")
        amend_round_in_play(change, command, "corrected", "round_corrected", **details)


def amend_round_in_play(
    change: Change, command: Correct, source: Source, kind: str, **details: Any
) -> None:
    play, _position = change.in_play()
    summary = amend(change, play, change.state.rules, command, source)
    change.log(kind, changes=summary, edits=command.edits, **details)
    if play.cards:
        play.flag("cards_moved")
    set_spare_cards_loose(change)
    change.state.keeping = None
    ledger.book_round(change, correcting=True)


def differences(before: RoundRecord, after: RoundRecord) -> dict[int, int]:
    """How much more each box should have had."""
    gains: Counter[int] = Counter()
    for sign, record in ((-1, before), (1, after)):
        for wager in record.replay()[1]:
            gains[wager.box] += sign * wager.net
    return {box: gain for box, gain in sorted(gains.items(), reverse=True) if gain}


def _void_round_in_play(change: Change, play: Play, reason: str, details: dict[str, Any]) -> None:
    state = change.state
    play.flag("void")
    if state.impossible and state.shoe:
        state.shoe.is_finished = True
    state.instructions += [
        Instruction("adjust", early.box, early.wager, early.hand, -early.amount)
        for early in play.settled_early
        if early.amount
    ]
    shoe.burn_held(change)
    end_round(change, play.record(state.rules, void=reason), "round_voided", **details)
    state.notice = say(_("Round {round} is void. Every stake goes back."), round=play.number)


def _paid_round(change: Change, number: int) -> tuple[Round, RoundRecord]:
    row = Round.objects.filter(table=change.table, number=number).first()
    if row is None:
        raise Refusal(_("This table has no round {round}."), round=number)
    if row.status == Round.Status.VOID:
        raise Refusal(_("Round {round} is already void."), round=number)
    if table_as_it_was(change.table, row).kind != change.table.kind:
        sentence = _("This table's kind has changed since round {round}. Change it back first.")
        raise Refusal(sentence, round=number)
    return row, read_record(row.record)


def _reworked(
    change: Change, row: Round, before: RoundRecord, command: Void | Correct
) -> tuple[RoundRecord, list[str]]:
    if isinstance(command, Void):
        voided = replace(before, void=command.reason, flags=(*before.flags, "void"))
        return voided, [say(_("Void round {round}"), round=row.number)]
    play, rules = Play.from_record(row.id, before), before.rules
    summary = amend(change, play, rules, command, "corrected")
    # The new cards may call for either, and nobody is left to press Next.
    play.insurance_closed, play.hole_turned = True, rules.hole_card
    position = play_script(rules, play.script())
    if position.due.step == "pay" and (spare := play.cards[position.cards_used :]):
        del play.cards[position.cards_used :]
        burned = " ".join(str(drawn.card) for drawn in spare)
        summary.append(say(_("No longer needed, and burned: {cards}"), cards=burned))
    play_to_the_end(rules, play.script())
    play.flag("corrected")
    return play.record(rules), summary


def _rework_paid_round(
    change: Change, command: Void | Correct, number: int, details: dict[str, Any]
) -> None:
    state, table = change.state, change.table
    row, before = _paid_round(change, number)
    after, summary = _reworked(change, row, before, command)
    columns, rows = rows_of_record(after)
    gains = differences(before, after)
    if isinstance(command, Correct):
        details["edits"] = command.edits
    entry = change.log(
        "round_voided" if isinstance(command, Void) else "round_corrected",
        record=after,
        house_win=columns["house_win"],
        house_win_before=row.house_win,
        changes=summary + _in_words(gains),
        differences=gains,
        **details,
    )
    entry.round = number
    store_rows(row.id, rows_of_record(before)[1], rows)
    Round.objects.filter(id=row.id).update(**columns)
    if table.is_credit:
        was, now = (ledger.standings(each.replay()[1], each.owners) for each in (before, after))
        ledger.book_difference(change, was, now, number, correcting=True)
    elif table.is_open:
        table.tray += columns["house_win"] - row.house_win
        state.differences += [
            Instruction("adjust", box, amount=gain) for box, gain in gains.items()
        ]
    if state.last_round and state.last_round.number == number:
        state.last_round = after
    if state.shoe and state.shoe.id == row.shoe_id:
        seen = Counter(state.shoe.seen) - Counter(filter(None, before.script.cards))
        state.shoe.seen = dict(seen + Counter(filter(None, after.script.cards)))
    sentence = (
        _("Round {round} has been put right. The difference comes with this round's payments.")
        if state.differences and (state.play or state.layout.bets)
        else _("Round {round} has been put right.")
    )
    state.notice = say(sentence, round=number)


def _in_words(gains: dict[int, int]) -> list[str]:
    more, less = _("Box {box} is due {amount} more"), _("Box {box} is due {amount} less")
    return [
        say(more if gain > 0 else less, box=box, amount=Money(abs(gain)))
        for box, gain in gains.items()
    ]
