"""Undo, and discarding a card that was drawn in error."""

from tables.blackjack.rules.slots import Slot, box_and_place, slot_at, slot_label
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.core.sentences import Remark, Since, TakenBack, Why
from tables.machine import betting, players
from tables.machine.amending.amend import amend, from_then_on
from tables.machine.amending.authority import TakesThePit, amend_alone, objection_to_burning
from tables.machine.amending.edits import Edit
from tables.machine.commands import Discard, EditCard, Undo
from tables.machine.dealing import reopen_betting
from tables.machine.events import CardDiscarded, CardWithdrawn, Undone
from tables.machine.facts import Drawn, Undoable
from tables.machine.move import Move
from tables.machine.prompts import place_name

#: These come before any decision, even one implied by a card that was drawn earlier.
_BEFORE_DECISIONS = ("insurance", "insurance_closed", "peek")
_ON_FELT = ("dealt", "side", "held", "waiting")


def undo(move: Move, _command: Undo) -> None:
    table = move.table
    owner = players.own_sitting(move).id if move.role == "seat" else None
    done = next((each for each in reversed(table.undoable) if each.owner == owner), None)
    choices = list(table.round.choices) if table.round and owner is None else []
    while choices and choices[-1].is_implied_stand:
        choices.pop()
    latest = max([choice.event for choice in choices], default=0)
    if choices and (done is None or done.what in _BEFORE_DECISIONS or latest > done.event):
        (round_, position), decision = table.in_play(), choices[-1].decision
        if len(choices) > position.decisions_used:
            raise Refusal(Why.ANSWER_FIRST)
        at = position.decided[len(choices) - 1]
        _take_back(move, from_then_on(round_, len(choices) - 1, None), decision, slot_at(at.box))
        undone = TakenBack.of(decision)(place=place_name(table.in_play()[1].round, at))
    elif done:
        table.undoable = tuple([each for each in table.undoable if each is not done])
        undone = _put_back(move, done)
    elif table.round and owner is None and all(card.place not in _ON_FELT for card in table.cards):
        if table.round.last_dealt:
            raise TakesThePit(Since.BETS_CLOSED)
        reopen_betting(move)
        undone = TakenBack.BETTING_CLOSED()
    elif table.round and owner is None:
        raise Refusal(Why.USE_PUT_RIGHT)
    else:
        raise Refusal(Why.NOTHING_TO_UNDO)
    if owner is None:
        move.set_notice(Remark.UNDONE, what=undone)


def discard(move: Move, _command: Discard) -> None:
    """The held card, or else the last one dealt, was drawn in error and seen."""
    table, keeping = move.table, move.table.keeping
    card = next(iter(table.at("held")), None) or _take_back_last_card(move)
    asker = supervisor = None
    if move.input.found.signer and objection_to_burning(table):
        asker, supervisor = move.by, players.signing_supervisor(move)
        move.by, move.role = supervisor, "pit"
    if card.source == "unread":
        move.log_change(CardWithdrawn(card.id))
        move.put_card(card, "removed")
        return
    is_offered = table.rules.offer_exposed_card and table.stage == "decision" and not keeping
    move.log_change(CardDiscarded(card.id, card.face, is_offered, asker, supervisor))
    move.flag("card_discarded")
    if is_offered:
        move.set_card(card, place="held", is_up=card.is_hidden)
        table.keeping = "next_card"
    else:
        move.put_card(card, "discarded", is_up=card.is_hidden)


def _put_back(move: Move, done: Undoable) -> Message:
    if done.what == "money":
        raise Refusal(Why.NO_UNDO_OF_MONEY)
    if done.what == "bets":
        betting.put_back_bets(move, done)
    elif done.what == "cut_card":
        move.set_shoe(is_cut=False)
        move.log_change(Undone(done.what, 0))
    else:
        _take_back(move, [done], done.what, done.slot)
    return TakenBack.of(done.what)(box=slot_label(done.slot))


def _take_back(move: Move, edits: list[Edit], what: str, slot: Slot) -> None:
    table = move.table
    held = len(table.at("held"))
    if table.is_credit and what == table.stage == "insurance":
        # The dealer could as well key it again.
        amend(move, edits, "keyed")
        players.check_covered(table)
    else:
        amend_alone(move, edits)
    loose = max(len(table.at("held")) - held, 0)
    move.log_change(Undone(what, loose, *box_and_place(slot)))
    move.flag("undo")
    if what == "insurance":
        table.ready -= {slot}
    if loose:
        move.flag("cards_moved")
    if table.at("held") and what != "decisions":
        table.keeping = "undone"


def _take_back_last_card(move: Move) -> Drawn:
    table = move.table
    round_ = table.in_play()[0]
    dealt, side = table.at("dealt"), table.at("side")
    cards = side if side and side[-1].id == round_.last_dealt else dealt
    if not cards or (cards[-1] == table.hole and cards[-1].is_hidden):
        raise Refusal(Why.NOTHING_TO_DISCARD)
    amend_alone(move, [EditCard("remove", len(cards) - 1, side_deck=cards is side)])
    return next(card for card in table.at("removed") if card.id == cards[-1].id)
