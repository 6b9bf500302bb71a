"""The one way that a round is changed: for undo, a late key, a discard and `correct` alike.

The edits are applied, whatever the table had only assumed is assumed afresh, and the result
must be a legal round as far as the face-up cards can tell.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from tables.blackjack.rules.betting import cards_in_the_deal, offers_insurance, start_round
from tables.blackjack.rules.decisions import why_play_is_over
from tables.blackjack.rules.record import Source
from tables.blackjack.rules.round import DEALER, Decision, Round
from tables.blackjack.rules.script import Position, play, play_to_the_end
from tables.blackjack.rules.slots import FRONT, Slot, place_in, slot_at, slot_label
from tables.core.cards import VALUE
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine import commands as c
from tables.machine import dealing, limits
from tables.machine.amending.edits import Edit, Editor
from tables.machine.facts import Choice, Edited, RoundInPlay
from tables.machine.move import Assessment, Move
from tables.machine.state import TableState

_NOT_PLAY = ("cut_card", "call")


def amend(
    move: Move, edits: Sequence[Edit], source: Source, *, is_paid: bool = False
) -> Assessment:
    """Amends the round on `move`. The caller's next event is the origin of any new decisions."""
    if any(isinstance(edit, c.EditPlay) for edit in edits):
        _supersede_what_waits(move)
    dealing.note_what_is_seen(move)
    dealing.note_the_order(move)
    table, before = move.table, move.table.draft()
    new_cards = sum(isinstance(edit, c.EditCard) and edit.action != "remove" for edit in edits)
    editor = Editor(move, source, move.next_number + new_cards)
    changes = editor.apply_all(edits)
    named = {type(edit) for edit in edits}
    if not is_paid and c.EditPlay not in named:
        _deal_afresh(editor, before, edits)
    _lay_out(move, editor)
    if c.EditPeek not in named:
        _forget_a_stale_peek(move, before)
    if not is_paid:
        dealing.assume_afresh(move, editor.stated)
    elif editor.stated is None:
        _assume_afresh_if_that_alone_fits(move)
    move.new_slots = editor.bets.new_slots()
    if (move.new_slots or editor.bets.dropped) and c.EditPlay not in named:
        _move_declines_up(move, editor.bets.dropped)
    _mark(move, before.in_play()[0], editor)
    changes += _check(move, named)
    _hold_what_is_not_reached(move)
    if named & {c.EditCard, c.EditBet, c.EditSkipped} or moves_cards(changes):
        table.undoable = tuple([done for done in table.undoable if done.what == "cut_card"])
    table.last_card, table.keeping, move.has_amended = None, None, True
    onward = move.fork()
    onward.table.halt, onward.table.fault, onward.table.request = "", None, None
    dealing.deal_on(onward)
    return Assessment(tuple(changes), onward.table, move.new_slots)


def moves_cards(changes: Sequence[Edited]) -> bool:
    """Whether the cards differ, so that earlier decisions cannot be put back on them."""
    return any(change.part in ("card", "side_card", "order") for change in changes)


def from_then_on(
    round_: RoundInPlay,
    index: int,
    decision: Decision | None,
    amount: c.Amount | None = None,
    declined: Sequence[int] = (),
) -> list[Edit]:
    """Replaces or removes one decision, and removes the implied stands that follow it."""
    later = range(len(round_.choices) - 1, index, -1)
    own = c.EditDecision("change" if decision else "remove", index, decision, amount, [*declined])
    return [*(c.EditDecision("remove", each) for each in later), own]


def _supersede_what_waits(move: Move) -> None:
    """A play states every decision, so a button that waits behind a question would repeat one."""
    table, loose = move.table, {card.id for card in move.table.loose_cards()}
    if table.keeps_readings_waiting:
        return
    for card in table.at("waiting"):
        if card.id in loose:
            move.put_card(card, "held")
    kept = [it for it in table.hardware.backlog if it.from_side_reader or it.action in _NOT_PLAY]
    move.set_hardware(backlog=tuple(kept))


def _deal_afresh(editor: Editor, before: TableState, edits: Sequence[Edit]) -> None:
    """Puts presumed side cards where they now come, and reopens a deal that has other boxes."""
    was, now = (start_round(before.rules, it.bets) for it in (before.in_play()[0], editor.round))
    is_keyed = editor.round.hole_turned or not all(choice.is_implied for choice in editor.choices)
    are_named = any(isinstance(edit, c.EditCard) and edit.side_deck for edit in edits)
    are_named |= any(card.source == "corrected" for card in editor.side)
    if not (before.hardware.has_side_reader or are_named) and (editor.side or not is_keyed):
        _presume_side_cards(editor, before, was, now)
    names_only_boxes = all(isinstance(edit, c.EditBet | c.EditSkipped) for edit in edits)
    if was.to_deal != now.to_deal and names_only_boxes and not is_keyed:
        # Whatever seemed to follow the deal may have been part of it.
        editor.choices.clear()
        editor.round = replace(
            editor.round, seen={}, changed={}, insurance={}, insurance_closed=False, peek=None
        )


def _presume_side_cards(editor: Editor, before: TableState, was: Round, now: Round) -> None:
    """They were taken for side cards only because they came next after the deal."""
    dealt, old = editor.dealt, [card.id for card in before.at("dealt")]
    old_start, start = cards_in_the_deal(was), cards_in_the_deal(now)
    # They came out between these two. A card that an edit put in there leaves them as they were.
    first = max((at + 1 for at, it in enumerate(dealt) if it.id in old[:old_start]), default=0)
    last = next((at for at, it in enumerate(dealt) if it.id in old[old_start:]), len(dealt))
    index = min(max(start, first), last)
    dealt[index:index] = editor.side
    due = dealt[start : start + now.side_cards_wanted]
    editor.side = list(takewhile(lambda card: card.face, due))
    del dealt[start : start + len(editor.side)]


def _assume_afresh_if_that_alone_fits(move: Move) -> None:
    """A paid round can ask nothing, so its decisions stand unless only fresh ones fit its cards."""
    tried = move.fork()
    tried.set_round(insurance_closed=True)
    dealing.assume_afresh(tried)
    if not _is_whole(move.table) and _is_whole(tried.table):
        move.set_round(choices=tried.table.in_play()[0].choices)


def _is_whole(table: TableState) -> bool:
    try:
        play_to_the_end(table.rules, replace(table.script(table.in_play()[0]), declined={}))
    except Refusal:
        return False
    return True


def _lay_out(move: Move, editor: Editor) -> None:
    table, round_ = move.table, editor.round
    wanted = start_round(table.rules, round_.bets).side_cards_wanted
    laid_out = ("dealt", "side") if editor.held is None else ("dealt", "side", "held")
    table.cards = (
        *[replace(card, place="dealt") for card in editor.dealt],
        *[replace(card, place="side") for card in editor.side[:wanted]],
        *[replace(card, place="removed") for card in editor.removed + editor.side[wanted:]],
        *[replace(card, place="held", doubt=card.doubt or "moved") for card in editor.held or ()],
        *[card for card in table.cards if card.place not in laid_out],
    )
    # An unnamed bet stays so, whoever has taken its seat or its box since.
    owners, lay = {}, {(bet.box, bet.player_slot) for bet in table.in_play()[0].bets}
    for bet in round_.bets:
        sitting = None if (bet.box, bet.player_slot) in lay else table.bettor_of(bet)
        if owner := round_.owners.get(bet.slot) or (sitting and sitting.id):
            owners[bet.slot] = owner
        elif table.is_credit:
            raise Refusal(Why.NOBODY_HAD_BOUGHT_IN, box=slot_label(bet.slot))
    table.round = replace(
        round_,
        owners=owners,
        choices=tuple(editor.choices),
        insurance_closed=round_.insurance_closed or bool(editor.choices) or round_.hole_turned,
        open_stands=0,
    )


def _move_declines_up(move: Move, dropped: set[Slot]) -> None:
    """A decline goes with its bet. No card depends on one, so play finds whose each is."""
    choices = list(move.table.in_play()[0].choices)
    if not any(choice.declined for choice in choices):
        return
    position = _played_with_held(move.table, declined={})
    for index, due in enumerate(position.decided):
        slots = [slot_at(due.box, place) for place in choices[index].declined]
        kept = [place_in(move.new_slots.get(it, it)) for it in slots if it not in dropped]
        choices[index] = replace(choices[index], declined=tuple(kept))
    move.set_round(choices=tuple(choices))


def _mark(move: Move, before: RoundInPlay, editor: Editor) -> None:
    """Sets the flags that the auditor sees, and the milestones that limit later amendments."""
    table, after = move.table, editor.round
    was, now = ({bet.slot: bet for bet in each.bets} for each in (before, after))
    if was.keys() != now.keys():
        move.flag("box_changed")
    for slot, bet in now.items():
        if bet.skipped != (was[slot].skipped if slot in was else None):
            move.flag("dead_box")
        elif bet != was.get(slot) and limits.limit_breach(table, bet, after.bets):
            move.flag("outside_limits")
    if live_boxes(after) - live_boxes(before):
        move.reach("added")
    if live_boxes(before) - live_boxes(after):
        move.reach("dropped")
    if any(card.source == "keyed" for card in editor.dealt + editor.side):
        move.flag("keyed_card")


def live_boxes(round_: RoundInPlay) -> set[int]:
    return {bet.box for bet in round_.bets if bet.place == FRONT and not bet.skipped}


def _forget_a_stale_peek(move: Move, before: TableState) -> None:
    """Clears the peek if the dealer's cards changed. A keyed one stands until the card turns."""
    round_ = move.table.in_play()[0]

    def dealers_cards(table: TableState) -> tuple[object, ...]:
        up = table.in_play()[1].round.dealer[:1]
        return [VALUE[card] for card in up], table.hole and table.hole.id

    is_doubted = round_.hole_turned or not round_.peek_is_reported
    if is_doubted and dealers_cards(move.table) != dealers_cards(before):
        move.set_round(peek=None)


def _played_with_held(table: TableState, **changes: Any) -> Position:
    """Plays the round with the held cards too, taking an unpeeked hole card for no blackjack."""
    cards = tuple([card.face for card in table.at("dealt") + table.at("held")])
    script = replace(table.script(table.in_play()[0]), cards=cards, **changes)
    position = play(table.rules, script)
    if position.due.step == "peek":
        position = play(table.rules, replace(script, peek=False))
    return position


def _check(move: Move, named: set[type[Edit]]) -> list[Edited]:
    table, changes = move.table, []
    choices, position = list(table.in_play()[0].choices), _played_with_held(table)
    felt, due = position.round, position.due
    if felt.peeked_blackjack and choices and (c.EditPeek in named or c.EditDecision not in named):
        choices = []
        changes.append(Edited("decisions_dropped"))
    unreached = (table.at("dealt") + table.at("held"))[position.cards_used :]
    is_blind = due.step in ("card", "side_card") and unreached and unreached[0].face is None
    if not is_blind:
        _drop_implied_choices(choices, position)
    move.set_round(choices=tuple(choices))
    if not is_blind or felt.is_dealt:
        _check_insurance_and_peek(move, felt, named)
    return changes


def _check_insurance_and_peek(move: Move, felt: Round, named: set[type[Edit]]) -> None:
    round_ = move.table.in_play()[0]
    if round_.insurance and not felt.is_dealt:
        raise Refusal(Why.INSURANCE_BEFORE_DEAL)
    has_peek = felt.is_dealt and felt.rules.hole_card and felt.up_card_value >= 10
    if c.EditPeek in named and not has_peek:
        raise Refusal(Why.NO_PEEK)
    peek = round_.peek if has_peek else None
    move.set_round(
        insurance_closed=round_.insurance_closed and felt.is_dealt and offers_insurance(felt),
        peek=peek,
        peek_is_reported=round_.peek_is_reported and peek is not None,
        hole_turned=round_.hole_turned and felt.hole != "none",
    )


def _drop_implied_choices(choices: list[Choice], position: Position) -> None:
    """Drops each implied decision whose card is gone, or now belongs to another hand."""
    felt, due = position.round, position.due
    is_owed = due.step == "card" and due.box != DEALER and felt.hand_at(due).owed_card
    used = position.decisions_used
    while len(choices) > used - is_owed and choices[-1].source == "implied":
        choices.pop()
    if spare := choices[used:]:
        if due.step in ("turn", "pay") or (
            due.box == DEALER and due.step == "card" and felt.is_dealt
        ):
            raise why_play_is_over(felt, spare[0].decision)
        raise Refusal(Why.CARD_MISSING)


def _hold_what_is_not_reached(move: Move) -> None:
    table = move.table
    spare = table.at("dealt")[table.in_play()[1].cards_used :]
    for card in spare + table.at("held") if spare else ():
        move.put_card(card, "held")
