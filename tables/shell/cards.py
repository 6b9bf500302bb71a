"""Routes each card to its place. One that has no place yet is held, never refused."""

from django.utils.translation import gettext_noop as _

from tables.machine.commands import DealCard, Discard
from tables.machine.record import Source
from tables.rules.cards import Card, parse_card
from tables.rules.decisions import legal_decisions
from tables.rules.refusal import Refusal
from tables.shell import shoe
from tables.shell.change import Change
from tables.shell.rounds import start_round
from tables.shell.snapshot import Snapshot
from tables.shell.state import Choice, Drawn
from tables.wording import say

MOST_HELD = 60


def deal_card(change: Change, command: DealCard) -> None:
    key_in(change, parse_card(command.card), "keyed")


def key_in(change: Change, card: Card | None, source: Source) -> None:
    if len(change.state.held) >= MOST_HELD:
        raise Refusal(_("Too many cards are waiting. Answer the check first."))
    take(change, shoe.record_card(change, card, source), may_be_a_retry=True)


def take(change: Change, drawn: Drawn, *, may_be_a_retry: bool) -> None:
    """A keyed or rescanned card names the one that was not read, if there is one."""
    state = change.state
    if drawn.card and may_be_a_retry and _name_unread_card(change, drawn):
        return
    is_first = change.stage == "bets" and (not state.held or state.keeping)
    if is_first and state.layout.bets and not change.is_stopped:
        start_round(change)
    state.held.append(drawn)
    if state.keeping == "next_card":
        state.keeping = None


def take_side_card(change: Change, drawn: Drawn) -> None:
    """From the side deck's own reader, which may run a little ahead of the shoe."""
    play, position = change.state.play, change.position
    if play and position and len(play.side_cards) < position.round.side_cards_wanted:
        play.side_cards.append(drawn)
    else:
        shoe.show(change, drawn)
        change.state.notice = say(_("No side card is due. Put that one back in the side deck."))


def place_held_cards(change: Change) -> None:
    state = change.state
    while state.held and not change.is_stopped and _place(change, state.held[0]):
        del state.held[0]
    if not state.held:
        state.keeping = None
    play, position = state.play, change.position
    if play is None or position is None:
        return
    for index, drawn in enumerate(play.cards):
        if index != position.hole_index or position.round.hole == "turned":
            shoe.show(change, drawn)
    for drawn in play.side_cards[: len(position.round.side_cards)]:
        shoe.show(change, drawn)


def discard(change: Change, _command: Discard) -> None:
    """The held card, or else the last one dealt, was drawn in error and seen."""
    state = change.state
    drawn = state.held.pop(0) if state.held else _take_back_last_card(change)
    if drawn.card is None:
        change.log("card_withdrawn", event=drawn.event)
        return
    shoe.show(change, drawn)
    is_offered = state.rules.offer_exposed_card
    change.log("card_discarded", event=drawn.event, card=drawn.card, offered_on=is_offered)
    if state.play:
        state.play.flag("card_discarded")
    if is_offered and change.stage == "decision" and not state.keeping:
        state.held.insert(0, drawn)
        state.keeping = "next_card"
    else:
        shoe.count_as_seen(state, [drawn])


def is_a_plain_hit(snapshot: Snapshot) -> bool:
    """Whether a card with no key can only mean that the hand hit."""
    _play, position = snapshot.in_play()
    hand = position.round.hand_at(position.due)
    return (
        not snapshot.table.is_credit
        and (hand.total < 17 or hand.soft)
        and "hit" in legal_decisions(position.round, position.due)
    )


def _place(change: Change, drawn: Drawn) -> bool:
    state, stage = change.state, change.stage
    if stage == "burn":
        shoe.burn(change, drawn)
        state.stage = "bets"
        return True
    play = state.play
    if play is None or (drawn.card is None and stage != "hole"):
        return False
    if stage == "side_card" and not _belongs_to_the_shoe(change, drawn):
        play.side_cards.append(drawn)
        return True
    if stage == "decision" and not state.keeping and is_a_plain_hit(change):
        play.choices.append(Choice("hit", "implied", drawn.event))
        state.guards.implied_hit = change.moment
    elif stage not in ("card", "hole"):
        return False
    _deal(change, drawn)
    return True


def _deal(change: Change, drawn: Drawn) -> None:
    play, before = change.in_play()
    play.cards.append(drawn)
    if drawn.source == "keyed":
        play.flag("keyed_card")
    due, now_due = before.due, change.in_play()[1].due
    has_ended = (
        due.box and not before.round.to_deal and (due.box, due.hand) != (now_due.box, now_due.hand)
    )
    change.state.guards.hand_ended = change.moment if has_ended else None


def _belongs_to_the_shoe(change: Change, drawn: Drawn) -> bool:
    return change.state.hardware.has_side_reader and drawn.source == "scanned"


def _name_unread_card(change: Change, drawn: Drawn) -> bool:
    state = change.state
    if change.stage == "turn" and change.hole_is_unread:
        play, position = change.in_play()
        play.cards[position.hole_index or 0] = drawn
        play.hole_turned = True
        if drawn.source == "keyed":
            play.flag("keyed_card")
        return True
    if state.held and state.held[0].card is None:
        # The shoe may still give the value that it withheld, and that must not count twice.
        drawn.position = state.held[0].position
        state.held[0] = drawn
        return True
    return False


def _take_back_last_card(change: Change) -> Drawn:
    play, position = change.in_play()
    if change.table.is_credit or position.round.hole == "turned":
        raise Refusal(_("That takes the pit. Call a supervisor."))
    if not play.cards or position.hole_index == len(play.cards) - 1:
        raise Refusal(_("There is no face-up card to discard."))
    drawn = play.cards.pop()
    if play.choices and play.choices[-1].event == drawn.event:
        play.choices.pop()
    if change.in_play()[1].decisions_used < len(play.choices):
        raise Refusal(_("A decision has been taken since that card. Undo it first."))
    return drawn
