"""The moments that a search begins from."""

from random import Random

from devices.readings import Button, CardRead
from tables.machine import commands as c
from tables.machine.deciding import open_decisions
from tests.simulation.felt import DECK
from tests.simulation.houses import Venue, random_venue
from tests.simulation.search.actions import LARGE, Action, sent
from tests.simulation.search.searching import Moment
from tests.simulation.wiring import DECISIONS

CHIP_TABLE = {"kind": "chip", "decision_seconds": 0}


def dealt(game, bets, steps, options=None, **settings):
    """`bets` are for boxes from 1, and `steps` are scanned cards and keys, as in "TS 7D 9H hit"."""
    moment = _ready(Venue(game, options or {}, CHIP_TABLE | settings, "shoe", False, True))
    for box, amount in enumerate(bets, start=1):
        moment = moment.after(sent(c.PlaceBet, box=box, bet=str(amount)))
    for step in steps.split():
        moment = moment.after(Action(CardRead(step) if step.isupper() else Button(step)))
    return moment


def moments_of_a_round(seed):
    """Every moment of one round at a random chip table, from its bets to its payment."""
    chance = Random(seed)
    venue = random_venue(chance)
    venue = venue._replace(
        settings=venue.settings | CHIP_TABLE, reader="shoe", has_side_reader=False, sensors=None
    )
    moment, shoe = _ready(venue), chance.sample(DECK, len(DECK))
    for box in range(1, chance.choice([1, 2, 2, 3]) + 1):
        side_bets = {name: "1.00" for name in venue.options["side_bets"] if chance.random() < 0.3}
        bet = chance.choice(["5.00", "100.00", LARGE])
        moment = moment.after(sent(c.PlaceBet, box=box, bet=bet, side_bets=side_bets))
    while moment.table.last_round is None:
        yield moment
        moment = moment.after(_next_action(moment.table, shoe, chance))
    yield moment


def _ready(venue):
    moment = Moment.opening(venue)
    while (stage := moment.table.stage) != "bets":
        moment = moment.after(sent(c.Shuffle if stage == "shuffle" else c.Next))
    return moment._replace(path=())


def _next_action(table, shoe, chance):
    match table.stage:
        case "hole" if chance.random() < 0.3:
            return sent(c.Next)
        case "bets" | "card" | "hole" | "side_card":
            return Action(CardRead(shoe.pop()))
        case "insurance" if not table.round.insurance and chance.random() < 0.5:
            return sent(c.Insure, box=1)
        case "peek":
            return sent(c.Peek, blackjack=False)
        case "turn" if table.hole.source == "unread":
            return sent(c.DealCard, card=next(card for card in shoe if card[0] in "6789"))
        case "decision":
            return _some_decision(table, shoe, chance)
    return sent(c.Next)


def _some_decision(table, shoe, chance):
    hand, legal = table.position.round.hand_at(table.position.due), open_decisions(table)
    if "hit" in legal and hand.total < 17 and chance.random() < 0.5:
        return Action(CardRead(shoe.pop()))
    return sent(DECISIONS[chance.choice(legal)])
