"""Two tables that differ only in other players' amounts tell a seat, and a sign, the same."""

import random
from types import SimpleNamespace

import pytest

from tables.core.actor import Actor, Role
from tables.play.screen_data import Views
from tests.machine.machine_table import MachineTable
from tests.machine.sensing.sensed_table import SensedTable

ME, OTHERS = 4, (1, 2, 6)
OPTIONS = {"bets_per_box": 3, "double_for_less": True, "partial_insurance": True}
EITHER = (True, False)
#: Rich in pairs, doubles and aces.
SHOE = [rank + suit for rank in "A568TK" for suit in "SHDC"] * 6


def seen_by(table, role, box=None):
    stored = SimpleNamespace(cautions={})
    snapshot = SimpleNamespace(state=table.state, table=SimpleNamespace(code="T1"), stored=stored)
    return Views(snapshot).of(Actor(role, "", box=box))


class Twins:
    """The same evening at both tables, with each stake of the others' drawn afresh for each."""

    def __init__(self, seed, kind):
        self.random = random.Random(seed)
        game = self.random.choice(["classic", "free_bet"])
        self.tables = [
            MachineTable(game, options=OPTIONS, kind=kind, seats_decide=True) for _ in "ab"
        ]
        self.shoe = self.random.sample(SHOE, len(SHOE))
        self.was_behind, self.was_told = False, set()

    @property
    def state(self):
        return self.tables[0].state

    def send(self, type_, by=None, **fields):
        """A field that is a range, or `EITHER`, is drawn afresh for each table."""
        verdicts = [table.attempt(type_, by, **self._filled(fields)) for table in self.tables]
        assert verdicts[0].status == verdicts[1].status
        if by == ME:
            assert verdicts[0] == verdicts[1]
            self.was_told.add(verdicts[0])
        for viewer in [(Role.SEAT, ME), (Role.SEAT, 7), (Role.SIGN,)]:
            assert seen_by(self.tables[0], *viewer) == seen_by(self.tables[1], *viewer)

    def _filled(self, value):
        if isinstance(value, dict):
            return {name: self._filled(each) for name, each in value.items()}
        if isinstance(value, range):
            return str(self.random.choice(value))
        return self.random.choice(value) if value is EITHER else value

    def bet(self, seat, box):
        side_bet = next(iter(self.state.rules.paytables))
        main, side = ("20", "3") if seat == ME else (range(20, 120), range(1, 25))
        fields = {"bet": main, "side_bets": {side_bet: side}}
        fields = {"bet": "0"} if self.random.random() < 0.15 else fields
        place = 1 if box == seat else self.random.choice([2, 3])
        if self.state.is_credit:
            self.send("bet", seat, box=box, place=place, **fields)
        else:
            self.send("bet", box=box, place=place, seat=seat if place > 1 else None, **fields)

    def try_something(self):
        """Mostly refused, and a refusal must not tell either."""
        at = {"box": self.random.choice([ME, *OTHERS]), "place": self.random.randint(1, 3)}
        type_, fields = self.random.choice(
            [
                ("insure", {**at, "amount": "900"}),
                ("insure", {**at, "even_money": True}),
                ("double", {"box": at["box"], "amount": "900"}),
                ("tip", {**at, "amount": "90000"}),
                ("bet", {**at, "bet": "501"}),
                ("undo", {}),
                ("rebet", {}),
            ]
        )
        self.send(type_, ME, **fields)

    def play_round(self):
        seats = [ME, *OTHERS]
        for table in self.tables:
            table.shuffle_if_due()
        for seat in seats:
            self.bet(seat, seat)
        for _ in range(10):
            self.bet(*self.random.sample(seats, 2))
        self.bet(ME, self.random.choice(OTHERS))
        self.bet(*[self.random.choice(seats)] * 2)
        self.try_something()
        if self.state.is_credit:
            self.send("follow", self.random.choice(OTHERS), doubles=EITHER, splits=EITHER)
            for box in OTHERS:
                # Each table has other room under the box's maximum, and neither has this much.
                self.send("bet", ME, box=box, place=2, bet="490")
        self.send("next")
        while self.state.round:
            self._play_on(self.state)
            if self.random.random() < 0.3:
                self.try_something()
            boxes = seen_by(self.tables[0], Role.SEAT, ME).felt.boxes
            self.was_behind |= any(box.behind for box in boxes)

    def _play_on(self, state):
        if state.stage in ("card", "side_card", "hole"):
            self.send("card", card=self.shoe.pop())
        elif state.stage == "decision":
            self.send(self.random.choice(["split", "split", "double", "hit", "stand"]))
        else:
            for bet in state.round.bets if state.stage == "insurance" else ():
                amount = "4" if bet.player_slot == ME else range(1, 10)
                self.send("insure", box=bet.box, place=bet.place, amount=amount)
            self.send("next")


@pytest.mark.parametrize("kind", ["credit", "chip"])
@pytest.mark.parametrize("seed", range(4))
def test_other_players_amounts_change_nothing_that_a_seat_or_sign_is_sent(seed, kind):
    twins = Twins(seed, kind)
    for seat in (ME, *OTHERS):
        twins.send("buy_in", box=seat, amount="5000" if seat == ME else range(20_000, 30_000))
    for _ in range(3):
        twins.play_round()
    assert (twins.was_behind, twins.state.round_number) == (True, 4)
    assert kind == "chip" or any("together" in str(verdict) for verdict in twins.was_told)
    assert twins.tables[0].view()["felt"] != twins.tables[1].view()["felt"]


def test_a_question_about_somebodys_chips_is_only_for_staff():
    table = SensedTable()
    table.add("3", 10)
    table.play("AS", sweeps=0)
    table.add("3", 25)
    assert "35.00" in table.question
    for viewer in [(Role.SEAT, 1), (Role.SIGN,)]:
        assert seen_by(table, *viewer).prompt == "One moment, please"
