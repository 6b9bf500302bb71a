"""Halts the table on a card that the shoe cannot hold."""

from collections import Counter

from django.utils.translation import gettext_noop as _

from tables.models import Alert, Round
from tables.rules.dealing import check_cards_exist
from tables.rules.refusal import Refusal
from tables.rules.ruleset import Rules
from tables.shell.actor import SYSTEM
from tables.shell.change import Change
from tables.shell.state import Asker, Call, Play, ShoeState
from tables.wording import explain, say


def watch_for_impossible_cards(change: Change) -> None:
    state = change.state
    play, shoe = state.play, state.shoe
    fault = ""
    if play and shoe:
        # Once the pit has let a round go on, only what the round itself rules out can halt it.
        history = ShoeState(shoe.id, shoe.number) if "impossible_card" in play.flags else shoe
        fault = _fault_in(play, history, state.rules)
        if fault and not state.impossible:
            _raise_the_alarm(change, shoe, fault)
    state.impossible = fault


def _fault_in(play: Play, shoe: ShoeState, rules: Rules) -> str:
    shown = [drawn for drawn in play.cards if drawn.card and not drawn.salt]
    copies = Counter(drawn.card for drawn in shown if drawn.card)
    cards = [
        card for card, count in copies.items() for _copy in range(count + shoe.seen.get(card, 0))
    ]
    side_cards = [drawn.card for drawn in play.side_cards if drawn.card and not drawn.salt]
    try:
        check_cards_exist(rules, cards, side_cards)
    except Refusal as refusal:
        return explain(refusal)
    tags = set()
    for drawn in shown:
        if drawn.tag and (drawn.tag in tags or drawn.tag in shoe.tags):
            return say(_("The very same {card} has come out of this shoe twice."), card=drawn.card)
        tags.add(drawn.tag)
    return ""


def _raise_the_alarm(change: Change, shoe: ShoeState, fault: str) -> None:
    rounds = Round.objects.filter(shoe_id=shoe.id).order_by("number")
    numbers = list(rounds.values_list("number", flat=True)) or [change.state.round_number]
    entry = change.log("impossible_card", fault=fault, shoe=shoe.number, rounds=numbers)
    text = say(
        _("{fault} Shoe {shoe} dealt rounds {first} to {last}."),
        fault=fault,
        shoe=shoe.number,
        first=numbers[0],
        last=numbers[-1],
    )
    Alert.raise_once(Alert.Kind.IMPOSSIBLE_CARD, change.table.code, str(entry.number), text)
    # The table itself is asking, so one supervisor's word is enough.
    change.state.call = Call(Asker(SYSTEM.identity, SYSTEM.name), change.state.round_number)
