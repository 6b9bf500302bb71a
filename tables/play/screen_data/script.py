"""A round's cards and decisions in order, for choosing which to put right."""

from decimal import Decimal
from itertools import pairwise

from django.utils.translation import gettext_noop as _
from msgspec import Struct

from tables.blackjack.rules.round import DECISIONS
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.script import Position, Script, positions
from tables.blackjack.rules.slots import FRONT, box_and_place, slot_at
from tables.core.money import to_decimal
from tables.machine.prompts import place_name
from tables.machine.state import TableState
from tables.play.screen_data.felt import BetView, bet_view
from tables.play.screen_data.following import Following, following_at
from tables.wording.sentences import say


class ScriptItem(Struct):
    #: The index by which a `correct` command names it.
    index: int
    #: The card or decision. None for a card that is face down.
    value: str | None
    place: str
    #: Whose decision it was.
    box: int = 0
    #: Who would have to pay, had the decision been a double or a split, and who declined.
    paid: list[Following] = []
    #: What a double for less put up.
    amount: Decimal | None = None


class ScriptView(Struct):
    cards: list[ScriptItem]
    side_cards: list[ScriptItem]
    decisions: list[ScriptItem]


class CoverBehind(Struct):
    """What a bet behind took against a dealer blackjack."""

    box: int
    place: int
    insurance: Decimal
    even_money: bool


class Order(Struct):
    """What a `correct` edits: the round in play or, between rounds, the last one."""

    round: int
    #: None is the face-down card.
    cards: list[str | None]
    side_cards: tuple[str, ...]
    decisions: tuple[str, ...]
    bets: list[BetView]
    skipped: dict[int, str]
    #: This and `even_money` are the front bets', by box.
    insurance: dict[int, Decimal]
    peek: bool | None
    even_money: tuple[int, ...]
    #: By the double's place in `decisions`.
    doubled_for: dict[int, Decimal]
    declined: dict[int, tuple[int, ...]]
    covers_behind: list[CoverBehind]


def order_of(state: TableState) -> Order | None:
    if state.round:
        number, script = state.round.number, state.script(state.round)
    elif state.last_round:
        number, script = state.last_round.number, state.last_round.script
    else:
        return None
    cards, hole = list(script.cards), state.position and state.position.hole_index
    if hole and not script.hole_turned:
        cards[hole] = None
    insurance = {slot: to_decimal(amount) for slot, amount in script.insurance.items()}
    covered = sorted(map(box_and_place, {*insurance, *script.even_money}))
    behind = [slot_at(box, place) for box, place in covered if place != FRONT]
    return Order(
        number,
        cards,
        script.side_cards,
        script.decisions,
        [bet_view(bet) for bet in script.bets],
        {bet.box: bet.skipped for bet in script.bets if bet.skipped},
        {slot: amount for slot, amount in insurance.items() if slot not in behind},
        script.peek,
        tuple(slot for slot in script.even_money if slot not in behind),
        {place: to_decimal(amount) for place, amount in script.doubled_for.items()},
        script.declined,
        [
            CoverBehind(*box_and_place(at), insurance.get(at, to_decimal(0)), at not in insurance)
            for at in behind
        ],
    )


def script_view(rules: Rules, script: Script) -> ScriptView:
    steps = list(positions(rules, script))
    last = steps[-1].round
    side_deck = say(_("the side deck"))
    view = ScriptView([], [ScriptItem(*each, side_deck) for each in enumerate(last.side_cards)], [])
    for before, _after in pairwise(steps):
        round_, due = before.round, before.due
        if due.step == "card":
            card = script.cards[before.cards_used]
            view.cards.append(ScriptItem(before.cards_used, card, say(place_name(round_, due))))
        elif due.step == "hole":
            hole = last.dealer[1] if last.hole == "turned" else None
            view.cards.append(ScriptItem(before.cards_used, hole, say(_("the hole"))))
        elif due.step == "decision":
            view.decisions.append(_decision_at(before, script))
    return view


def _decision_at(at: Position, script: Script) -> ScriptItem:
    index, where = at.decisions_used, say(place_name(at.round, at.due))
    declined, less = script.declined.get(index, ()), script.doubled_for.get(index)
    paid = [it for each in DECISIONS if (it := following_at(at, each, declined, less))]
    amount = None if less is None else to_decimal(less)
    return ScriptItem(index, script.decisions[index], where, at.due.box, paid, amount)
