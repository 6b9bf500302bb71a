"""Measures the chip readers against a felt on which everything takes its time.

    python -m tests.simulation.noisy_felt --rounds 10000 --layout one

Every third round has one mispay or late bet planted in it. The rest are honest.
"""

import argparse
from collections import Counter
from random import Random

from devices.readings import CardRead
from tables.machine import commands as c
from tables.machine import events as e
from tests.simulation.felt import Bet, Shoe, TrueRound, is_blackjack, total_of
from tests.simulation.houses import random_venue
from tests.simulation.pure_table import PureTable
from tests.simulation.screen import Wrong, cover_fields, parts_of
from tests.simulation.sensed_betting import LAYOUTS, SIDE_BET, Betting
from tests.simulation.spots import Spots
from tests.simulation.sweeps import Clock
from tests.simulation.wiring import DECISIONS

ROUNDS_A_SHIFT = 50
HOUSE = {
    "side_bets": [SIDE_BET], "decks": 8, "continuous_shuffler": True, "burn_after_shuffle": False,
    "shuffle_every_round": False,
}  # fmt: skip
SETTINGS = {"kind": "chip", "decision_seconds": 0, "stands_by_itself": False, "seats_decide": True}
ALARMS = (e.BetMoved, e.ChipsShort, e.MispaySeen, e.StrangeChip, e.SensorsOverruled)
LATE_BETS = ("chips added", "chips taken back", "a late side bet")
MISPAYS = ("overpaid", "underpaid", "a loser paid", "a loser left", "a push paid")


class Shift:
    def __init__(self, seed, layout="one", script=None):
        self.chance = chance = Random(seed)
        venue, layout = random_venue(chance), LAYOUTS[layout]
        self.house = venue.options | HOUSE | {"bets_per_box": layout.places}
        venue = venue._replace(options=self.house, settings=SETTINGS, reader="shoe", sensors="feig")
        self.table, self.spots = PureTable(venue, script), Spots(layout.names, chance)
        self.clock, self.tally = Clock(self.table, self.spots, chance), Counter()
        self.betting = Betting(self.clock, layout, self.tally)
        self.table.send("dealer", c.Shuffle)
        self.clock.wait(8)

    def play(self, rounds=ROUNDS_A_SHIFT):
        for number in range(rounds):
            self.wanted = self.chance.choice(LATE_BETS + MISPAYS) if number % 3 == 2 else None
            self.planted, self.late_spot, self.table.told = None, None, []
            self._play_round()
            self._judge()
        self.table.close()
        return self.tally

    def _play_round(self):
        chance = self.chance
        self.bets = self.betting.lay_bets()
        self.true = TrueRound(self.house, self.bets, Shoe(8), chance)
        self.hands_taken, self.insurance = set(), {}
        decisions = [index for index, act in enumerate(self.true.acts) if act[0] == "decide"]
        late_at = chance.randint(1, decisions[-1]) if decisions else None
        for index, (act, *details) in enumerate(self.true.acts):
            self.index = index
            if act not in ("card", "hole"):
                self.betting.see_it_closed(self.late_spot)
            if index == late_at and self.wanted in LATE_BETS:
                self._bet_late(self.true.acts[decisions[-1]][2])
            getattr(self, f"_{act}")(*details)

    def _send(self, command, who="dealer", **fields):
        return self.table.send(who, command, after=0, **fields)

    def _on(self, box):
        """Its bets, in the order of payment."""
        return [at for at in sorted(self.bets, reverse=True) if at[0] == box]

    def _bet_late(self, box):
        """On a hand that is still to be played, for two sweeps at least before it is decided."""
        at, is_side = self.betting.one_of(self._on(box)), self.wanted == "a late side bet"
        pile = self.betting.piles[at, is_side]
        if is_side and (self.bets[at].side_bets or pile.tags):
            return
        # Chips that could be for a double are rightly excused once the hand doubles.
        if any(
            (act[0] == "insure" and act[1][0] == box)
            or (act[0] == "decide" and act[2] == box and act[1] not in ("hit", "stand"))
            for act in self.true.acts
        ):
            return
        self.clock.wait(0.3, 1)
        if self.wanted == "chips taken back":
            pile.take(pile.tags[:1])
        else:
            pile.add(self.chance.choice((500, 2500, self.bets[at].amount)))
        self.planted, self.late_spot = self.wanted, pile.spot
        looks = self.clock.looks[pile.spot]
        self.clock.wait(2 * self.clock.sweep_seconds)
        while self.clock.looks[pile.spot] < looks + 2:
            self.clock.wait(0.1)

    # The round's acts

    def _card(self, card):
        self.clock.wait(0.5, 1)
        self.table.deliver(self.table.spool(CardRead(card), "shoe", False, 0))
        for box, (hand, *others) in self.true.hands.items():
            is_bust = total_of(hand.cards)[0] > 21 and hand.cards[-1] is card and not others
            if is_bust and self._is_bust_on_the_table(box):
                for at in self._on(box):
                    if at not in self.insurance and at not in self.hands_taken:
                        self.clock.wait(0.5, 1.5)
                        stake = hand.stake(at[1], self.bets[at].amount)
                        self._settle(at, False, stake, -stake)
                        self.hands_taken.add(at)

    def _is_bust_on_the_table(self, box):
        return any(each.box == box and each.outcome == "bust" for each in self.table.state.wagers)

    _hole = _card

    def _insure(self, at, amount):
        self.clock.wait(1, 2)
        if amount != "even_money":
            self.insurance[at] = self.betting.piles[at, False].add(amount)
        self.clock.wait(0.5, 2)
        self._send(c.Insure, box=at[0], place=at[1], **cover_fields(amount))

    def _close(self):
        self.clock.wait(1, 3)
        self._send(c.Next)

    def _peek(self, blackjack):
        while self.insurance and not blackjack:
            at, tags = self.insurance.popitem()
            self.clock.wait(0.5, 1.5)
            self.betting.piles[at, False].take(tags)

    def _decide(self, decision, box, _is_high, _has_stood):
        name, fields = parts_of(decision)
        self.clock.wait(1, 3)
        before, asked = self._stakes(), self.true.asked(self.index)
        if declined := [place for place in asked if self.chance.random() < 0.4]:
            self.true.paid_raises[self.index].declined = tuple(declined)
            self._send(DECISIONS[name], box=box, declined=declined, **fields)
        else:
            self._send(DECISIONS[name], box, box=box, **fields)
        self.tally.update(declined=len(declined), followed=len(asked) - len(declined))
        # The chips go down as the player taps, and the dealer waits for them.
        if more := self._stakes() - before:
            for at, amount in more.items():
                self.clock.wait(0, 1.5)
                self.betting.piles[at, False].add(amount)
            self.clock.wait(0.3, 1)

    def _stakes(self):
        stakes = Counter()
        for each in self.table.state.wagers:
            stakes[each.box, each.place] += each.stake
        return stakes

    def _turn(self, _card):
        self.clock.wait(0.7, 1.5)
        if self.table.screen.stage == "turn":
            self._send(c.Next)

    def _pay(self):
        true, table, clock = self.true, self.table, self.clock
        for at, bet in sorted(self.bets.items(), reverse=True):
            side = bet.side_bets.get(SIDE_BET, 0)
            side_net = side * true.odds(SIDE_BET, at[0])
            stake = sum(hand.stake(at[1], bet.amount) for hand in true.hands[at[0]])
            net, insured = true.nets[at] - side_net, true.insurance.get(at, 0)
            if self.house["hole_card"] and not is_blackjack(true.dealer):
                net, insured = net + insured, 0
            if at not in self.hands_taken:
                clock.wait(0.8, 2)
                self._settle(at, False, stake + insured, net)
            if side:
                clock.wait(0.5, 1.5)
                self._settle(at, True, side, side_net)
        clock.wait(0.3, 1.5)
        number = table.screen.round
        if not self._send(c.Next):
            raise Wrong(f"Paid is refused at {table.screen}.")
        self.tally["seconds waited after Paid"] += clock.wait_for_the_sensors()
        if table.screen.round == number:
            self._send(c.Answer, answer="settled")

    def _settle(self, at, is_side, stake, net):
        pile, chance, sweep = self.betting.piles[at, is_side], self.chance, self.clock.sweep_seconds
        plant = self.wanted if not self.planted and self._fits(at, is_side, stake, net) else None
        self.planted = self.planted or plant
        net = {
            "overpaid": net + chance.choice((100, 500, 2500)),
            "underpaid": net - 100,
            "a loser paid": stake,
            "a loser left": 0,
            "a push paid": stake,
        }.get(plant, net)
        if net < 0:
            pile.take(pile.tags)
            pile.add(stake + net)
        elif net > 0:
            tags = pile.add(net)
            # Half of the winnings are lifted at once. A mispay lies for two sweeps at least.
            if plant or chance.random() < 0.5:
                lies = chance.uniform(2, 4) * sweep if plant else chance.uniform(0.3, 3)
                lifted = tags + pile.tags * chance.randint(0, 1)
                looks = self.clock.looks[pile.spot] + 2 * bool(plant)
                self.clock.later(lies, self._lift, pile, lifted, looks)

    def _lift(self, pile, tags, looks):
        """Not before the spot has had so many looks, however slow the sweeps are."""
        if self.clock.looks[pile.spot] < looks:
            self.clock.later(0.1, self._lift, pile, tags, looks)
        else:
            pile.take(tags)

    def _fits(self, at, is_side, stake, net):
        is_a_push = not net and stake == self.bets[at].amount and not is_side
        return {
            "overpaid": net > 0,
            "underpaid": net > 100,
            "a loser paid": net == -stake,
            "a loser left": net == -stake,
            "a push paid": is_a_push and not self.true.hands[at[0]][0].markers(at[1]),
        }.get(self.wanted, False)

    def _judge(self):
        tally, told, was_asked = self.tally, self.table.told, self.betting.was_asked
        alarms = [each for each in told if isinstance(each, ALARMS)]
        started = next(each for each in told if isinstance(each, e.RoundStarted))
        recorded = {(bet.box, bet.place): Bet(bet.amount, bet.side_bets) for bet in started.bets}
        tally["rounds"] += 1
        tally["bets behind"] += sum(place > 1 for _box, place in self.bets)
        if recorded != self.bets:
            tally[f"wrong bets recorded {'after a' if was_asked else 'with no'} question"] += 1
        if self.planted:
            was_caught = bool(alarms) or (self.betting.was_warned and self.planted in LATE_BETS)
            tally.update(
                {"planted": 1, "caught": was_caught, f"missed: {self.planted}": not was_caught}
            )
        else:
            tally.update(
                {
                    "honest rounds": 1,
                    "false alarms": bool(alarms),
                    "honest rounds with a question": was_asked,
                }
            )
        self.table.remark(f"{self.planted}: {alarms}")
        self.clock.wait(0.5, 2)
        self.clock.wait_for(self._lift)


def measure(rounds, first_seed=1, layout="one"):
    tally = Counter()
    for seed in range(first_seed, first_seed + rounds // ROUNDS_A_SHIFT):
        tally.update(Shift(seed, layout).play())
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--layout", choices=LAYOUTS, default="one")
    asked = parser.parse_args()
    for what, number in sorted(measure(asked.rounds, asked.seed, asked.layout).items()):
        print(f"{number:>10,.0f}  {what}")
