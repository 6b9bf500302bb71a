"""Sample bets and a practice shoe, for dealing a demo table with no hardware."""

import random
from collections import Counter
from uuid import uuid4

from django.utils.translation import gettext_noop as _

from tables.machine.commands import ClearBets, PlaceBet, PracticeBets, PracticeCard
from tables.rules.cards import DECK
from tables.rules.money import to_decimal
from tables.rules.refusal import Refusal
from tables.shell import betting, cards
from tables.shell.change import Change
from tables.shell.prompts import not_now

_chance = random.SystemRandom()


def practice_card(change: Change, _command: PracticeCard) -> None:
    _check_is_practice(change)
    state, stage = change.state, change.stage
    is_due = (
        stage in ("burn", "card", "hole", "side_card")
        or (stage == "bets" and state.layout.bets)
        or (stage == "decision" and cards.is_a_plain_hit(change))
    )
    if not is_due or state.held:
        raise not_now(change)
    if state.play and stage == "side_card":
        left = Counter(DECK) - Counter(drawn.card or "" for drawn in state.play.side_cards)
    else:
        out = [
            *(state.play.cards if state.play else ()),
            *(state.shoe.burned if state.shoe else ()),
        ]
        left = Counter(DECK * state.rules.decks) - Counter(state.shoe.seen if state.shoe else {})
        left -= Counter(drawn.card or "" for drawn in out)
    if not left:
        raise Refusal(_("The practice shoe is empty. Shuffle the discards."))
    cards.key_in(change, _chance.choice(list(left.elements())), "practice")


def practice_bets(change: Change, _command: PracticeBets) -> None:
    _check_is_practice(change)
    table, rules = change.table, change.state.rules
    betting.clear_bets(change, ClearBets(id=uuid4()))
    for box in range(1, table.box_count + 1, 2)[:3]:
        amount = min(table.min_bet * _chance.choice((1, 2, 5)), table.max_bet)
        side_bets = _chance.sample(list(rules.paytables), rules.most_side_bets)
        command = PlaceBet(
            id=uuid4(),
            box=box,
            bet=str(to_decimal(amount)),
            side_bets=dict.fromkeys(side_bets, str(to_decimal(table.min_side_bet))),
        )
        betting.place_bet(change, command)


def _check_is_practice(change: Change) -> None:
    if not (change.casino.is_demo and change.table.is_practice):
        raise Refusal(_("This is not a practice table."))
