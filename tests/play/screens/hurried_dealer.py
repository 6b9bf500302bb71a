"""Seeded rounds, dealt once through the API and then as a hurried dealer would key them."""

from pathlib import Path
from random import Random

from tables.core.cards import VALUE
from tests.play.screens.dealing_at_console import NUMBER_PAD

SCRIPT = Path(__file__).with_suffix(".js")
HANDS = ("laptop", "pad", "touch")
#: Just past the double-tap guard that a table starts with.
DELIBERATE_MS = 310
#: On the number pad, and by letter.
DECISIONS = {"stand": "0S", "hit": "1H", "double": "2D", "split": "3P", "surrender": "4R"}
RANKS_ON_PAD = {"A": "1", "T": "0", "J": ".", "Q": "*", "K": "+"}


class Presses(list):
    """`hand` is one of HANDS."""

    def __init__(self, hand):
        self.hand = hand

    def add(self, name, gap):
        if self.hand == "touch":
            self.append({"gap": gap, "touch": name})
        else:
            code = NUMBER_PAD[name] if self.hand == "pad" else ""
            self.append({"gap": gap, "key": name, "code": code})

    def __str__(self):
        return " ".join(f"{each.get('key') or each['touch']}@{each['gap']}" for each in self)

    @classmethod
    def of(cls, hand, keys, gap):
        """A key written as `S@120` comes that many milliseconds after the one before."""
        presses = cls(hand)
        for name, _, own_gap in (key.partition("@") for key in keys.split()):
            presses.add(name, int(own_gap or gap))
        return presses


class Rehearsal:
    """Deals at `table`, and notes the presses that should bring a console to the same felts."""

    def __init__(self, floor, table, hand, seed):
        self.floor, self.table, self.random = floor, table, Random(seed)
        self.presses, self.felts, self.view = Presses(hand), {}, floor.view(table)
        self._last = None
        self._shoe = self.random.sample(sorted(VALUE) * 6, 312)

    def deal(self, rounds):
        while len(self.felts) < rounds:
            getattr(self, f"_{self.view['console']['stage']}")()
            if (felt := self.view.get("felt")) and felt["is_over"]:
                self.felts[str(felt["round"])] = felt
        return self

    def _send(self, type_, **fields):
        self.view = self.floor.send(self.table, type_, **fields)

    def _key(self, pad, letter=None, *, may_repeat=False, may_bounce=True):
        name = letter if letter and self.presses.hand == "laptop" else pad
        is_a_repeat = name == self._last and not may_repeat
        self.presses.add(name, DELIBERATE_MS if is_a_repeat else self.random.randint(10, 160))
        if may_bounce and self.random.random() < 0.2:
            self.presses.add(name, self.random.randint(20, 200))
        self._last = name

    def _go_on(self):
        self._key("Enter")
        self._send("next")

    _burn = _hole = _pay = _go_on

    def _shuffle(self):
        self._key("+", "X")
        self._send("shuffle")

    def _bets(self):
        for box in sorted(self.random.sample(range(1, 8), 3)):
            chips = self.random.choice([box, 2])
            self._key(str(box))
            self._key(str(chips))
            self._send("bet", box=box, bet=str(5 * chips))
        self._card(needs_slash=True)

    def _card(self, *, needs_slash=False, card=None):
        card = card or self._shoe.pop()
        rank, suit = RANKS_ON_PAD.get(card[0], card[0]), str("SHDC".index(card[1]) + 1)
        is_on_pad, was_dealers_turn = self.presses.hand != "laptop", self._is_dealers_turn()
        if needs_slash or (is_on_pad and rank == "0") or self.random.random() < 0.3:
            self._key("/")
        self._send("card", card=card)
        # The guide's two exceptions: a rank that is also a suit, and a suit that is a decision.
        self._key(rank, card[0], may_bounce=(rank if is_on_pad else card[0]) not in "1234")
        is_to_decide = self.view["awaiting"] == "decision"
        self._key(suit, card[1], may_repeat=True, may_bounce=not is_to_decide)
        is_dealers_turn = self.view["felt"]["dealer"]["is_active"] and not was_dealers_turn
        if is_dealers_turn and self._last_hand_has_bust() and self.random.random() < 0.7:
            self._key("0", "S")

    def _is_dealers_turn(self):
        felt = self.view.get("felt")
        return bool(felt and not felt["is_over"] and felt["dealer"]["is_active"])

    def _last_hand_has_bust(self):
        result = self.view["felt"]["boxes"][-1]["hands"][-1].get("result")
        return bool(result) and result["outcome"] == "bust"

    def _insurance(self):
        box = self.random.choice(self.view["console"]["insurance"])["box"]
        self._key(str(box))
        self._send("insure", box=box)
        self._go_on()

    def _peek(self):
        self._key("0")
        self._send("peek", blackjack=False)

    def _turn(self):
        self._card(card=self.random.choice("23456789") + self.random.choice("SHDC"))

    def _decision(self):
        option = self.random.choice(self.view["turn"]["decisions"])
        if option["decision"] == "hit" and not option["caution"] and self.random.random() < 0.5:
            self._card(needs_slash=True)
            return
        self._key(*DECISIONS[option["decision"]])
        self._send(option["decision"])
