"""A round's cards and decisions in order, for choosing which to put right."""

from itertools import pairwise

from django.utils.translation import gettext_noop as _
from msgspec import Struct

from tables.rules.ruleset import Rules
from tables.rules.script import Script, positions
from tables.shell.prompts import place_name
from tables.wording import say


class ScriptItem(Struct):
    #: As a `correct` command names it.
    index: int
    #: The card or decision. None for a card that is face down.
    value: str | None
    place: str


class ScriptView(Struct):
    cards: list[ScriptItem]
    side_cards: list[ScriptItem]
    decisions: list[ScriptItem]


def script_view(rules: Rules, script: Script) -> ScriptView:
    steps = list(positions(rules, script))
    last = steps[-1].round
    side_deck = say(_("the side deck"))
    view = ScriptView([], [ScriptItem(*each, side_deck) for each in enumerate(last.side_cards)], [])
    for before, _after in pairwise(steps):
        round_, due = before.round, before.due
        if due.step == "card":
            card = script.cards[before.cards_used]
            view.cards.append(ScriptItem(before.cards_used, card, place_name(round_, due)))
        elif due.step == "hole":
            hole = last.dealer[1] if last.hole == "turned" else None
            view.cards.append(ScriptItem(before.cards_used, hole, say(_("the hole"))))
        elif due.step == "decision":
            index = before.decisions_used
            view.decisions.append(
                ScriptItem(index, script.decisions[index], place_name(round_, due))
            )
    return view
