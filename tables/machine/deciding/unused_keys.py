"""The console reports presses that it did not use, since one of them may have been a decision."""

from contextlib import suppress

from tables.core.refusal import Refusal
from tables.core.sentences import Remark
from tables.machine import amending, dealing
from tables.machine.commands import UnusedKeys
from tables.machine.events import KeysUnused
from tables.machine.facts import Doubt
from tables.machine.move import Move


def take_unused_keys(move: Move, command: UnusedKeys) -> None:
    table = move.table
    doubt: Doubt = "key" if command.count == 1 else "keys"
    # The report may come after cards that were scanned after the press.
    since = [card for card in table.cards if card.scanned_at > move.moment.server]
    for card in since:
        move.set_card(card, doubt="keys" if card.doubt == "keys" else doubt)
    drawn = {card.id for card in since}
    choices = enumerate(table.round.choices if table.round else ())
    if hits := [index for index, it in choices if it.decision == "hit" and it.event in drawn]:
        _take_back(move, hits[0])
    dealing.doubt_next_hit(move, doubt)
    (move.log_change if since else move.log)(KeysUnused(command.count))


def _take_back(move: Move, index: int) -> None:
    """It needs the authority that Undo would. Without that, the dealer is told to check."""
    round_ = move.table.in_play()[0]
    if all(choice.source == "implied" for choice in round_.choices[index:]):
        with suppress(Refusal):
            amending.amend_alone(move, amending.from_then_on(round_, index, None))
            move.flag("cards_moved")
            return
    move.set_notice(Remark.HIT_IN_DOUBT)
