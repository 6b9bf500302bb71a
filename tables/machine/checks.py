"""The Next key, and the question that the table asks about a held card or doubtful readings."""

from typing import NamedTuple

from tables.blackjack.rules.round import DEALER
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.core.sentences import Phrase, Question, Why
from tables.machine import amending, betting, dealing, deciding, readings, sensing, shoe
from tables.machine.commands import Answer, CallPit, Next, Peek, Rebet, Shuffle
from tables.machine.events import CheckAnswered, HoleTurned
from tables.machine.facts import Drawn, Lay
from tables.machine.move import Move
from tables.machine.prompts import hand_summary, not_now
from tables.machine.state import TableState

_ABOUT_A_CARD = {
    "shuffle": (Question.BEFORE_SHUFFLE, "shuffled burn"),
    "no dealer": (Question.NO_DEALER, "keep burn"),
    "bets": (Question.BEFORE_BETS, "deal keep burn"),
    "same bets": (Question.NO_BETS, "same_bets keep burn"),
    "no bets": (Question.NO_BETS, "keep burn"),
    "insurance": (Question.DURING_INSURANCE, "insurance_closed keep burn"),
    "peek": (Question.BEFORE_PEEK, "no_blackjack keep burn"),
    "turn": (Question.BEFORE_TURN, "turned burn"),
    "pay": (Question.AFTER_LAST_HAND, "burn next_round keep"),
    "other": (Question.NONE_DUE, "keep burn"),
}
_ABOUT_THE_BETS = {"key": "keep burn", "timing": "in_time late", "word": "deal keep burn"}


class Check(NamedTuple):
    question: Message
    #: The likeliest first.
    answers: tuple[str, ...]


def pending_check(table: TableState) -> Check | None:
    if table.is_stopped:
        return None
    if table.hardware.needs_check:
        return _about_readings(table)
    if table.sensing.is_waiting:
        return None
    if card := dealing.suspected_reread(table):
        return _about_a_reread(card)
    if table.round and table.sensing.pause and sensing.mispays(table):
        return Check(sensing.mispay_remarks(table)[0], ("look_again", "call", "settled"))
    held = table.at("held")
    if held and held[0].source != "unread" and not table.keeping:
        check = _about_a_decision(table) if table.stage == "decision" else _about_a_card(table)
        if amending.objection_to_burning(table):
            return _without_burn(check)
        more = ("read_twice",) if dealing.scanned_before(table, held[0]) else ()
        return Check(check.question, check.answers + more)
    return None


def awaiting_of(table: TableState) -> str:
    if table.is_stopped:
        return "supervisor"
    if table.settings.is_switched:
        return "rated"
    if pending_check(table):
        return "check"
    needs_hole_keyed = table.stage == "turn" and table.in_play()[0].hole_turned
    return "card" if table.stage == "hole" or needs_hole_keyed else table.stage


def answer(move: Move, command: Answer | Next) -> None:
    """Next takes the first answer, and with no question goes on."""
    table, check = move.table, pending_check(move.table)
    # Enter went down before the question was on the screen, so it was no answer to it.
    is_enter = isinstance(command, Next) or (check and command.answer == check.answers[0])
    was_unasked = any(
        card.scanned_at >= move.unseen_from or card == deciding.overtaking(move, command, "held")
        for card in table.at("held")[:1]
    )
    if is_enter and (check is None or was_unasked):
        _go_on(move)
        return
    chosen = command.answer if isinstance(command, Answer) else check and check.answers[0]
    if check and chosen == "burn" and (why := amending.objection_to_burning(table)):
        raise amending.TakesThePit(why)
    if check is None or chosen not in check.answers:
        raise Refusal(Why.NOT_ASKED)
    move.log_change(CheckAnswered(check.question, chosen))
    if table.hardware.needs_check:
        readings.release(move, chosen)
    elif chosen in ("in_time", "late"):
        sensing.rule_on_timing(move, was_in_time=chosen == "in_time")
        if table.bets and not table.sensing.doubts:
            dealing.start_round(move)
    elif chosen in ("read_twice", "two_cards"):
        dealing.rule_on_reread(move, is_reread=chosen == "read_twice")
    elif chosen == "call":
        amending.call_pit(move, CallPit(id=command.id))
    elif chosen == "settled":
        sensing.end_regardless(move)
    else:
        _see_to_the_card(move, command, chosen)


def _see_to_the_card(move: Move, command: Answer | Next, chosen: str) -> None:
    table = move.table
    match chosen:
        case "burn":
            shoe.burn(move, table.at("held")[0])
        case "keep":
            table.keeping = "next_card"
        case "shuffled":
            shoe.shuffle(move, Shuffle(id=command.id))
        case "same_bets":
            betting.rebet(move, Rebet(id=command.id))
        case "no_blackjack":
            deciding.take_peek(move, Peek(id=command.id, blackjack=False))
        case "stand" | "hit":
            deciding.take_decision(move, "stand" if chosen == "stand" else "hit", "keyed")
            for card in table.at("held"):
                # The one unused key is accounted for, by a dealer who has read the question.
                move.set_card(card, doubt=None if card.doubt == "key" else card.doubt)
        case _:
            # The rest mean what Next would have meant, had it come before the card.
            _go_on(move)


def _go_on(move: Move) -> None:
    table = move.table
    match table.stage:
        case _ if table.sensing.is_waiting:
            sensing.stop_waiting(move)
        case "bets":
            sensing.check_is_no_second_paid(move)
            dealing.start_round(move)
        case "burn" | "hole":
            dealing.key_in(move, "", "unread")
        case "insurance":
            betting.close_insurance(move)
        case "turn" if not table.in_play()[0].hole_turned:
            move.set_round(hole_turned=True, open_stands=0)
            move.log_change(HoleTurned())
        case "pay":
            sensing.press_paid(move)
        case _:
            raise not_now(table)


def _about_a_card(table: TableState) -> Check:
    case: str = table.stage
    if case == "bets" and not table.has_dealer:
        case = "no dealer"
    elif case == "bets" and table.sensing.doubts:
        doubt = table.sensing.doubts[0]
        return Check(doubt.question, tuple(_ABOUT_THE_BETS[doubt.needs].split()))
    elif case == "bets" and not table.bets:
        case = "same bets" if table.last_bets and not table.is_credit else "no bets"
    elif case == "turn" and table.hole and table.hole.source == "unread":
        case = "other"
    question, answers = _ABOUT_A_CARD.get(case, _ABOUT_A_CARD["other"])
    return Check(question(), tuple(answers.split()))


def _about_a_decision(table: TableState) -> Check:
    position, legal = table.in_play()[1], deciding.open_decisions(table)
    decisions = [decision for decision in ("stand", "hit") if decision in legal]
    hand = hand_summary(position.round, position.due)
    is_after_a_key = table.at("held")[0].doubt in ("key", "keys")
    question = (Question.KEY_MISSED if is_after_a_key else Question.NO_DECISION)(hand=hand)
    card, due = table.at("held")[0], position.due
    if card.face and (lay := dealing.drawn_to(card)) and lay != Lay(due.box, due.hand):
        question = Question.LAY_ELSEWHERE(hand=hand, card=card.face, place=_name_of(lay))
        decisions.sort(key=lambda each: each != dealing.unkeyed_decision(table, position))
    answers = ("keep", *decisions) if table.is_credit else (*decisions, "keep")
    return Check(question, (*answers, "burn"))


def _name_of(lay: Lay) -> Message:
    if lay.hand:
        return Phrase.BOX_AND_HAND(box=lay.box, hand=lay.hand + 1)
    return Phrase.DEALER() if lay.box == DEALER else Phrase.BOX(box=lay.box)


def _without_burn(check: Check) -> Check:
    question = Question.BOTH(first=check.question, second=Question.PIT_BURNS_IT())
    return Check(question, tuple([each for each in check.answers if each != "burn"]))


def _about_a_reread(card: Drawn) -> Check:
    question = Question.SAME_CARD_AGAIN(card=card.face) if card.face else Question.SCANS_TOO_CLOSE()
    answers = ("read_twice", "two_cards")
    return Check(question, answers if card.is_hasty else answers[::-1])


def _about_readings(table: TableState) -> Check:
    hardware = table.hardware
    if readings.is_incomplete(table):
        return Check(Question.TOO_MUCH_READ(), ("drop_all",))
    if not hardware.has_overlap:
        answers = ("go_on", "drop_all") if hardware.backlog else ("go_on",)
        return Check(Question.CARDS_MISSED(), answers)
    # Only how many: a waiting card may be the hole card, so no question can rest on its value.
    keyed = sum(entry.action == "card" for entry in hardware.keyed)
    asked = Question.LINK_WAS_DOWN(read=len(table.at("waiting")), keyed=keyed)
    return Check(asked, ("deal_rest", "deal_all", "drop_all"))
