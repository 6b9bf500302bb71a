"""A shoe's beginning and end."""

from collections.abc import Sequence

from tables.core.cards import DECK
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine.commands import CutCard, Shuffle
from tables.machine.events import CardShown, CutCardOut, ShoeEnded, Shuffled
from tables.machine.facts import Drawn, Shoe, Undoable
from tables.machine.move import Move
from tables.machine.shoe.drawing import burn_held
from tables.machine.state import TableState

_DONE_WITH = ("burned", "discarded", "removed")


def shuffle(move: Move, command: Shuffle) -> None:
    table, rules = move.table, move.table.rules
    if rules.continuous_shuffler:
        raise Refusal(Why.CONTINUOUS_SHUFFLER)
    if table.round:
        if not command.ran_out and _drawn(table) < rules.decks * len(DECK):
            raise Refusal(Why.SHUFFLE_IN_ROUND)
        _begin_shoe(move, is_finished=True)
        move.flag("reshuffled")
        return
    if table.keeping:
        burn_held(move)
    _begin_shoe(move, owes_burn=rules.burn_after_shuffle)


def cut_card(move: Move, _command: CutCard) -> None:
    shoe = move.table.shoe
    if move.table.rules.continuous_shuffler or shoe is None:
        raise Refusal(Why.NO_CUT_CARD)
    number = move.log_change(CutCardOut())
    if not shoe.is_cut:
        move.set_shoe(is_cut=True)
        move.remember(Undoable("cut_card", number))


def ready_shoe(move: Move) -> None:
    """Between rounds: a continuous shuffler starts afresh, and another shoe may be used up."""
    table, rules = move.table, move.table.rules
    if rules.continuous_shuffler:
        _begin_shoe(move)
    elif table.shoe and table.shoe.spent:
        is_deep = _drawn(table) * 100 >= rules.decks * len(DECK) * rules.shuffle_at_percent
        move.set_shoe(is_finished=table.shoe.is_finished or is_deep or rules.shuffle_every_round)


def count_spent(move: Move, cards: Sequence[Drawn], sign: int = 1) -> None:
    """Counts an ended round's cards against the shoe or, with a sign of -1, takes them off."""
    if shoe := move.table.shoe:
        seen = dict(shoe.seen)
        for card in cards:
            if card.face:
                seen[card.face] = seen.get(card.face, 0) + sign
        tags = shoe.tags.union([card.tag for card in cards if card.tag])
        move.set_shoe(spent=shoe.spent + sign * len(cards), seen=seen, tags=tags)


def end_shoe(move: Move) -> None:
    """Logs the values of the cards that were hidden until the shoe was finished."""
    table = move.table
    for card in table.cards:
        if card.place in _DONE_WITH and card.is_hidden:
            move.log_change(CardShown(card.id))
    if table.shoe:
        burned = [card.id if card.is_hidden else card.face or "??" for card in table.at("burned")]
        move.log_change(ShoeEnded(tuple(burned)))
    table.cards = tuple([card for card in table.cards if card.place not in _DONE_WITH])
    table.undoable = tuple([done for done in table.undoable if done.what != "cut_card"])
    table.shoe = None


def _begin_shoe(move: Move, *, owes_burn: bool = False, is_finished: bool = False) -> None:
    end_shoe(move)
    table = move.table
    table.shoes_used += 1
    table.shoe = Shoe(table.shoes_used, owes_burn=owes_burn, is_finished=is_finished)
    move.log_change(Shuffled(table.shoes_used))


def _drawn(table: TableState) -> int:
    out = [card for card in table.cards if card.place in ("dealt", "burned", "discarded")]
    return len(out) + (table.shoe.spent if table.shoe else 0)
