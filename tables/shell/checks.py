"""The question that the console asks about a held card or doubtful readings."""

from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from tables.rules.decisions import legal_decisions
from tables.shell import backlog
from tables.shell.prompts import hand_summary
from tables.shell.snapshot import Snapshot
from tables.shell.state import TableState
from tables.wording import say

_ANSWERS = {
    "burn": _("Burn it"),
    "keep": _("Unseen: keep it as the next card"),
    "shuffled": _("The shoe was shuffled"),
    "same_bets": _("Same bets"),
    "deal": _("The bets are in: deal it"),
    "insurance_closed": _("Insurance had closed"),
    "no_blackjack": _("The peek found no blackjack"),
    "stand": _("The hand stood"),
    "hit": _("The hand hit"),
    "turned": _("The hole card is turned"),
    "next_round": _("It begins the next round"),
    "go_on": _("The felt matches: go on"),
    "deal_rest": _("Skip what was keyed, and deal the rest"),
    "deal_all": _("Deal all of it"),
    "drop_all": _("Drop all of it"),
}


class Check(NamedTuple):
    question: str
    #: The likeliest first.
    answers: tuple[str, ...]


def answer_label(answer: str) -> str:
    return say(_ANSWERS[answer])


def pending_check(snapshot: Snapshot) -> Check | None:
    state = snapshot.state
    if snapshot.is_stopped:
        return None
    if state.hardware.needs_check:
        return _about_readings(state)
    if state.held and state.held[0].card and not state.keeping:
        return _about_a_card(snapshot)
    return None


def _about_a_card(snapshot: Snapshot) -> Check:
    state = snapshot.state
    match snapshot.stage:
        case "shuffle":
            return Check(say(_("A card came before the shuffle.")), ("shuffled", "burn"))
        case "bets" if state.layout.bets:
            return Check(say(_("A card came before the bets.")), ("deal", "keep", "burn"))
        case "bets" if state.last_bets and not snapshot.table.is_credit:
            return Check(say(_("A card came with no bets.")), ("same_bets", "keep", "burn"))
        case "bets":
            return Check(say(_("A card came with no bets.")), ("keep", "burn"))
        case "insurance":
            question = _("A card came while insurance was open.")
            return Check(say(question), ("insurance_closed", "keep", "burn"))
        case "peek":
            return Check(say(_("A card came before the peek.")), ("no_blackjack", "keep", "burn"))
        case "decision":
            return _about_a_decision(snapshot)
        case "turn" if not snapshot.hole_is_unread:
            return Check(say(_("A card came before the hole card was turned.")), ("turned", "burn"))
        case "pay":
            return Check(say(_("A card came after the last hand.")), ("burn", "next_round", "keep"))
    return Check(say(_("A card came when none was due.")), ("keep", "burn"))


def _about_a_decision(snapshot: Snapshot) -> Check:
    _play, position = snapshot.in_play()
    legal = legal_decisions(position.round, position.due)
    decisions = tuple(decision for decision in ("stand", "hit") if decision in legal)
    question = say(
        _("{hand}, and a card came with no decision."),
        hand=hand_summary(position.round, position.due),
    )
    if snapshot.table.is_credit:
        return Check(question, ("keep", *decisions, "burn"))
    return Check(question, (*decisions, "keep", "burn"))


def _about_readings(state: TableState) -> Check:
    hardware = state.hardware
    if backlog.is_incomplete(state):
        question = _("Too much was read to match it. Check the felt, and key in any missing card.")
        return Check(say(question), ("drop_all",))
    if not hardware.has_overlap:
        question = _("Cards may have been missed. Check the felt, and key in any that are lacking.")
        return Check(say(question), ("go_on", "drop_all") if hardware.backlog else ("go_on",))
    read = [waiting.drawn.card for waiting in hardware.backlog if waiting.drawn]
    keyed = [entry.card for entry in hardware.keyed if entry.action == "card"]
    # A card keyed face down has no value here, so the hole card's never shapes the question.
    agreed = [ours == theirs for ours, theirs in zip(keyed, read, strict=False) if ours]
    question = say(
        _("The link was down. Cards read: {read}. Cards keyed: {keyed}. Check the felt."),
        read=len(read),
        keyed=len(keyed),
    )
    if not all(agreed):
        question += " " + say(_("They differ."))
    if agreed and not any(agreed):
        return Check(question, ("deal_all", "deal_rest", "drop_all"))
    return Check(question, ("deal_rest", "deal_all", "drop_all"))
