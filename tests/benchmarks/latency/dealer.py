"""The cards and keys of endless legal seven-box rounds, worked out without asking the server."""

from functools import partial
from itertools import count

from msgspec.structs import replace

from tables.blackjack.odds.strategy import best_decision
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import BOXES, GAMES
from tables.blackjack.rules.script import Script, play
from tables.core.cards import DECK

SIDE_BET = {"free_bet": "any_pair", "classic": "crimson_aces"}
ROUNDS_A_SHOE = {"free_bet": 6, "classic": 1}


def steps(game, chance):
    """Begins at the first round's bets, which the caller has placed after a shuffle and burn."""
    rules, shoe = GAMES[game], shuffled(chance)
    bets = tuple(Bet(box, 1000, {SIDE_BET[game]: 100}) for box in BOXES)
    for number in count(1):
        yield from round_of(rules, Script(bets), partial(top_card, shoe))
        if number % ROUNDS_A_SHOE[game] == 0:
            shoe = shuffled(chance)
            yield from ("shuffle", shoe.pop())
        yield "rebet"


def shuffled(chance):
    return chance.sample(DECK * 6, len(DECK) * 6)


def top_card(shoe, _round, _due):
    return shoe.pop()


def round_of(rules, script, draw, decide=best_decision):
    """`draw` and `decide` are given the round, and what is due in it."""
    while True:
        position = play(rules, script)
        match position.due.step:
            case "card" | "hole":
                card = draw(position.round, position.due)
                script = replace(script, cards=(*script.cards, card))
                yield card
            case "decision":
                decision = decide(position.round, position.due)
                script = replace(script, decisions=(*script.decisions, decision))
                yield decision
            case "insurance":
                script = replace(script, insurance_closed=True)
                yield "next"
            case "turn":
                script = replace(script, hole_turned=True)
                yield "next"
            case "pay":
                yield "next"
                return
