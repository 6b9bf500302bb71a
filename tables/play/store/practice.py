"""Sample bets and a practice shoe, for dealing a demo table with no hardware."""

import random
from collections import Counter

from msgspec.structs import replace

from tables.core.cards import DECK, Card
from tables.core.money import to_decimal
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine.commands import AnyCommand, PlaceBet, PracticeBets, PracticeCard
from tables.machine.dealing import lands_face_up
from tables.machine.limits import side_bet_limits
from tables.machine.prompts import not_now
from tables.play.store.change import Change

_chance = random.SystemRandom()


def commands_for(change: Change, command: AnyCommand) -> list[AnyCommand]:
    """Chance is drawn here, since the machine has none. Any other command is left as it is."""
    if not isinstance(command, PracticeCard | PracticeBets):
        return [command]
    if not (change.casino.is_demo and change.table.is_practice):
        raise Refusal(Why.NOT_PRACTICE)
    if isinstance(command, PracticeCard):
        return [replace(command, card=_next_card(change))]
    table, rules = change.table, change.state.rules
    bets: list[AnyCommand] = [command]
    for box in range(1, table.box_count + 1, 2)[:3]:
        amount = min(table.min_bet * _chance.choice((1, 2, 5)), table.max_bet)
        side_bets = _chance.sample(list(rules.paytables), rules.most_side_bets)
        stakes = {id_: str(to_decimal(side_bet_limits(change.state, id_)[0])) for id_ in side_bets}
        bets.append(PlaceBet(box, str(to_decimal(amount)), {**stakes}, id=command.id))
    return bets


def _next_card(change: Change) -> Card:
    state = change.state
    if state.at("held") or not (state.stage in ("burn", "hole") or lands_face_up(state)):
        raise not_now(state)
    if state.stage == "side_card":
        left = Counter(DECK) - Counter(card.face or "" for card in state.at("side"))
    else:
        left = Counter(DECK * state.rules.decks) - Counter(state.shoe.seen if state.shoe else {})
        left -= Counter(card.face or "" for card in state.cards if card.place != "side")
        left -= Counter(hidden.card for hidden in change.stored.face_down.cards.values())
    if not left:
        raise Refusal(Why.PRACTICE_SHOE_EMPTY)
    return _chance.choice(list(left.elements()))
