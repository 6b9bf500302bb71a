"""The shoe: recording each card that leaves it, hiding and showing cards, and shuffles."""

import secrets
from collections import Counter
from hashlib import sha256
from typing import Any

from django.utils.translation import gettext_noop as _

from tables.machine.commands import CutCard, Shuffle
from tables.machine.record import Source
from tables.models import Shoe
from tables.rules.cards import DECK, Card
from tables.rules.refusal import Refusal
from tables.shell.change import Change
from tables.shell.state import Drawn, ShoeState, TableState

#: Events that record a card's leaving the shoe. A keyed card is an exception for auditors.
CARD_EVENTS = ("card", "card_keyed")


def commitment(salt: str, card: Card) -> str:
    """Salted, since a plain hash of a card falls to 52 guesses."""
    return sha256(f"{salt}:{card}".encode()).hexdigest()


def record_card(change: Change, card: Card | None, source: Source, **details: Any) -> Drawn:
    """Logs a card face down. It stays so until `show`."""
    salt = None
    if card:
        salt = secrets.token_hex(16)
        details["commitment"] = commitment(salt, card)
    entry = change.log("card_keyed" if source == "keyed" else "card", how=source, **details)
    return Drawn(card, source, entry.number, salt)


def show(change: Change, drawn: Drawn) -> None:
    if drawn.salt is None:
        return
    if entry := change.unwritten(drawn.event):
        entry.data.pop("commitment", None)
        entry.data["card"] = drawn.card
    else:
        change.log("card_shown", event=drawn.event, card=drawn.card, salt=drawn.salt)
    drawn.salt = None


def burn(change: Change, drawn: Drawn) -> None:
    """A burned card stays hidden until its shoe is finished."""
    if drawn.source == "corrected":
        # No event drew it face down, so the log could never show it among the burns.
        change.log("card_discarded", event=drawn.event, card=drawn.card, offered_on=False)
        count_as_seen(change.state, [drawn])
        return
    change.log("card_burned", event=drawn.event)
    if shoe := change.state.shoe:
        shoe.burned.append(drawn)
        shoe.drawn += 1
    else:
        show(change, drawn)


def count_as_seen(state: TableState, cards: list[Drawn]) -> None:
    if shoe := state.shoe:
        shoe.drawn += len(cards)
        shoe.seen = dict(Counter(shoe.seen) + Counter(drawn.card for drawn in cards if drawn.card))
        shoe.tags.update(drawn.tag for drawn in cards if drawn.tag)


def cards_left(state: TableState) -> int:
    drawn = state.shoe.drawn if state.shoe else 0
    in_play = len(state.play.cards) if state.play else 0
    return state.rules.decks * len(DECK) - drawn - in_play


def is_shuffle_due(state: TableState) -> bool:
    rules, shoe = state.rules, state.shoe
    if shoe is None or shoe.is_finished or rules.shuffle_every_round:
        return True
    return shoe.drawn * 100 >= rules.decks * len(DECK) * rules.shuffle_at_percent


def prepare_for_round(change: Change) -> None:
    state = change.state
    if state.rules.continuous_shuffler:
        begin_shoe(change)
        state.stage = "bets"
    else:
        state.stage = "shuffle" if is_shuffle_due(state) else "bets"


def shuffle(change: Change, command: Shuffle) -> None:
    state = change.state
    if state.rules.continuous_shuffler:
        raise Refusal(_("This table has a continuous shuffler, so there is no shuffle to signal."))
    if state.play:
        if not command.ran_out and cards_left(state) > 0:
            raise Refusal(_("Finish the round before you shuffle."))
        _shuffle_discards(change)
        return
    if state.keeping:
        burn_held(change)
    begin_shoe(change)
    state.stage = "burn" if state.rules.burn_after_shuffle else "bets"


def cut_card(change: Change, _command: CutCard) -> None:
    state = change.state
    if state.rules.continuous_shuffler or state.shoe is None:
        raise Refusal(_("There is no shoe with a cut card in it."))
    change.log("cut_card")
    state.shoe.is_finished = True
    if state.play is None:
        state.stage = "shuffle"


def burn_held(change: Change) -> None:
    for drawn in change.state.held:
        burn(change, drawn)
    change.state.held, change.state.keeping = [], None


def begin_shoe(change: Change) -> None:
    end_shoe(change)
    state = change.state
    state.shoes_used += 1
    row = Shoe.objects.create(table=change.table, number=state.shoes_used, started_at=change.now)
    state.shoe = ShoeState(row.id, row.number)
    change.log("shuffle", shoe=row.number)


def end_shoe(change: Change) -> None:
    shoe = change.state.shoe
    if shoe is None:
        return
    for drawn in (*shoe.burned, *shoe.dropped):
        show(change, drawn)
    burned = " ".join(drawn.card or "??" for drawn in shoe.burned)
    Shoe.objects.filter(id=shoe.id).update(ended_at=change.now, burned=burned)
    change.state.shoe = None


def _shuffle_discards(change: Change) -> None:
    begin_shoe(change)
    state = change.state
    if state.play and state.shoe:
        state.play.flag("reshuffled")
        state.shoe.is_finished = True
