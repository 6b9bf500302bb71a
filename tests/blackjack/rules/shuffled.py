"""Whole rounds from a seed: any house options, any bets, any legal decisions."""

from msgspec.structs import replace

from tables.blackjack.rules.betting import full_insurance, objection_to_even_money
from tables.blackjack.rules.decisions import cost_of, legal_decisions
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import GAMES, rules_for
from tables.blackjack.rules.script import Script, play
from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.core.cards import DECK

SWITCHES = (
    "dealer_hits_soft_17",
    "dealer_22_pushes",
    "original_bets_only",
    "insurance_against_ten",
    "partial_insurance",
    "paid_doubles",
    "double_after_split",
    "free_splits",
    "resplit_aces",
    "split_aces_draw",
    "deal_both_split_hands",
    "round_down",
    "hole_card",
    "surrender",
    "double_any_cards",
    "double_for_less",
)


def any_rules(random):
    game = random.choice(sorted(GAMES))
    options = {name: random.random() < 0.5 for name in random.sample(SWITCHES, 5)} | {
        "decks": random.randint(1, 8),
        "max_hands": random.randint(2, 4),
        "blackjack_pays": random.choice(["3:2", "6:5", "7:5", "1:1"]),
        "smallest_chip": random.choice(["0.01", "0.50", "5.00"]),
    }
    if random.random() < 0.3:
        options["charlie"] = random.randint(3, 6)
    if random.random() < 0.3:
        options["paid_double_totals"] = random.sample(range(4, 21), random.randint(0, 9))
    if random.random() < 0.3:
        options["paid_split_values"] = random.sample(range(2, 12), random.randint(0, 3))
    if random.random() < 0.3:
        options["free_double_totals"] = random.sample(range(4, 21), random.randint(0, 6))
    if random.random() < 0.7:
        gives_markers = rules_for(game, options).gives_markers
        usable = [id_ for id_, bet in LIBRARY.items() if gives_markers or bet.looks_at != "markers"]
        options["side_bets"] = random.sample(usable, random.randint(0, 5))
        options["side_bets_per_player"] = random.randint(1, 4)
    return rules_for(game, options)


def any_bets(random, rules, boxes, *, slips=True):
    def stake():
        return random.randint(1, 99) * rules.smallest_chip

    bets = []
    for box in random.sample(range(1, 8), boxes):
        chosen = random.sample(list(rules.paytables), random.randint(0, rules.most_side_bets))
        is_skipped = slips and bets and random.random() < 0.1
        skipped = random.choice(["first", "second", "both"]) if is_skipped else None
        for_dealer = stake() if random.random() < 0.2 else 0
        bets.append(Bet(box, stake(), {it: stake() for it in chosen}, for_dealer, skipped))
    return tuple(bets)


def shoe_rich_in_pairs(random, rules):
    """A few ranks come first, since a fair shoe seldom asks for a third hand."""
    favoured = random.sample("A23456789TK", random.randint(0, 4))
    shoe = list(DECK * rules.decks)
    shoe.sort(key=lambda card: random.random() * (0.1 if card[0] in favoured else 1))
    return shoe


def deal(random, rules, bets, shoe, choose=None, *, insures=True):
    """The script of a round dealt from the front of the shoe."""
    side_cards = tuple(random.sample(DECK, 3))
    script = Script(bets, tuple(shoe), side_cards, hole_turned=True)
    while (position := play(rules, script)).due.step != "pay":
        round_, due = position.round, position.due
        if due.step == "insurance":
            insurance = _insurance(random, round_) if insures else {}
            even_money = _even_money(random, round_, insurance) if insures else ()
            script = replace(
                script, insurance=insurance, even_money=even_money, insurance_closed=True
            )
        else:
            assert due.step == "decision", "the shoe ran out"
            chosen = choose(round_, due) if choose else _any_decision(random, round_, due)
            most = cost_of(chosen, round_, due)
            if most and chosen == "double" and rules.double_for_less and not choose:
                amount = random.randint(1, most // rules.smallest_chip) * rules.smallest_chip
                for_less = script.doubled_for | {len(script.decisions): amount}
                script = replace(script, doubled_for=for_less)
            script = replace(script, decisions=(*script.decisions, chosen))
    cards = script.cards[: position.cards_used]
    return replace(script, cards=cards, side_cards=position.round.side_cards)


def any_round(random, choose=None):
    rules = any_rules(random)
    bets = any_bets(random, rules, random.randint(1, min(7, 2 * rules.decks)))
    return rules, deal(random, rules, bets, shoe_rich_in_pairs(random, rules), choose)


def _any_decision(random, round_, due):
    legal = legal_decisions(round_, due)
    return "split" if "split" in legal and random.random() < 0.8 else random.choice(legal)


def _even_money(random, round_, insured):
    offered = [box for box in round_.boxes if not objection_to_even_money(round_, box)]
    return tuple(box for box in offered if box not in insured and random.random() < 0.7)


def _insurance(random, round_):
    rules, insurance = round_.rules, {}
    for number, box in round_.boxes.items():
        most = full_insurance(rules, box.front)
        if most and not box.is_dead and random.random() < 0.4:
            part = random.randint(1, most // rules.smallest_chip) * rules.smallest_chip
            insurance[number] = part if rules.partial_insurance else most
    return insurance
