"""Whether the dealer may amend a round alone.

The round as it would stand is compared with all that it has shown: the felt before this step, the
milestones that it has passed, and what `dealing.seen` has noted. So several steps reach nothing
that one step may not.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from tables.blackjack.rules.betting import offers_insurance
from tables.blackjack.rules.record import Source
from tables.blackjack.rules.round import Bet, Decision
from tables.blackjack.rules.settlement import MAIN, wagers_of
from tables.blackjack.rules.slots import box_in
from tables.core.refusal import Refusal
from tables.core.sentences import Since, Why
from tables.machine import dealing, limits
from tables.machine.amending.amend import amend, live_boxes
from tables.machine.amending.edits import Edit
from tables.machine.commands import Decide
from tables.machine.facts import Drawn, Played, RoundInPlay
from tables.machine.inputs import Read
from tables.machine.move import Assessment, Move
from tables.machine.state import TableState


class TakesThePit(Refusal):
    def __init__(self, why: Since) -> None:
        self.why = why()
        super().__init__(Why.TAKES_THE_PIT, why=self.why)


def amend_alone(
    move: Move, edits: Sequence[Edit], source: Source = "keyed", *, is_late_key: bool = False
) -> None:
    """Amends the round on the dealer's word. A refusal leaves `move` as it was."""
    before, tried = move.table, move.fork()
    if why := _about_the_table(before):
        raise TakesThePit(why)
    if why := objection(before, amend(tried, edits, source), is_late_key=is_late_key):
        raise TakesThePit(why)
    if is_late_key:
        # From now on it is this decision whose card has been seen.
        dealing.note_what_is_seen(tried)
    move.adopt(tried)


def objection(
    before: TableState, amended: Assessment, *, is_late_key: bool = False
) -> Since | None:
    """Why the dealer may not make this amendment alone, or None if they may.

    A key inside the late-key guard comes before its card, so only what was seen earlier counts.
    """
    after = amended.table
    checks = (_about_the_hole, _about_boxes, _about_cards, _about_insurance_and_peek)
    is_reordered = any(change.part == "order" for change in amended.changes)
    return (
        _about_the_table(before)
        or (Since.CHANGES_EARLIER_CARD if is_reordered else None)
        or next(filter(None, (check(before, after) for check in checks)), None)
        or _about_decisions((before if is_late_key else after).in_play()[0].seen, after)
        or (Since.LARGE_BET if _passes_over_a_seen_card(before, after) else None)
    )


def check_keeps_to_what_is_seen(move: Move, before: TableState) -> None:
    """Judges every key and command, since an ordinary one can finish what an amendment began."""
    was, now = before.round, move.table.round
    deciding = {it.id for it in before.at("held") if it.has_decided and it.source != "unread"}
    seen = now.seen if was and now and was.choices != now.choices else {}
    is_excused = move.role == "pit" or _is_a_late_key(move, before)
    if not is_excused and _passes_over_a_seen_card(before, move.table):
        raise TakesThePit(Since.LARGE_BET)
    if move.role == "pit" or not (deciding or seen):
        return
    onward = move.fork()
    dealing.deal_on(onward)
    after = onward.table
    if deciding - {card.id for card in after.cards if card.place in ("held", "dealt", "side")}:
        raise TakesThePit(Since.HELD_CARD_DECIDED)
    if seen and (why := _about_decisions(seen, after)):
        raise TakesThePit(why)


def objection_to_burning(table: TableState) -> Since | None:
    """Why the dealer may not get rid of the first held card alone, if there is one."""
    card = next(iter(table.at("held")), None)
    if card and card.has_decided:
        return Since.HELD_CARD_DECIDED
    return Since.LARGE_BET if _was_for_a_hand(card) and _forced_decision(table) else None


def shows_hole_card(before: TableState, after: TableState) -> bool:
    """Whether the card that lay face down is now to be dealt face up."""
    old, new = before.hole, after.hole
    if old is None or old.face or (new and new.id == old.id):
        return False
    return any(card.id == old.id and card.place != "removed" for card in after.cards)


def _was_for_a_hand(card: Drawn | None) -> bool:
    """The dealer can leave a key unused at will, so the doubt that follows frees no card."""
    return bool(dealing.drawn_to(card) or (card and card.doubt in ("key", "keys")))


def _is_a_late_key(move: Move, before: TableState) -> bool:
    """Whether a decision has arrived inside the guard of a doubted card that no hand has had."""
    card = dealing.doubted_card(before)
    is_a_key = move.role != "seat" and isinstance(move.input.what, Decide | Read)
    return bool(is_a_key and card and not card.was_dealt and move.is_inside_the_guard(card))


def _forced_decision(table: TableState) -> Decision | None:
    """What the hand must do, if the held card has been seen and a large bet is open.

    Keeping a keyed card, or asking about one that has moved, must not let the hand choose by it.
    """
    card = next(iter(table.at("held")), None)
    if card is None or table.stage != "decision":
        return None
    round_, position = table.in_play()
    is_seen = _was_for_a_hand(card) or (card.source == "keyed" and table.keeping == "next_card")
    is_forced = is_seen and _is_a_large_bet_open(table, len(round_.choices))
    return dealing.unkeyed_decision(table, position) if is_forced else None


def _passes_over_a_seen_card(before: TableState, after: TableState) -> bool:
    if not after.round or not (forced := _forced_decision(before)):
        return False
    index, card = len(before.in_play()[0].choices), before.at("held")[0]
    is_gone = all(it.id != card.id for it in after.at("held") + after.at("dealt"))
    if is_gone and _was_for_a_hand(card):
        return True
    return any(choice.decision != forced for choice in after.round.choices[index : index + 1])


def _about_the_table(table: TableState) -> Since | None:
    if table.is_credit:
        return Since.CREDIT_TABLE
    if table.is_stopped or not table.has_dealer:
        return Since.STOPPED
    if "second_card" in table.in_play()[0].passed:
        return Since.SECOND_CARD_SEEN
    return None


def _about_the_hole(before: TableState, after: TableState) -> Since | None:
    old, new = before.hole, after.hole
    if shows_hole_card(before, after):
        return Since.SHOWS_HOLE_CARD
    if new and new.face:
        return Since.HIDES_SEEN_CARD
    if old and old.is_hidden and (new is None or new.id != old.id):
        return Since.CHANGES_HOLE_CARD
    return None


def _about_boxes(before: TableState, after: TableState) -> Since | None:
    was, now = before.in_play()[0], after.in_play()[0]
    had, has = _stakes_by_box(was), _stakes_by_box(now)
    # Cards show that a box was there. Nothing shows it of a bet behind.
    if any(had[box] != has[box] for box in had.keys() & has.keys()):
        return Since.CHANGES_STAKE
    for bet in now.bets:
        stakes, most = limits.stakes_of(bet), limits.last_stakes_of(before, bet)
        if bet.box not in had and any(stakes[on] > most.get(on, 0) for on in stakes):
            return Since.ADDS_LARGER_BET
    if [(bet.slot, bet.skipped) for bet in was.bets] == [
        (bet.slot, bet.skipped) for bet in now.bets
    ]:
        return None
    if was.passed & {"keyed_decision", "decided_wager"}:
        return Since.MOVES_BOX_LATE
    if now.passed >= {"added", "dropped"}:
        return Since.SWAPS_BOXES
    boxes = live_boxes(was) - live_boxes(now)
    gone = limits.stakes_together(bet for bet in was.bets if bet.box in boxes)
    if was.last_dealt and max(gone.values(), default=0) > limits.large_bet_line(before):
        return Since.WITHDRAWS_LARGE_BET
    return None


def _stakes_by_box(round_: RoundInPlay) -> dict[int, list[Bet]]:
    by_box: dict[int, list[Bet]] = {}
    for bet in round_.bets:
        by_box.setdefault(bet.box, []).append(replace(bet, skipped=None))
    return by_box


def _about_cards(before: TableState, after: TableState) -> Since | None:
    known = {card.id: card for card in before.cards}
    added = [card for card in after.cards if card.id not in known]
    gone = [known.get(card.id, card) for card in after.at("removed")]
    gone = [card for card in gone if card.place != "removed"]
    if not added and not gone:
        return None
    why = Since.CHANGES_EARLIER_CARD
    if [card.id for card in gone] != [before.in_play()[0].last_dealt] or len(added) > 1:
        return why
    last = gone[0]
    index = before.at(last.place).index(last)
    if last.place != "held" and last != before.at(last.place)[-1]:
        return why
    if added and after.at(last.place)[index : index + 1] != added:
        return why
    if any(card.id == last.id and card.has_decided for card in after.cards):
        return Since.DECIDED_WAGER
    return None


def _about_decisions(seen: dict[int, Played], table: TableState) -> Since | None:
    """Finds the first decision that is no longer as it was seen, and what was at stake on it."""
    made = dealing.choices_by_box(table, table.in_play()[1])
    # A hit that was only implied goes with its card, and is then all that the hand may do.
    is_card_gone = not table.at("held")
    for box in sorted(seen):
        for nth, choice in enumerate(seen[box].choices):
            if nth < len(made[box]):
                is_kept = choice.is_like(made[box][nth])
            else:
                is_kept = (choice.decision, choice.source) == ("hit", "implied") and is_card_gone
            if not is_kept:
                index = nth + sum(len(made[each]) for each in made if each < box)
                return Since.LARGE_BET if _is_a_large_bet_open(table, index) else None
    return None


def _is_a_large_bet_open(table: TableState, decisions: int) -> bool:
    """Whether one was still to be settled when that many decisions had been made."""
    felt = [each for each in table.positions() if each.decisions_used <= decisions][-1].round
    first_stakes = {
        (it.slot, it.kind): felt.bet_in(it.slot).amount if it.kind == MAIN else it.stake
        for it in wagers_of(felt)
        if it.outcome is None
    }
    together: Counter[tuple[int, str]] = Counter()
    for (slot, kind), stake in first_stakes.items():
        together[box_in(slot), kind] += stake
    return max(together.values(), default=0) > limits.large_bet_line(table)


def _about_insurance_and_peek(before: TableState, after: TableState) -> Since | None:
    was, now = before.in_play()[0], after.in_play()[0]
    if live_boxes(was) != live_boxes(now) and not now.insurance and now.peek is None:
        # The deal has shifted, so both are asked afresh.
        return None
    has_decided = bool(was.choices[: len(was.choices) - was.open_stands])
    has_decided = has_decided or "keyed_decision" in was.passed or bool(was.seen or was.changed)
    is_reopened = was.insurance_closed and not now.insurance_closed and _takes_insurance(after)
    if (was.insurance != now.insurance or is_reopened) and (has_decided or "peek" in was.passed):
        return Since.CHANGES_INSURANCE
    if was.peek != now.peek and has_decided:
        return Since.CHANGES_PEEK
    return None


def _takes_insurance(table: TableState) -> bool:
    felt = table.in_play()[1].round
    return bool(felt.dealer) and offers_insurance(felt)
