"""Simulated players, and seeded shoes dealt to them by the real rules.

They count and cheat by rules of thumb of their own, and share nothing with what judges them.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import floor
from random import Random

from msgspec import to_builtins
from msgspec.structs import replace

from tables.blackjack.assessing.choices import Dealt
from tables.blackjack.odds.strategy import Prospects, best_decision
from tables.blackjack.rules.decisions import costs_of, legal_decisions
from tables.blackjack.rules.round import BET_ORDER, Bet
from tables.blackjack.rules.roundfile import inputs_of
from tables.blackjack.rules.ruleset import rules_for
from tables.blackjack.rules.script import Script, play
from tables.blackjack.rules.settlement import net_by_slot, wagers_of
from tables.blackjack.rules.slots import FRONT, slot_at
from tables.core.cards import DECK, VALUE, count

UNIT = 1000
GAMES = {"free_bet": rules_for("free_bet", {})}
GAMES["classic"] = rules_for("classic", {"shuffle_every_round": False})
CROWDED = {game: replace(rules, bets_per_box=3) for game, rules in GAMES.items()}
FREE_BET_WITH_HOLE_CARD = rules_for("free_bet", {"hole_card": True})

#: From 2 to ace, and how many points make one of Hi-Lo's.
HI_LO = (1, 1, 1, 1, 1, 0, 0, 0, -1, -1), 1
OMEGA_II = (1, 1, 2, 2, 2, 1, 0, -1, -2, 0), 1.6
#: The judge is not told of these two.
ZEN = (1, 1, 2, 2, 2, 1, 0, 0, -2, -1), 1.7
HALVES = (0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1, -1), 1
KNOCK_OUT = (1, 1, 1, 1, 1, 1, 0, 0, -1, -1), 1


@dataclass
class Seen:
    """What a player knows when betting. Bets are in units."""

    chance: Random
    #: How many of each value have come out, from 2 to ace.
    gone: list[int]
    last_bet: int = 1
    last_net: int = 0

    def running_count(self, system):
        tags, points = system
        return sum(tag * copies for tag, copies in zip(tags, self.gone, strict=True)) / points

    def true_count(self, system=HI_LO):
        """With the decks that remain judged to the nearest half."""
        return self.running_count(system) / (round((312 - sum(self.gone)) / 26) / 2)


def ramp(true_count, top=12):
    """One unit up to a true count of 1, and the top bet from 5."""
    share = {2: 1 / 6, 3: 1 / 3, 4: 2 / 3}.get(floor(true_count), true_count >= 5)
    return max(round(top * share), 1 + (true_count >= 2))


def _progression(sign):
    def bet(seen):
        if not seen.last_net:
            return seen.last_bet
        return min(seen.last_bet * 2, 16) if seen.last_net * sign > 0 else 1

    return bet


def _knock_out(seen):
    running = seen.running_count(KNOCK_OUT) - 20
    return 12 if running >= 4 else 8 if running >= 2 else 4 if running >= 0 else 1 + (running >= -4)


COUNTERS = {
    "Hi-Lo, 1 to 12": lambda seen: ramp(seen.true_count()),
    "Omega II": lambda seen: ramp(seen.true_count(OMEGA_II)),
    "Zen": lambda seen: ramp(seen.true_count(ZEN)),
    "Halves": lambda seen: ramp(seen.true_count(HALVES)),
    "Knock-Out": _knock_out,
    "At most doubles": lambda seen: min(ramp(seen.true_count()), 2 * seen.last_bet),
    "Zen, at most doubles": lambda seen: min(ramp(seen.true_count(ZEN)), 2 * seen.last_bet),
    "Sits out poor shoes": lambda seen: int(seen.true_count() > -1),
    "1 to 8": lambda seen: ramp(seen.true_count(), 8),
    "1 to 4": lambda seen: ramp(seen.true_count(), 4),
    "1 to 2": lambda seen: ramp(seen.true_count(), 2),
    **{
        f"1 to {top}, and 1 bet in 5 is a hunch": lambda seen, top=top: (
            seen.chance.randint(1, 3)
            if seen.chance.random() < 0.2
            else ramp(seen.true_count(), top)
        )
        for top in (12, 4, 2)
    },
}
HONEST = {
    "Flat": lambda seen: 1,
    "Doubles after losses": _progression(-1),
    "Presses wins": _progression(1),
    "Hunches": lambda seen: seen.chance.choice((1, 1, 1, 2, 5, 12)),
    "A rare hunch": lambda seen: 12 if seen.chance.random() < 0.05 else 1,
    "Raises late in the shoe": lambda seen: 8 if sum(seen.gone) > 156 else 1,
    "Sits out after a loss": lambda seen: int(seen.last_net >= 0),
}

#: They bet nothing until the shoe is rich.
BACK_COUNTERS = {
    "Flat, from +1": lambda seen: 4 * (seen.true_count() >= 1),
    "Flat, from +2": lambda seen: 4 * (seen.true_count() >= 2),
    "2 to 12, from +2": lambda seen: ramp(seen.true_count()) * (seen.true_count() >= 2),
}
COMES_AND_GOES = {
    "Every other round or so": lambda seen: seen.chance.randint(0, 1),
    "In spells": lambda seen: int(bool(seen.last_bet) != (seen.chance.random() < 0.15)),
}

_remembered = {}


def _remember(round_, due, hole, work_out):
    hand, hands = round_.hand_at(due), len(round_.boxes[due.box].hands)
    first_two = len(hand.cards) == 2 and tuple(VALUE[card] for card in hand.cards)
    key = (
        id(round_.rules), round_.up_card_value, hole, hand.total, hand.soft, first_two, hands,
        not hand.stakes[1], due.hand == 0,
    )  # fmt: skip
    if key not in _remembered:
        _remembered[key] = round_.rules, work_out()
    return _remembered[key][1]


def by_the_book(round_, due, _hole=None, _chance=None):
    return _remember(round_, due, None, lambda: best_decision(round_, due))


def like_the_dealer(round_, due, _hole, _chance):
    may_hit = "hit" in legal_decisions(round_, due)
    return "hit" if may_hit and round_.hand_at(due).total < 17 else "stand"


def never_busts(round_, due, _hole, _chance):
    hand, best = round_.hand_at(due), by_the_book(round_, due)
    return "stand" if best == "hit" and hand.total >= 12 and not hand.soft else best


def by_feel(round_, due, _hole, chance):
    if chance.random() < 0.2:
        return chance.choice(legal_decisions(round_, due))
    return by_the_book(round_, due)


def seeing_the_hole_card(round_, due, hole, _chance):
    def work_out():
        key = id(round_.rules), round_.up_card_value, hole
        if key not in _remembered:
            _remembered[key] = Prospects(round_.rules, round_.up_card_value, hole_card=hole)
        worth = _remembered[key].of_decision
        return max(legal_decisions(round_, due), key=lambda it: worth(it, round_, due))

    return _remember(round_, due, hole, work_out)


def seeing_it_half_the_time(round_, due, hole, chance):
    # The up card's suit stands in for a coin that is tossed once a round.
    plays = seeing_the_hole_card if round_.dealer[0][1] in "SH" else by_the_book
    return plays(round_, due, hole, chance)


def seeing_it_discreetly(round_, due, hole, _chance):
    """Changes only whether to hit a hard 12 to 16."""
    hand, best = round_.hand_at(due), by_the_book(round_, due)
    if hand.soft or not 12 <= hand.total <= 16 or best == "split":
        return best
    dealer, soft = count((round_.dealer[0], next(it for it in DECK if VALUE[it] == hole)))
    return "stand" if (12 <= dealer <= 16 and not soft) or dealer <= 6 else "hit"


def never_insures(_round, _hole):
    return False


def always_insures(_round, _hole):
    return True


def insures_a_blackjack(round_, hole):
    return round_.up_card_value + hole == 21


@dataclass
class Player:
    bets: Callable | None = HONEST["Flat"]
    plays: Callable = by_the_book
    insures: Callable = never_insures
    #: The bets behind, by the name of each box's player. With no `bets`, these are all.
    behind: dict[str, Callable] = field(default_factory=dict)
    follows: Callable = lambda _decision, _chance: True


def shoes_for(rules, players, rounds, seed):
    """Six decks dealt to three quarters. `players` are by name, and take the boxes in order."""
    chance, shoes, dealt = Random(seed), [], 0
    boxes = {name: box for box, name in enumerate((n for n in players if players[n].bets), start=1)}
    habits = {(name, box): players[name].bets for name, box in boxes.items()}
    for name, player in players.items():
        habits |= {(name, boxes[front]): habit for front, habit in player.behind.items()}
    seen = {key: Seen(chance, []) for key in habits}
    while dealt < rounds:
        cards, gone = chance.sample(DECK * 6, 312), [0] * 10
        shoes.append([])
        while sum(gone) < 234 and dealt < rounds:
            bets = {}
            for (name, box), each in seen.items():
                each.gone = gone
                each.last_bet = habits[name, box](each)
                place = FRONT + sum(bet.box == box for bet in bets.values())
                if each.last_bet and (place > FRONT or boxes.get(name) == box):
                    bets[name, box] = Bet(box, each.last_bet * UNIT, place=place)
            names = {bet.slot: name for (name, _box), bet in bets.items()}
            bettors = {slot: players[name] for slot, name in names.items()}
            script, nets = deal_round(rules, cards[sum(gone) :], bets.values(), bettors, chance)
            for key, each in seen.items():
                each.last_net = nets[bets[key].slot] if key in bets else 0
            for card in script.cards:
                gone[VALUE[card] - 2] += 1
            dealt += 1
            shoes[-1].append(Dealt(dealt, rules, script, names))
    return shoes


def deal_round(rules, cards, bets, bettors, chance):
    script = Script(tuple(sorted(bets, key=BET_ORDER)), tuple(cards[:78]), hole_turned=True)
    at = play(rules, script)
    hole = VALUE[cards[at.hole_index]] if rules.hole_card else 0
    if at.due.step == "insurance":
        insuring = (bet for bet in bets if bettors[bet.slot].insures(at.round, hole))
        insured = {bet.slot: bet.amount // 2 for bet in insuring}
        script = replace(script, insurance=insured, insurance_closed=True)
        at = play(rules, script, at)
    while at.due.step == "decision":
        decision = bettors[at.due.box].plays(at.round, at.due, hole, chance)
        if declined := tuple(
            place
            for place in costs_of(decision, at.round, at.due)
            if place != FRONT and not bettors[slot_at(at.due.box, place)].follows(decision, chance)
        ):
            script = replace(script, declined=script.declined | {len(script.decisions): declined})
        script = replace(script, decisions=(*script.decisions, decision))
        at = play(rules, script, at)
    return replace(script, cards=script.cards[: at.cards_used]), net_by_slot(wagers_of(at.round))


def round_file(shoes, table="T1"):
    """Each line, as an object."""
    for number, rounds in enumerate(shoes, start=1):
        for dealt in rounds:
            line = inputs_of(f"{table}-{dealt.id}", dealt.rules, dealt.script)
            for box in line.boxes:
                for slot, bet in box.by_slot().items():
                    bet.player = dealt.players[slot]
            yield to_builtins(line) | {"table": table, "shoe": number}
