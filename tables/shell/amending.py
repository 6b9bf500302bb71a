"""Applies a correction to a round's script, and drops what no longer fits it."""

from django.utils.translation import gettext_noop as _

from tables.machine.commands import Correct, EditDecision, EditInsurance, EditPeek
from tables.machine.record import Source
from tables.models import Round
from tables.rules.decisions import why_play_is_over
from tables.rules.refusal import Refusal
from tables.rules.ruleset import Rules
from tables.rules.script import Position
from tables.rules.script import play as play_script
from tables.shell.change import Change
from tables.shell.edits import Editor
from tables.shell.past import sitting_then, table_as_it_was
from tables.shell.state import Drawn, Play
from tables.wording import say


def apply_edits(
    change: Change, play: Play, rules: Rules, command: Correct, source: Source
) -> list[str]:
    """Plays nothing, so that no refusal depends on a face-down card."""
    next_event = change.table.log_length + len(change.entries) + 1
    row = Round.objects.get(id=play.round_id)
    position = change.position if row.status == Round.Status.PLAYING else None
    hole = play.cards[position.hole_index] if position and position.hole_index else None
    editor = Editor(play, table_as_it_was(change.table, row), rules, source, next_event)
    summary = [editor.apply(edit) for edit in command.edits]
    if position and editor.moved_boxes:
        play.moved_boxes |= editor.moved_boxes
        _deal_again(change, play, command, hole)
    if play.choices and EditPeek(blackjack=True) in command.edits:
        play.choices = []
        summary.append(say(_("No decision counts against a blackjack")))
    _assign_boxes(change, play, row)
    if play.choices or play.hole_turned:
        play.insurance_closed = True
    return summary


def amend(change: Change, play: Play, rules: Rules, command: Correct, source: Source) -> list[str]:
    """Applies the edits, and refuses them if the round can no longer be played."""
    summary = apply_edits(change, play, rules, command, source)
    position = play_script(rules, play.script())
    # A hit that was only inferred from a card gives way when the card belongs elsewhere.
    while len(play.choices) > position.decisions_used and play.choices[-1].source == "implied":
        play.choices.pop()
    if spare := play.choices[position.decisions_used :]:
        if position.due.step in ("turn", "pay"):
            raise why_play_is_over(position.round, spare[0].decision)
        raise Refusal(_("The cards and decisions no longer make a round. The pit may void it."))
    _drop_what_is_not_reached(play, position)
    return summary


def _drop_what_is_not_reached(play: Play, position: Position) -> None:
    """An input left ahead of the round would clash with cards that are still to come."""
    round_ = position.round
    if play.insurance and not round_.is_dealt:
        raise Refusal(_("There can be no insurance before the deal is complete."))
    del play.side_cards[round_.side_cards_wanted :]
    play.insurance_closed = play.insurance_closed and round_.is_dealt
    if round_.peeked_blackjack is None:
        play.peek = None
    play.hole_turned = play.hole_turned and (round_.hole == "turned" or position.due.step == "turn")


def _assign_boxes(change: Change, play: Play, row: Round) -> None:
    boxes = [bet.box for bet in play.bets]
    play.owners = {box: owner for box, owner in play.owners.items() if box in boxes}
    play.insurance = {box: amount for box, amount in play.insurance.items() if box in boxes}
    is_in_play = play.number == change.state.round_number
    for box in set(boxes) - set(play.owners):
        if sitting := change.sitting_on(box) if is_in_play else sitting_then(row, box):
            play.owners[box] = sitting.id
        elif change.table.is_credit:
            raise Refusal(_("Nobody had bought in at box {box}."), box=box)


def _deal_again(change: Change, play: Play, command: Correct, hole: Drawn | None) -> None:
    """Every card shifts, so what the table inferred from the old order no longer holds."""
    spelt_out = (EditDecision, EditInsurance, EditPeek)
    if any(isinstance(edit, spelt_out) for edit in command.edits):
        return
    if play.hole_turned or any(choice.source != "implied" for choice in play.choices):
        return
    play.choices, play.insurance, play.insurance_closed, play.peek = [], {}, False, None
    if hole and hole in play.cards and not change.state.hardware.has_side_reader:
        # They were taken for side cards only because they came next.
        after_hole = play.cards.index(hole) + 1
        play.cards[after_hole:after_hole], play.side_cards = play.side_cards, []
