"""The moments that a search begins from."""

from itertools import product
from random import Random

from devices.readings import Button, CardRead
from tables.blackjack.rules.decisions import costs_of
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
    return dealt_after(moment, bets, steps)


def dealt_after(moment, bets, steps):
    """A box with bets behind has a tuple, from the front."""
    for box, amounts in enumerate(bets, start=1):
        for place, amount in enumerate(amounts if isinstance(amounts, tuple) else [amounts], 1):
            moment = moment.after(sent(c.PlaceBet, box=box, place=place, bet=str(amount)))
    for step in steps.split():
        moment = moment.after(Action(CardRead(step) if step.isupper() else Button(step)))
    return moment


def moments_of_a_round(seed, *, behind=False):
    """Every moment of one round at a random chip table, from its bets to its payment.

    With `behind` it follows another round, and the table may be a balance table.
    """
    chance = Random(seed)
    venue = random_venue(chance)
    settings = venue.settings | CHIP_TABLE
    if behind:
        settings |= {"kind": venue.settings["kind"], "max_is_for_each_bet": True}
        venue = venue._replace(options=venue.options | {"bets_per_box": 3, "decks": 6})
    venue = venue._replace(settings=settings, reader="shoe", has_side_reader=False, sensors=None)
    moment = _ready(venue)
    if behind:
        *_earlier, moment = _round_from(_with_players(moment, chance), venue, chance)
        moment = _shuffled(moment)
    yield from _round_from(moment, venue, chance)


def _with_players(moment, chance):
    """Whoever sits at box 7 has no bet of their own."""
    for box, place in [*product((1, 2, 3), (1, 2, 3)), (7, 1)]:
        if moment.table.is_credit or box == 7 or chance.random() < 0.3:
            moment = moment.after(sent(c.BuyIn, box=box, place=place, amount="5000.00"))
    return moment


def _round_from(moment, venue, chance):
    shoe, number = chance.sample(DECK, len(DECK)), moment.table.round_number
    for box in range(1, chance.choice([1, 2, 2, 3]) + 1):
        for place in range(1, chance.choice([1, 2, 3, 3]) + 1) if venue.places > 1 else [1]:
            side_bets = {it: "1.00" for it in venue.options["side_bets"] if chance.random() < 0.3}
            # Three bets of 50 are large only together.
            bet = chance.choice(["5.00", "100.00" if venue.places == 1 else "50.00", LARGE])
            moment = moment.after(
                sent(c.PlaceBet, box=box, place=place, bet=bet, side_bets=side_bets)
            )
    while moment.table.round_number == number:
        yield moment
        moment = moment.after(_next_action(moment.table, shoe, chance))
    yield moment


def _ready(venue):
    return _shuffled(Moment.opening(venue))


def _shuffled(moment):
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
            return sent(c.Insure, box=1, place=table.position.round.boxes[1].bets[-1].place)
        case "peek":
            return sent(c.Peek, blackjack=False)
        case "turn" if table.hole.source == "unread":
            return sent(c.DealCard, card=next(card for card in shoe if card[0] in "6789"))
        case "decision":
            return _some_decision(table, shoe, chance)
    return sent(c.Next)


def _some_decision(table, shoe, chance):
    felt, due, legal = table.position.round, table.position.due, open_decisions(table)
    is_a_hit = "hit" in legal and felt.hand_at(due).total < 17 and not table.is_credit
    if is_a_hit and chance.random() < 0.5:
        return Action(CardRead(shoe.pop()))
    decision = chance.choice(legal)
    declined = [it for it in costs_of(decision, felt, due) if it > 1 and chance.random() < 0.4]
    return sent(DECISIONS[decision], **{"declined": declined} if declined else {})
