"""Measures the chip readers against a felt on which everything takes its time.

    python -m tests.simulation.noisy_felt --rounds 10000

Every third round has one mispay or late bet planted in it. The rest are honest.
"""

import argparse
import heapq
from collections import Counter
from itertools import count
from random import Random

from devices.readings import CardRead
from tables.machine import commands as c
from tables.machine import events as e
from tests.simulation.felt import Bet, Shoe, TrueRound, is_blackjack, total_of
from tests.simulation.houses import random_venue
from tests.simulation.pure_table import PureTable
from tests.simulation.screen import Wrong, cover_fields, parts_of
from tests.simulation.spots import Spots, found_in
from tests.simulation.wiring import DECISIONS

ROUNDS_A_SHIFT = 50
SIDE_BET = "any_pair"
SPOTS = [name for box in range(1, 8) for name in (str(box), f"{box}:{SIDE_BET}")]
BETS = (500, 500, 1000, 1000, 1500, 2500, 2500, 3500, 5000, 10_000)
HOUSE = {
    "side_bets": [SIDE_BET], "decks": 8, "continuous_shuffler": True, "burn_after_shuffle": False,
    "shuffle_every_round": False,
}  # fmt: skip
SETTINGS = {"kind": "chip", "decision_seconds": 0, "stands_by_itself": False, "seats_decide": True}
ALARMS = (e.BetMoved, e.ChipsShort, e.MispaySeen, e.StrangeChip, e.SensorsOverruled)
LATE_BETS = ("chips added", "chips taken back", "a late side bet")
MISPAYS = ("overpaid", "underpaid", "a loser paid", "a loser left", "a push paid")


class Clock:
    """Lets time pass, in which the sensors sweep and hands do what they were set to."""

    def __init__(self, table, spots, chance):
        self.table, self.spots, self.chance = table, spots, chance
        self.sweep_seconds = chance.uniform(1, 2)
        self._due, self._order, self._sweep = [], count(), {}
        self.looks = Counter()
        self.report(spots.witness.start_afresh(table.now))
        self._begin_a_sweep()

    def later(self, seconds, act, *arguments):
        heapq.heappush(self._due, (self.table.now + seconds, next(self._order), act, arguments))

    def wait(self, least, most=None):
        until = self.table.now + self.chance.uniform(least, most or least)
        while self._due[0][0] <= until:
            self.table.now, _order, act, arguments = heapq.heappop(self._due)
            act(*arguments)
        self.table.now = until

    def wait_for(self, act):
        while any(due[2] == act for due in self._due):
            self.wait(0.1)

    def wait_for_the_sensors(self):
        began = self.table.now
        while self.table.state.sensing.is_waiting:
            self.wait(0.1)
        return self.table.now - began

    def report(self, sensed):
        self.table.deliver(self.table.spool(sensed, "bets", False, 0), found_in(sensed))

    def _begin_a_sweep(self):
        is_slow = self.chance.random() < 0.01
        seconds = self.sweep_seconds * (3 if is_slow else 1)
        for address in range(len(SPOTS)):
            self.later(seconds * (address + 1) / len(SPOTS), self._look, address)

    def _look(self, address):
        self.looks[SPOTS[address]] += 1
        self._sweep[address] = self.spots.look(SPOTS[address], self.table.now)
        if address == len(SPOTS) - 1:
            self.report(self.spots.witness.take(self._sweep, self.table.now))
            self._begin_a_sweep()


class Shift:
    def __init__(self, seed, script=None):
        self.chance = chance = Random(seed)
        venue = random_venue(chance)
        self.house = venue.options | HOUSE
        venue = venue._replace(options=self.house, settings=SETTINGS, reader="shoe", sensors="feig")
        self.table, self.spots = PureTable(venue, script), Spots(SPOTS, chance)
        self.clock, self.tally = Clock(self.table, self.spots, chance), Counter()
        self.boxes = sorted(chance.sample(range(1, 8), chance.randint(1, 5)))
        self.table.send("dealer", c.Shuffle)
        self.clock.wait(8)

    def play(self, rounds=ROUNDS_A_SHIFT):
        for number in range(rounds):
            self.wanted = self.chance.choice(LATE_BETS + MISPAYS) if number % 3 == 2 else None
            self.planted, self.was_asked, self.table.told = None, False, []
            self._play_round()
            self._judge()
        self.table.close()
        return self.tally

    def _play_round(self):
        chance, clock = self.chance, self.clock
        self.bets = {
            box: Bet(chance.choice(BETS), {SIDE_BET: 500} if chance.random() < 0.3 else {})
            for box in self.boxes
            if box == self.boxes[0] or chance.random() < 0.9
        }
        for name in chance.sample(SPOTS, len(SPOTS)):
            bet = self.bets.get(int(name[0]), Bet(0))
            stake = bet.side_bets.get(SIDE_BET, 0) if name[1:] else bet.amount
            if stake != self.spots.total(name):
                clock.wait(0.2, 1.5)
                self.spots.take(name)
                self.spots.add(name, stake)
        clock.wait(0.5, 4)
        fronts = {(box, 1): bet for box, bet in self.bets.items()}
        self.true = TrueRound(self.house, fronts, Shoe(8), chance)
        self.hands_taken, self.insurance = set(), {}
        decisions = [index for index, act in enumerate(self.true.acts) if act[0] == "decide"]
        late_at = chance.randint(1, decisions[-1]) if decisions else None
        for index, (act, *details) in enumerate(self.true.acts):
            if act not in ("card", "hole"):
                self._see_the_bets_closed()
            if index == late_at and self.wanted in LATE_BETS:
                self._bet_late()
            getattr(self, f"_{act}")(*details)

    def _see_the_bets_closed(self):
        table = self.table
        self.clock.wait_for_the_sensors()
        while not table.screen.is_in_play:
            doubts, self.was_asked = table.state.sensing.doubts, True
            if doubts and doubts[0].needs == "key":
                self.tally["asked to key a box"] += 1
                self._key_the_box(int(str(doubts[0].question)[4]))
            elif doubts and doubts[0].needs == "timing":
                name = next(iter(table.state.sensing.unclear))
                # One change may hold both the bet and what was added to it.
                if name == (self.planted and self.late_spot):
                    self._key_the_box(int(name[0]))
                else:
                    self._send(c.Answer, answer="in_time")
            elif not self._send(c.Next):
                self._key_the_box(min(self.bets))

    def _key_the_box(self, box):
        bet = self.bets.get(box, Bet(0))
        side_bets = {name: stake // 100 for name, stake in bet.side_bets.items()}
        self._send(c.PlaceBet, box=box, bet=bet.amount // 100, side_bets=side_bets)

    def _send(self, command, who="dealer", **fields):
        return self.table.send(who, command, after=0, **fields)

    def _bet_late(self):
        """On a hand that is still to be played, for two sweeps at least before it is decided."""
        spots, box = self.spots, self.true.acts[self._last_decision()][2]
        self.late_spot = name = (
            f"{box}:{SIDE_BET}" if self.wanted == "a late side bet" else str(box)
        )
        if self.wanted == "a late side bet" and (self.bets[box].side_bets or spots.chips[name]):
            return
        # Chips that could be for a double are rightly excused once the hand doubles.
        if any(
            act[:2] == ("insure", (box, 1))
            or (act[0] == "decide" and act[2] == box and act[1] not in ("hit", "stand"))
            for act in self.true.acts
        ):
            return
        self.clock.wait(0.3, 1)
        if self.wanted == "chips taken back":
            spots.take(name, spots.chips[name][:1])
        else:
            spots.add(name, self.chance.choice((500, 2500, self.bets[box].amount)))
        self.planted, looks = self.wanted, self.clock.looks[name]
        self.clock.wait(2 * self.clock.sweep_seconds)
        while self.clock.looks[name] < looks + 2:
            self.clock.wait(0.1)

    def _last_decision(self):
        return max(index for index, act in enumerate(self.true.acts) if act[0] == "decide")

    # The round's acts

    def _card(self, card):
        self.clock.wait(0.5, 1)
        self.table.deliver(self.table.spool(CardRead(card), "shoe", False, 0))
        for box, hands in self.true.hands.items():
            for hand in hands:
                is_bust = total_of(hand.cards)[0] > 21 and hand.cards[-1] is card
                if (
                    is_bust
                    and self._is_bust_on_the_table(box)
                    and len(hands) == 1
                    and box not in self.insurance
                ):
                    self.clock.wait(0.5, 1.5)
                    stake = hand.stake(1, self.bets[box].amount)
                    self._settle(str(box), stake, -stake)
                    self.hands_taken.add(box)

    def _is_bust_on_the_table(self, box):
        wagers = self.table.state.wagers
        is_bust = any(each.box == box and each.outcome == "bust" for each in wagers)
        return is_bust and box not in self.hands_taken

    _hole = _card

    def _insure(self, at, amount):
        box = at[0]
        self.clock.wait(1, 2)
        if amount != "even_money":
            self.insurance[box] = self.spots.add(str(box), amount)
        self.clock.wait(0.5, 2)
        self._send(c.Insure, box=box, **cover_fields(amount))

    def _close(self):
        self.clock.wait(1, 3)
        self._send(c.Next)

    def _peek(self, blackjack):
        while self.insurance and not blackjack:
            box, tags = self.insurance.popitem()
            self.clock.wait(0.5, 1.5)
            self.spots.take(str(box), tags)

    def _decide(self, decision, box, _is_high, _has_stood):
        name, for_less = parts_of(decision)
        self.clock.wait(1, 3)
        before = self._stakes(box)
        self._send(DECISIONS[name], box, box=box, **for_less)
        # The chips go down as the player taps, and the dealer waits for them.
        if more := self._stakes(box) - before:
            self.clock.wait(0, 1.5)
            self.spots.add(str(box), more)
            self.clock.wait(0.3, 1)

    def _stakes(self, box):
        return sum(each.stake for each in self.table.state.wagers if each.box == box)

    def _turn(self, _card):
        self.clock.wait(0.7, 1.5)
        if self.table.screen.stage == "turn":
            self._send(c.Next)

    def _pay(self):
        true, table, clock = self.true, self.table, self.clock
        for box in sorted(self.bets, reverse=True):
            side = self.bets[box].side_bets.get(SIDE_BET, 0)
            side_net = side * true.odds(SIDE_BET, box)
            stake = sum(hand.stake(1, self.bets[box].amount) for hand in true.hands[box])
            net, insured = true.nets[box, 1] - side_net, true.insurance.get((box, 1), 0)
            if self.house["hole_card"] and not is_blackjack(true.dealer):
                net, insured = net + insured, 0
            if box not in self.hands_taken:
                clock.wait(0.8, 2)
                self._settle(str(box), stake + insured, net)
            if side:
                clock.wait(0.5, 1.5)
                self._settle(f"{box}:{SIDE_BET}", side, side_net)
        clock.wait(0.3, 1.5)
        number = table.screen.round
        if not self._send(c.Next):
            raise Wrong(f"Paid is refused at {table.screen}.")
        self.tally["seconds waited after Paid"] += clock.wait_for_the_sensors()
        if table.screen.round == number:
            self._send(c.Answer, answer="settled")

    def _settle(self, name, stake, net):
        spots, chance, sweep = self.spots, self.chance, self.clock.sweep_seconds
        plant = self.wanted if not self.planted and self._fits(name, stake, net) else None
        self.planted = self.planted or plant
        net = {
            "overpaid": net + chance.choice((100, 500, 2500)),
            "underpaid": net - 100,
            "a loser paid": stake,
            "a loser left": 0,
            "a push paid": stake,
        }.get(plant, net)
        if net < 0:
            spots.take(name)
            spots.add(name, stake + net)
        elif net > 0:
            tags = spots.add(name, net)
            # Half of the winnings are lifted at once. A mispay lies for two sweeps at least.
            if plant or chance.random() < 0.5:
                lies = chance.uniform(2, 4) * sweep if plant else chance.uniform(0.3, 3)
                lifted = tags + spots.chips[name] * chance.randint(0, 1)
                looks = self.clock.looks[name] + 2 * bool(plant)
                self.clock.later(lies, self._lift, name, lifted, looks)

    def _lift(self, name, tags, looks):
        """Not before the spot has had so many looks, however slow the sweeps are."""
        if self.clock.looks[name] < looks:
            self.clock.later(0.1, self._lift, name, tags, looks)
        else:
            self.spots.take(name, tags)

    def _fits(self, name, stake, net):
        is_a_push = not net and stake == self.bets[int(name[0])].amount and not name[1:]
        return {
            "overpaid": net > 0,
            "underpaid": net > 100,
            "a loser paid": net == -stake,
            "a loser left": net == -stake,
            "a push paid": is_a_push and not self.true.hands[int(name[0])][0].markers(1),
        }.get(self.wanted, False)

    def _judge(self):
        tally, told = self.tally, self.table.told
        alarms = [each for each in told if isinstance(each, ALARMS)]
        started = next(each for each in told if isinstance(each, e.RoundStarted))
        recorded = {bet.box: Bet(bet.amount, bet.side_bets) for bet in started.bets}
        tally["rounds"] += 1
        tally["wrong bets recorded with no question"] += (
            recorded != self.bets and not self.was_asked
        )
        if self.planted:
            was_caught = bool(alarms) or (self.was_asked and self.planted in LATE_BETS)
            tally.update(
                {"planted": 1, "caught": was_caught, f"missed: {self.planted}": not was_caught}
            )
        else:
            tally.update(
                {
                    "honest rounds": 1,
                    "false alarms": bool(alarms),
                    "honest rounds with a question": self.was_asked,
                }
            )
        self.table.remark(f"{self.planted}: {alarms}")
        self.clock.wait(0.5, 2)
        self.clock.wait_for(self._lift)


def measure(rounds, first_seed=1):
    tally = Counter()
    for seed in range(first_seed, first_seed + rounds // ROUNDS_A_SHIFT):
        tally.update(Shift(seed).play())
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    for what, number in sorted(measure(asked.rounds, asked.seed).items()):
        print(f"{number:>10,.0f}  {what}")
